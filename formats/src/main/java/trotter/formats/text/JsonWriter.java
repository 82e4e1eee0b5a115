package trotter.formats.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Samples;
import trotter.engine.task.Check;
import trotter.engine.task.TaskContext;
import trotter.engine.task.Warnings;
import trotter.engine.text.TextBuffer;
import trotter.engine.text.Utf8;
import trotter.engine.vector.Batch;
import trotter.formats.compression.Codec;
import trotter.formats.format.Destination;
import trotter.formats.format.PartWriter;
import trotter.language.source.Diagnostic;
import trotter.language.type.TupleType;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;

/** One part of JsonStorage's output. Values are written by what they are, and named by the schema. */
final class JsonWriter extends PartWriter {
    private final JsonFactory factory =
            new JsonFactoryBuilder().rootValueSeparator("").build();
    private final ByteArrayOutputStream lines = new ByteArrayOutputStream();
    private final JsonShape shape;
    private final Warnings warnings;

    /** As in Apache Pig, only Hadoop's properties compress JSON. */
    JsonWriter(Destination destination, String part, TaskContext task) {
        super(destination, part, Codec.ofHadoop(task.settings()));
        this.shape = new JsonShape(new TupleType(destination.schema()));
        this.warnings = task.warnings();
    }

    @Override
    protected void print(Batch rows, TextBuffer bytes) throws IOException {
        try (JsonGenerator json = factory.createGenerator(lines)) {
            for (int row = 0; row < rows.size(); row++) {
                writeObject(rows.row(row), shape, json);
                json.writeRaw('\n');
            }
        }
        bytes.append(lines.toByteArray(), 0, lines.size());
        lines.reset();
    }

    private void writeObject(Tuple row, JsonShape fields, JsonGenerator json) throws IOException {
        json.writeStartObject();
        for (int i = 0; i < Math.max(row.size(), fields.size()); i++) {
            json.writeFieldName(fields.name(i));
            write(row.get(i), fields.field(i), json);
        }
        json.writeEndObject();
    }

    private void write(@Nullable Object value, JsonShape declared, JsonGenerator json) throws IOException {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof Number || value instanceof Boolean || value instanceof String) {
            json.writeObject(value);
        } else if (value instanceof Tuple tuple) {
            writeObject(tuple, declared, json);
        } else if (value instanceof Bag bag) {
            json.writeStartArray();
            for (Tuple row : bag) {
                writeObject(row, declared, json);
            }
            json.writeEndArray();
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                json.writeStringField(
                        String.valueOf(entry.getKey()), entry.getValue() == null ? null : text(entry.getValue()));
            }
            json.writeEndObject();
        } else {
            json.writeString(text(value));
        }
    }

    private String text(Object value) {
        TextBuffer text = new TextBuffer(0).appendValue(value);
        if (!Utf8.isValid(text.array(), 0, text.size())) {
            warnings.report(
                    Check.ENCODING,
                    "store " + destination.folder(),
                    1,
                    () -> Diagnostic.warning(
                                    "a bytearray in '" + destination.target()
                                            + "' is not UTF-8, which is all that JSON can hold",
                                    destination.span())
                            .withNote("the value: " + Samples.quote(text.array(), 0, text.size()))
                            .withNote(
                                    "if it is text, name its encoding, such as: SET pig.text.encoding 'windows-1252'; if not, use BinStorage"));
        }
        return text.toString();
    }
}
