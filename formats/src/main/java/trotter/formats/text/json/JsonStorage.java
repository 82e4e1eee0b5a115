package trotter.formats.text.json;

import java.io.IOException;
import java.util.List;
import trotter.engine.io.BatchWriter;
import trotter.engine.task.TaskContext;
import trotter.formats.format.Destination;
import trotter.formats.format.FormatArguments;
import trotter.formats.format.LoadSchemas;
import trotter.formats.format.StoreFormat;
import trotter.formats.schema.SchemaFile;
import trotter.language.source.Diagnostic;
import trotter.language.type.BagType;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** Writes each row as a JSON object on a line, and the schema beside the parts. */
public final class JsonStorage implements StoreFormat {
    private static final long serialVersionUID = 1;

    public JsonStorage(List<String> arguments) {
        FormatArguments.atMost(0, arguments, "JsonStorage()");
    }

    @Override
    public void check(Schema schema) {
        check(schema, "this relation");
    }

    private static void check(Schema schema, String owner) {
        if (schema.size() == 0) {
            throw Diagnostic.error("JsonStorage needs the names of all fields, and " + owner + " has no schema", null)
                    .withLabel("name the fields with AS")
                    .exception();
        }
        for (int i = 0; i < schema.size(); i++) {
            Type type = schema.typeAt(i);
            if (type instanceof TupleType || type instanceof BagType) {
                check(type.inner(), "'" + LoadSchemas.nameAt(schema, i) + "'");
            }
        }
    }

    @Override
    public boolean storesSchema() {
        return true;
    }

    @Override
    public BatchWriter open(Destination destination, String part, TaskContext task) {
        return new JsonWriter(destination, part, task);
    }

    @Override
    public void finish(Destination destination) throws IOException {
        SchemaFile.write(destination, (byte) '\t');
    }

    @Override
    public boolean partsCanBeJoined() {
        return true;
    }
}
