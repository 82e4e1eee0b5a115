package trotter.formats.orc;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import trotter.engine.io.BatchWriter;
import trotter.engine.task.TaskContext;
import trotter.formats.file.DataFile;
import trotter.formats.format.Destination;
import trotter.formats.format.FilePiece;
import trotter.formats.format.FormatArguments;
import trotter.formats.orc.read.OrcReader;
import trotter.formats.typed.BufferPool;
import trotter.formats.typed.OptionParser;
import trotter.formats.typed.TypedFormat;
import trotter.formats.typed.TypedReader;
import trotter.language.source.Diagnostic;
import trotter.language.type.Schema;

/** ORC files, with Apache Pig's options for storing. */
public final class OrcStorage extends TypedFormat {
    private static final long serialVersionUID = 1;
    private final Map<String, String> options;
    private transient BufferPool buffers = new BufferPool();

    public OrcStorage(List<String> arguments) {
        super("ORC");
        FormatArguments.atMost(1, arguments, "OrcStorage('-option value -option value')");
        options = OptionParser.parse(
                arguments.isEmpty() ? "" : arguments.get(0),
                "OrcStorage",
                Map.of(
                        "stripeSize",
                        "s",
                        "rowIndexStride",
                        "r",
                        "bufferSize",
                        "b",
                        "blockPadding",
                        "p",
                        "compress",
                        "c",
                        "version",
                        "v",
                        "keepSingleFieldTuple",
                        "k"));
    }
    /** Hive leaves files of no bytes where it has no rows. */
    @Override
    protected Schema schemaOf(DataFile file) throws IOException {
        return file.bytes() == 0 ? Schema.UNKNOWN : super.schemaOf(file);
    }

    @Override
    protected TypedReader open(FilePiece piece) throws IOException {
        return new OrcReader(piece, buffers);
    }

    @Override
    public void check(Schema schema) {
        super.check(schema);
        writerOptions();
    }

    @Override
    public BatchWriter open(Destination destination, String part, TaskContext task) {
        return new OrcPartWriter(
                destination,
                part,
                writerOptions(),
                !"false".equalsIgnoreCase(options.getOrDefault("keepSingleFieldTuple", "false")),
                task);
    }

    private OrcFile.WriterOptions writerOptions() {
        String codec = choice("compress", "ZLIB", List.of("NONE", "ZLIB", "SNAPPY", "LZO", "LZ4", "ZSTD"));
        // Hadoop's default files would take long to parse.
        return OrcFile.writerOptions(new Configuration(false))
                .compress(CompressionKind.valueOf(codec))
                .version(OrcFile.Version.byName(choice("version", "0.12", List.of("0.11", "0.12"))))
                .stripeSize(number("stripeSize", 1 << 25, 1, Integer.MAX_VALUE))
                .rowIndexStride(number("rowIndexStride", 10_000, 1000, Integer.MAX_VALUE))
                .bufferSize(number("bufferSize", 1 << 18, 1, (1 << 23) - 1))
                .blockPadding(options.containsKey("blockPadding"));
    }

    private String choice(String option, String fallback, List<String> choices) {
        String chosen = options.getOrDefault(option, fallback).toUpperCase(Locale.ROOT);
        if (!choices.contains(chosen)) {
            throw FormatArguments.unknown("a value of -" + option, chosen, choices);
        }
        return chosen;
    }

    private int number(String option, int fallback, int least, int most) {
        String written = options.getOrDefault(option, Integer.toString(fallback));
        long number = written.matches("[0-9]{1,18}") ? Long.parseLong(written) : -1;
        if (number < least || number > most) {
            throw Diagnostic.error(
                            "-" + option + " is '" + written + "', but must be a number from " + least + " to " + most,
                            null)
                    .exception();
        }
        return (int) number;
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        buffers = new BufferPool();
    }
}
