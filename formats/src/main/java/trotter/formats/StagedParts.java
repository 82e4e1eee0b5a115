package trotter.formats;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.BatchWriter;
import trotter.engine.io.Storer;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.formats.compression.Codec;
import trotter.formats.connector.Output;
import trotter.formats.file.FileSystem;
import trotter.formats.file.Staging;
import trotter.formats.file.Uploads;
import trotter.formats.format.AttemptFolders;
import trotter.formats.format.Destination;
import trotter.formats.format.StoreFormat;
import trotter.formats.partition.PartitionBy;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;

/** The part files of a {@link StagedOutput}. */
final class StagedParts implements Storer {
    private static final long serialVersionUID = 1;

    private final StoreFormat format;
    private final Destination destination;
    private final @Nullable PartitionBy partitionBy;

    /** The size of each file that the tasks say they wrote. */
    private final Map<String, Long> expected = new TreeMap<>();

    private final transient @Nullable Uploads uploads;

    StagedParts(StoreFormat format, Staging staging, Destination destination, @Nullable PartitionBy partitionBy) {
        uploads = staging instanceof Uploads pending ? pending : null;
        this.partitionBy = partitionBy;
        this.format = format;
        this.destination = destination;
    }

    @Override
    public BatchWriter open(String numbered, TaskContext task) {
        String part = partName(numbered);
        Map<String, Long> sizes = new HashMap<>();
        Destination own = AttemptFolders.of(destination, task).countingInto(sizes);
        return new SizeReportingWriter(
                partitionBy != null
                        ? partitionBy.open(name -> open(own, name, task), own, part, task)
                        : task.writerMemory().admitsWriter()
                                ? open(own, part, task)
                                : new DeferredWriter(() -> open(own, part, task), task),
                sizes);
    }

    private String partName(String numbered) {
        return destination.uploads() == null
                ? numbered
                : numbered + destination.uploads().partSuffix();
    }

    private BatchWriter open(Destination own, String name, TaskContext task) {
        try {
            return format.open(own, name, task);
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
        if (uploads != null) {
            uploads.keep(attempts);
        } else {
            AttemptFolders.keep(destination, attempts);
        }
    }

    @Override
    public void expect(Map<String, Long> files) {
        expected.putAll(files);
    }

    /** Adds a part without rows if there is none, and gives the size of each part by its name. */
    Map<String, Long> atLeastOne(Settings settings) {
        if (expected.isEmpty()) {
            TaskContext task = TaskContext.alone(settings);
            try (BatchWriter writer = format.open(destination.countingInto(expected), partName("part-m-00000"), task)) {
                writer.finish();
            } finally {
                task.resources().close();
            }
        }
        return expected;
    }

    /** The name of the part of an output that {@link #isOneFile}, once it is checked. */
    String onlyPart() throws IOException {
        Set<String> names = expected.keySet();
        if (names.size() != 1) {
            throw new IllegalStateException("one file was to be written, not " + names);
        }
        check();
        return names.iterator().next();
    }

    /** Fails unless every part is there, with the size that was written. */
    void check() throws IOException {
        Map<String, Long> found = new HashMap<>();
        if (uploads != null) {
            // Nothing can change the size of an upload.
            Set<String> names = uploads.names();
            found.putAll(expected);
            found.keySet().removeIf(name -> !names.contains(destination.single() ? "" : name));
        } else {
            findParts(destination.folder(), found);
        }
        for (Map.Entry<String, Long> part : expected.entrySet()) {
            if (!part.getValue().equals(found.get(part.getKey()))) {
                throw Output.incomplete(destination.target().toString(), part.getKey())
                        .orAt(destination.span())
                        .exception();
            }
        }
    }

    private void findParts(String folder, Map<String, Long> found) throws IOException {
        for (FileSystem.Entry entry : destination.target().fileSystem().list(folder, name -> true)) {
            if (entry.folder()) {
                findParts(entry.path(), found);
            } else {
                found.put(entry.path().substring(destination.folder().length() + 1), entry.bytes());
            }
        }
    }

    @Override
    public boolean isOneFile() {
        return destination.single();
    }

    @Override
    public boolean joinsExactly(Settings settings) {
        String name = destination.target().name();
        Codec byName = Codec.ofName(name);
        return canBeJoined()
                && (destination.single()
                        ? byName == null || byName == Codec.GZIP
                        : Codec.ofOutput(name, settings) == null && Codec.ofHadoop(settings) == null);
    }

    private boolean canBeJoined() {
        return destination.uploads() == null
                && (destination.single()
                        ? format.partsCanShareHeader()
                        : format.partsCanBeJoined() && partitionBy == null);
    }

    /** Joins only plain and gzip parts. With other codecs, some tools stop reading after the first stream. */
    @Override
    public void joinParts() {
        List<String> parts = expected.keySet().stream()
                .filter(name -> canBeJoined() && (!name.contains(".") || name.endsWith(".gz")))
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
