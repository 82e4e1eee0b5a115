package trotter.formats.avro;

import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.BatchWriter;
import trotter.engine.io.Loader;
import trotter.engine.task.TaskContext;
import trotter.formats.file.DataFile;
import trotter.formats.file.InputFiles;
import trotter.formats.file.Place;
import trotter.formats.format.Destination;
import trotter.formats.format.FilePiece;
import trotter.formats.typed.TypedFormat;
import trotter.formats.typed.TypedReader;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.type.Field;
import trotter.language.type.Kind;

/** Avro container files, with the arguments and the schemas of Piggybank's AvroStorage. It knows no logical types. */
public final class PiggybankAvroStorage extends TypedFormat {
    private static final long serialVersionUID = 1;

    private final PiggybankOptions options;
    private final @Nullable Schema given;
    /** What a LOAD has learnt from all its files. Tasks get it with their copy of this format. */
    private MergedFields merged = new MergedFields(List.of(), false);

    private @Nullable Schema reader;

    public PiggybankAvroStorage(List<String> arguments) {
        super("Avro");
        options = new PiggybankOptions(arguments);
        String schema = options.get("schema");
        given = schema == null ? null : PiggybankTypes.parse(schema, "schema");
    }

    @Override
    public trotter.language.type.Schema schema(
            InputFiles input, trotter.language.type.Schema declared, Settings settings) {
        prepare(input.existing());
        return super.schema(input, declared, settings);
    }

    @Override
    public Loader loader(InputFiles input, Settings settings) {
        prepare(input.all());
        return super.loader(input, settings);
    }

    private void prepare(List<DataFile> files) {
        Schema explicit = files.isEmpty() ? null : explicit(files.get(0).place());
        Set<Schema> schemas = new LinkedHashSet<>();
        for (DataFile file : explicit == null && files.size() > 1 ? files : List.<DataFile>of()) {
            try {
                schemas.add(AvroSchemas.of(file));
            } catch (IOException | AvroRuntimeException reportedWhenOpened) {
                // The task that reads this file reports the damage.
            }
        }
        reader = explicit == null ? null : AvroSchemas.withoutLogicalTypes(explicit);
        merged = new MergedFields(
                schemas.stream().map(AvroSchemas::withoutLogicalTypes).toList(),
                options.flag("multiple_schemas", false));
    }

    @Override
    protected TypedReader open(FilePiece piece) throws IOException {
        return AvroReader.open(piece, options.flag("ignore_bad_files", false), own -> {
            Schema stored = AvroSchemas.withoutLogicalTypes(own);
            PigTypes types = new PigTypes(PigTypes.TypeRules.PIGGYBANK);
            return reader != null ? SchemaResolution.of(stored, reader, types) : merged.resolve(stored, types);
        });
    }

    private @Nullable Schema explicit(Place data) {
        String uri = options.get("schema_uri");
        return given != null || uri == null ? given : AvroSchemas.inJsonFile(uri, data);
    }

    @Override
    public void check(trotter.language.type.Schema schema) {
        requireAvroTypes(schema);
        if (given != null) {
            requireWidth(schema, given);
        } else if (Stream.of("schema_uri", "same", "data", "schema_file").allMatch(file -> options.get(file) == null)) {
            derived(schema, null);
        }
    }

    private static void requireAvroTypes(trotter.language.type.Schema schema) {
        for (Field field : schema.fields()) {
            Kind kind = field.type().kind();
            if (kind == Kind.DATETIME || kind == Kind.BIGINTEGER || kind == Kind.BIGDECIMAL) {
                throw Diagnostic.error("Piggybank's AvroStorage cannot store a " + kind, null)
                        .withLabel("cast it, or STORE USING AvroStorage()")
                        .exception();
            }
            requireAvroTypes(field.type().inner());
        }
    }

    private void requireWidth(trotter.language.type.Schema schema, Schema avro) {
        AvroPartWriter.requireWidth(schema, avro, options.flag("no_schema_check", false));
    }

    private Schema derived(trotter.language.type.Schema schema, @Nullable Schema source) {
        super.check(schema);
        return new PiggybankTypes(options, source).rows(schema);
    }

    @Override
    public BatchWriter open(Destination destination, String part, TaskContext task) {
        Place output = destination.target();
        String same = options.get("same");
        Schema avro = explicit(output);
        if (avro == null) {
            avro = same != null ? AvroSchemas.ofExample(same, output) : derived(destination.schema(), source(output));
        }
        requireWidth(destination.schema(), avro);
        return AvroPartWriter.open(destination, part, avro, AvroSchemas.withoutLogicalTypes(avro), task);
    }

    private @Nullable Schema source(Place output) {
        String example = options.get("data");
        String json = options.get("schema_file");
        return example != null
                ? AvroSchemas.ofExample(example, output)
                : json == null ? null : AvroSchemas.inJsonFile(json, output);
    }
}
