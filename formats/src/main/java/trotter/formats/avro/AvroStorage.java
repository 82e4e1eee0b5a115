package trotter.formats.avro;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.BatchWriter;
import trotter.engine.task.TaskContext;
import trotter.formats.file.Place;
import trotter.formats.format.Destination;
import trotter.formats.format.FilePiece;
import trotter.formats.format.FormatArguments;
import trotter.formats.typed.Decimals;
import trotter.formats.typed.OptionParser;
import trotter.formats.typed.TypedFormat;
import trotter.formats.typed.TypedReader;
import trotter.language.type.Kind;
import trotter.language.type.Schema;

/** Avro container files, with Apache Pig's arguments: a record's name or a schema, and then options. */
public final class AvroStorage extends TypedFormat {
    private static final long serialVersionUID = 1;
    private final Map<String, String> options;
    private final String recordName;
    private final org.apache.avro.@Nullable Schema given;

    public AvroStorage(List<String> arguments) {
        super("Avro");
        FormatArguments.atMost(2, arguments, "AvroStorage('schema or record name', '-option -option')");
        String first = arguments.isEmpty() ? "" : arguments.get(0).strip();
        boolean isSchema = first.startsWith("{") || first.startsWith("[");
        given = isSchema ? AvroSchemas.parse(first, "the argument of AvroStorage") : null;
        recordName = isSchema || first.isEmpty() ? "pig_output" : first;
        options = OptionParser.parse(
                arguments.size() < 2 ? "" : arguments.get(1),
                "AvroStorage",
                Map.of(
                        "namespace",
                        "n",
                        "schemafile",
                        "f",
                        "examplefile",
                        "e",
                        "allowrecursive",
                        "r",
                        "doublecolons",
                        "d"));
    }

    @Override
    protected TypedReader open(FilePiece piece) throws IOException {
        org.apache.avro.Schema explicit = explicit(piece.file().place());
        PigTypes types = new PigTypes(
                options.containsKey("allowrecursive") ? PigTypes.TypeRules.RECURSIVE : PigTypes.TypeRules.PLAIN);
        return AvroReader.open(
                piece,
                false,
                own -> explicit == null ? SchemaResolution.of(own, types) : SchemaResolution.of(own, explicit, types));
    }

    @Override
    public void check(Schema schema) {
        if (given != null) {
            AvroPartWriter.requireWidth(schema, given, true);
        } else if (!options.containsKey("schemafile") && !options.containsKey("examplefile")) {
            super.check(schema);
            derived(schema, 0);
        }
    }

    @Override
    public BatchWriter open(Destination destination, String part, TaskContext task) {
        Decimals decimals = new Decimals(task, destination.span());
        org.apache.avro.Schema explicit = explicit(destination.target());
        org.apache.avro.Schema record =
                explicit == null ? derived(destination.schema(), decimals.scaleOf(Kind.BIGDECIMAL)) : explicit;
        AvroPartWriter.requireWidth(destination.schema(), record, true);
        return AvroPartWriter.open(destination, part, record, record, task);
    }

    private org.apache.avro.Schema derived(Schema schema, int scale) {
        return new AvroTypes(options.get("namespace"), options.containsKey("doublecolons"), scale)
                .record(schema, recordName);
    }

    /** The schema that the arguments give, if any. */
    private org.apache.avro.@Nullable Schema explicit(Place data) {
        String schemaFile = options.get("schemafile");
        String example = options.get("examplefile");
        if (schemaFile != null) {
            return AvroSchemas.inJsonFile(schemaFile, data);
        }
        return example == null ? given : AvroSchemas.ofExample(example, data);
    }
}
