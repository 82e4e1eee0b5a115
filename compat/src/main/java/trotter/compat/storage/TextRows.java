package trotter.compat.storage;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;
import trotter.compat.value.PigValues;
import trotter.engine.text.TextBuffer;

/** Delimited text, a row at a time. */
public final class TextRows {
    /** Makes a field of some bytes of a line. */
    public interface FieldReader {
        @Nullable
        Object read(byte[] line, int start, int end);
    }

    private TextRows() {}

    /** An empty field is null. */
    public static @Nullable DataByteArray field(byte[] line, int start, int end) {
        return start == end ? null : new DataByteArray(line, start, end);
    }

    public static List<@Nullable Object> split(byte[] line, int start, int end, byte[] delimiter, FieldReader reader) {
        List<@Nullable Object> fields = new ArrayList<>();
        int from = start;
        int size = delimiter.length;
        for (int to = start; to + size <= end; to++) {
            if (line[to] == delimiter[0] && (size == 1 || Arrays.equals(line, to, to + size, delimiter, 0, size))) {
                fields.add(reader.read(line, from, to));
                from = to + size;
            }
        }
        fields.add(reader.read(line, from, end));
        return fields;
    }

    public static TextBuffer text(@Nullable Object value) {
        return new TextBuffer(32).appendValue(PigValues.toEngine(value));
    }

    /** A row with its line end. */
    public static TextBuffer line(Tuple row, byte[] delimiter) throws IOException {
        TextBuffer line = new TextBuffer(128);
        for (int i = 0; i < row.size(); i++) {
            if (i > 0) {
                line.append(delimiter, 0, delimiter.length);
            }
            line.appendValue(PigValues.toEngine(row.get(i)));
        }
        return line.append('\n');
    }

    /** The next line of one of Hadoop's text readers, or null at the end. */
    public static @Nullable Text nextLine(@Nullable RecordReader<?, ?> reader) throws IOException {
        return (Text) nextValue(reader);
    }

    /** The value of a reader's next record, or null at the end. */
    public static @Nullable Object nextValue(@Nullable RecordReader<?, ?> reader) throws IOException {
        try {
            return Objects.requireNonNull(reader, "prepareToRead must call super.prepareToRead")
                            .nextKeyValue()
                    ? reader.getCurrentValue()
                    : null;
        } catch (InterruptedException interrupted) {
            throw new IOException(interrupted);
        }
    }

    /** Writes a record that has no key. */
    public static <V> void write(@Nullable RecordWriter<?, V> writer, V value) throws IOException {
        try {
            Objects.requireNonNull(writer, "prepareToWrite must call super.prepareToWrite")
                    .write(null, value);
        } catch (InterruptedException interrupted) {
            throw new IOException(interrupted);
        }
    }
}
