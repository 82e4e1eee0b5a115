package trotter.formats.schema;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import trotter.engine.text.TextBuffer;
import trotter.formats.file.DataFile;
import trotter.formats.format.Destination;
import trotter.formats.format.LoadSchemas;
import trotter.language.type.Schema;

/** The files {@code .pig_schema} and {@code .pig_header}, which describe the parts beside them. */
public final class SchemaFile {
    public static final String HEADER_NAME = ".pig_header";
    public static final String NAME = ".pig_schema";

    private SchemaFile() {}

    public static Schema read(DataFile file) {
        try (InputStream in = file.stream(0)) {
            return SchemaJson.read(in);
        } catch (JsonProcessingException damage) {
            throw file.corrupt(
                    "a schema", damage.getOriginalMessage() + "; PigStorage's '-noschema' ignores the file", damage);
        } catch (IOException failure) {
            throw file.place().cannot("read", failure);
        }
    }

    public static void write(Destination destination, byte... delimiter) throws IOException {
        try (OutputStream out = destination.create(NAME)) {
            SchemaJson.write(destination.schema(), out);
        }
        destination.write(HEADER_NAME, header(destination.schema(), delimiter));
    }

    /** The line of field names. */
    public static byte[] header(Schema schema, byte... delimiter) {
        TextBuffer line = new TextBuffer();
        for (int i = 0; i < schema.size(); i++) {
            line.append(delimiter, 0, i == 0 ? 0 : delimiter.length).append(LoadSchemas.nameAt(schema, i));
        }
        line.append('\n');
        return Arrays.copyOf(line.array(), line.size());
    }
}
