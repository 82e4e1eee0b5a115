package trotter.formats.text.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;

/** Prints rows as lines of JSON. Values are written by what they are, and named by the schema. */
public final class JsonPrinter {
    private final JsonFactory factory =
            new JsonFactoryBuilder().rootValueSeparator("").build();
    private final ByteArrayOutputStream lines = new ByteArrayOutputStream();
    private final JsonType shape;
    private final Function<Object, String> text;

    /** @param text prints a value for which JSON has no type */
    public JsonPrinter(Schema schema, Function<Object, String> text) {
        this.shape = new JsonType(new TupleType(schema));
        this.text = text;
    }

    public byte[] lines(List<Tuple> rows) throws IOException {
        lines.reset();
        print(rows, lines);
        return lines.toByteArray();
    }

    void print(List<Tuple> rows, OutputStream out) throws IOException {
        try (JsonGenerator json = factory.createGenerator(out)) {
            for (Tuple row : rows) {
                writeObject(row, shape, json);
                json.writeRaw('\n');
            }
        }
    }

    private void writeObject(Tuple row, JsonType fields, JsonGenerator json) throws IOException {
        json.writeStartObject();
        for (int i = 0; i < Math.max(row.size(), fields.size()); i++) {
            json.writeFieldName(fields.name(i));
            write(row.get(i), fields.field(i), json);
        }
        json.writeEndObject();
    }

    private void write(@Nullable Object value, JsonType declared, JsonGenerator json) throws IOException {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof Number || value instanceof Boolean || value instanceof String) {
            json.writeObject(value);
        } else if (value instanceof Tuple tuple) {
            writeObject(tuple, declared, json);
        } else if (value instanceof Bag bag) {
            json.writeStartArray();
            for (Tuple row : bag) {
                write(row.orNull(), declared, json);
            }
            json.writeEndArray();
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                json.writeStringField(
                        String.valueOf(entry.getKey()), entry.getValue() == null ? null : text.apply(entry.getValue()));
            }
            json.writeEndObject();
        } else {
            json.writeString(text.apply(value));
        }
    }
}
