package trotter.formats.text.json;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import trotter.engine.io.Loader;
import trotter.formats.file.DataFile;
import trotter.formats.file.InputFiles;
import trotter.formats.format.FormatArguments;
import trotter.formats.format.LoadFormat;
import trotter.formats.format.LoadSchemas;
import trotter.formats.schema.SchemaFile;
import trotter.formats.text.Dialect;
import trotter.formats.text.Encoding;
import trotter.formats.text.check.StoredSchemas;
import trotter.language.plan.Load;
import trotter.language.setting.Settings;
import trotter.language.type.BagType;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** JSON objects, read by a schema from the argument, from {@code .pig_schema} or from AS, or else by an inferred one. */
public final class JsonLoader implements LoadFormat {
    private static final long serialVersionUID = 1;

    private final Schema given;
    private final Dialect dialect;
    private final transient JsonSample sample;

    public JsonLoader(List<String> arguments, Function<String, Schema> schemaParser) {
        List<String> schema = new ArrayList<>();
        boolean all = false;
        for (String argument : Encoding.without(arguments)) {
            if (!argument.strip().startsWith("-")) {
                schema.add(argument);
            } else if (argument.strip().equals(JsonSample.ALL)) {
                all = true;
            } else {
                throw FormatArguments.unknown(
                        "an option of JsonLoader", argument, List.of(JsonSample.ALL, Encoding.OPTION + " NAME"));
            }
        }
        FormatArguments.atMost(1, schema, "JsonLoader('id:int, name:chararray')");
        given = schema.isEmpty() || schema.get(0).isBlank() ? Schema.UNKNOWN : schemaParser.apply(schema.get(0));
        dialect = Dialect.lines(Encoding.in(arguments).orUtf8());
        sample = new JsonSample(all);
    }

    @Override
    public Schema schema(InputFiles input, Schema declared, Settings settings) {
        Schema schema = LoadSchemas.merge(members(input), declared, "JsonLoader's schema");
        return schema.known() ? schema : JsonSample.named(sample.members(input, dialect, settings));
    }

    @Override
    public boolean readsPartitions(InputFiles input, Schema declared) {
        return !declared.known() && !members(input).known();
    }

    @Override
    public boolean keepsItsSample() {
        return true;
    }

    private Schema members(InputFiles input) {
        DataFile schemaFile = given.known() ? null : input.companion(SchemaFile.NAME);
        return schemaFile == null ? given : SchemaFile.read(schemaFile);
    }

    @Override
    public Loader loader(InputFiles input, Settings settings) {
        List<DataFile> files = input.all();
        StoredSchemas stored = given.known() ? null : StoredSchemas.of(files, input.companion(SchemaFile.NAME));
        if (stored != null) {
            stored.others().replaceAll((folder, own) -> byName(own, stored.first()));
        }
        Schema members = members(input);
        return new JsonFileLoader(
                files, load -> mapping(load, members, input, files, settings), null, stored, dialect, settings);
    }

    private JsonMapping mapping(Load load, Schema members, InputFiles input, List<DataFile> files, Settings settings) {
        if (members.known() || load.declared()) {
            Schema wanted = members.size() == load.schema().size() ? members : load.schema();
            return new JsonMapping(wanted, false, JsonLayoutDetector.positional(wanted, files, dialect, settings));
        }
        // The LOAD's schema has the names that a script can write, and not those of the members.
        Schema sampled = sample.members(input, dialect, settings);
        if (!JsonSample.named(sampled).toString().equals(load.schema().toString())) {
            throw LoadSchemas.changed(load, JsonSample.named(sampled));
        }
        return new JsonMapping(sampled, true, Set.of());
    }

    /** A stored schema's fields in the places where the LOAD has their names; as it is if it has none of those names. */
    private static Schema byName(Schema own, Schema loaded) {
        JsonType names = new JsonType(new TupleType(own));
        JsonType wanted = new JsonType(new TupleType(loaded));
        List<Field> fields = new ArrayList<>(loaded.fields());
        boolean anyFound = false;
        for (int i = 0; i < fields.size(); i++) {
            int found = names.find(wanted.name(i));
            if (found >= 0) {
                anyFound = true;
                Type type = own.typeAt(found);
                Schema inner = byName(type.inner(), loaded.typeAt(i).inner());
                fields.set(
                        i,
                        new Field(
                                fields.get(i).name(),
                                type instanceof TupleType
                                        ? new TupleType(inner)
                                        : type instanceof BagType ? new BagType(inner) : type));
            }
        }
        return anyFound ? Schema.of(fields) : own;
    }
}
