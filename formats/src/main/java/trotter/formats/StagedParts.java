package trotter.formats;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import trotter.engine.io.BatchWriter;
import trotter.engine.io.Storer;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.formats.compression.Codec;
import trotter.formats.connector.Output;
import trotter.formats.file.FileSystem;
import trotter.formats.format.AttemptFolders;
import trotter.formats.format.Destination;
import trotter.formats.format.StoreFormat;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;

/** The part files of a {@link StagedOutput}. */
final class StagedParts implements Storer {
    private static final long serialVersionUID = 1;

    private final StoreFormat format;
    private final Destination destination;

    /** The size of each file that the tasks say they wrote. */
    private final Map<String, Long> expected = new TreeMap<>();

    StagedParts(StoreFormat format, Destination destination) {
        this.format = format;
        this.destination = destination;
    }

    @Override
    public BatchWriter open(String part, TaskContext task) {
        try {
            Map<String, Long> sizes = new HashMap<>();
            return new SizeReportingWriter(
                    format.open(AttemptFolders.of(destination, task).countingInto(sizes), part, task), sizes);
        } catch (ScriptException failure) {
            throw failure.orAt(destination.span());
        }
    }

    @Override
    public boolean keepsAttemptsApart() {
        return true;
    }

    @Override
    public void keep(Set<String> attempts) {
        AttemptFolders.keep(destination, attempts);
    }

    @Override
    public void expect(Map<String, Long> files) {
        expected.putAll(files);
    }

    /** Fails unless every part is there, with the size that was written. */
    void check() throws IOException {
        Map<String, Long> found = new HashMap<>();
        for (FileSystem.Entry file :
                destination.target().fileSystem().list(destination.folder(), expected::containsKey)) {
            found.put(file.path().substring(destination.folder().length() + 1), file.bytes());
        }
        for (Map.Entry<String, Long> part : expected.entrySet()) {
            if (!part.getValue().equals(found.get(part.getKey()))) {
                throw Output.incomplete(destination.target().toString(), part.getKey())
                        .orAt(destination.span())
                        .exception();
            }
        }
    }

    @Override
    public boolean joinsExactly(Settings settings) {
        return format.partsCanBeJoined()
                && Codec.ofOutput(destination.target().name(), settings) == null
                && Codec.ofHadoop(settings) == null;
    }

    /** Joins only plain and gzip parts. With other codecs, some tools stop reading after the first stream. */
    @Override
    public void joinParts() {
        List<String> parts = expected.keySet().stream()
                .filter(name -> format.partsCanBeJoined() && (!name.contains(".") || name.endsWith(".gz")))
                .toList();
        if (parts.isEmpty()) {
            return;
        }
        FileSystem files = destination.target().fileSystem();
        List<String> paths =
                parts.stream().map(name -> destination.folder() + "/" + name).toList();
        // Lazy output may have left out the first part.
        String whole = parts.get(0).replaceFirst("\\d+", "00000");
        try {
            check();
            if (parts.size() > 1) {
                files.join(paths);
            }
            if (!whole.equals(parts.get(0))) {
                files.rename(paths.get(0), destination.folder() + "/" + whole);
            }
        } catch (IOException failure) {
            throw destination.cannotWrite(failure);
        }
        expected.put(whole, parts.stream().mapToLong(expected::remove).sum());
    }

    private record SizeReportingWriter(BatchWriter writer, Map<String, Long> files) implements BatchWriter {
        @Override
        public void write(Batch rows) {
            writer.write(rows);
        }

        @Override
        public void finish() {
            writer.finish();
        }

        @Override
        public void close() {
            writer.close();
        }
    }
}
