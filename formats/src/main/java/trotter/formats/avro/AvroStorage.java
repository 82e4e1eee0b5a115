package trotter.formats.avro;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.BatchWriter;
import trotter.engine.task.TaskContext;
import trotter.formats.file.DataFile;
import trotter.formats.file.FileSystem;
import trotter.formats.file.Place;
import trotter.formats.format.Arguments;
import trotter.formats.format.Destination;
import trotter.formats.format.FilePiece;
import trotter.formats.format.Schemas;
import trotter.formats.typed.Decimals;
import trotter.formats.typed.Options;
import trotter.formats.typed.StoredRows;
import trotter.formats.typed.TypedFile;
import trotter.formats.typed.TypedFormat;
import trotter.language.source.Diagnostic;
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
        Arguments.atMost(2, arguments, "AvroStorage('schema or record name', '-option -option')");
        String first = arguments.isEmpty() ? "" : arguments.get(0).strip();
        boolean isSchema = first.startsWith("{") || first.startsWith("[");
        given = isSchema ? parse(first, "the argument of AvroStorage") : null;
        recordName = isSchema || first.isEmpty() ? "pig_output" : first;
        options = Options.parse(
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
    protected TypedFile open(FilePiece piece) throws IOException {
        return AvroFile.open(piece, explicit(piece.file().place()), types());
    }

    @Override
    public void check(Schema schema) {
        if (given != null) {
            requireWidth(schema, given);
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
        requireWidth(destination.schema(), record);
        return new AvroPart(
                destination,
                part,
                record,
                new StoredRows(destination, types().schemaOf(record), false, task),
                decimals,
                task);
    }

    private PigTypes types() {
        return new PigTypes(options.containsKey("allowrecursive"));
    }

    private org.apache.avro.Schema derived(Schema schema, int scale) {
        return new AvroTypes(options.get("namespace"), options.containsKey("doublecolons"), scale)
                .record(schema, recordName);
    }

    private void requireWidth(Schema schema, org.apache.avro.Schema record) {
        int width = types().schemaOf(record).size();
        if (schema.known() && schema.size() != width) {
            throw Diagnostic.error(
                            "the Avro schema has " + Schemas.count(width, "field") + ", but the relation has "
                                    + schema.size(),
                            null)
                    .withNote("they are matched by position: " + schema)
                    .exception();
        }
    }
    /** The schema that the arguments give, if any. A file that holds it is in the same file system as the data. */
    private org.apache.avro.@Nullable Schema explicit(Place data) {
        String schemaFile = options.get("schemafile");
        String written = schemaFile == null ? options.get("examplefile") : schemaFile;
        if (written == null) {
            return given;
        }
        Place place = locate(written, data);
        FileSystem.Entry entry = place.find();
        if (entry == null || entry.folder()) {
            throw Diagnostic.error("there is no file '" + place + "' to take the Avro schema from", null)
                    .exception();
        }
        DataFile file = new DataFile(place, entry.bytes());
        try (InputStream in = file.stream(0)) {
            return schemaFile != null
                    ? parse(new String(in.readAllBytes(), StandardCharsets.UTF_8), "'" + place + "'")
                    : new DataFileStream<>(in, new GenericDatumReader<>()).getSchema();
        } catch (IOException | AvroRuntimeException failure) {
            throw place.cannot("read", failure);
        }
    }

    private static Place locate(String written, Place data) {
        String path = written;
        int colon = written.indexOf(":/");
        if (colon > 0) {
            URI root = URI.create(data.fileSystem().uri("/"));
            path = written.substring(colon + 1);
            String host = root.getAuthority() == null ? "" : "//" + root.getAuthority();
            path = path.startsWith(host + "/") ? path.substring(host.length()) : path;
            if (!written.substring(0, colon).equals(root.getScheme())
                    || (path.startsWith("//") && !path.startsWith("///"))) {
                throw Diagnostic.error("the Avro schema '" + written + "' is not in the file system of the data", null)
                        .withLabel("copy it there, or give the schema itself as the first argument")
                        .exception();
            }
        }
        return data.resolve(data.workingFolder()).resolve(path);
    }

    private static org.apache.avro.Schema parse(String json, String origin) {
        try {
            return new org.apache.avro.Schema.Parser()
                    .setValidateDefaults(false)
                    .parse(json);
        } catch (RuntimeException invalid) {
            throw Diagnostic.error(origin + " is not a valid Avro schema", null)
                    .withNote(String.valueOf(invalid.getMessage())
                            .lines()
                            .findFirst()
                            .orElse(""))
                    .exception();
        }
    }
}
