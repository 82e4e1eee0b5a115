package trotter.formats.text.csv;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.TaskContext;
import trotter.engine.text.DatePattern;
import trotter.engine.text.TextBuffer;
import trotter.engine.text.ValueText;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.BytesBuilder;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.formats.format.Destination;
import trotter.formats.format.LoadSchemas;
import trotter.formats.text.Delimiter;
import trotter.formats.text.Numerals;
import trotter.language.type.FileType;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.Type;
import trotter.language.value.Timestamp;
import trotter.language.value.Tuple;

/** Writes CSV that loads back with the same values: null and empty text differ, and numbers have no exponent. */
final class CsvTableWriter extends CsvWriter {
    /** A bigdecimal with more zeros than this keeps its exponent, since it could have billions. */
    private static final int MOST_ZEROS = 1000;

    private static final byte[] MIDNIGHT = "T00:00:00.000".getBytes(StandardCharsets.US_ASCII);
    private static final int FRACTION = "T00:00:00".length();

    private final CsvOptions options;
    private final byte[] nullMark;
    private final @Nullable DatePattern dates;

    /** Where a row of nulls gets a pair of quotes, so that it is no empty row. Only in text is that a value. */
    private final int markedColumn;

    CsvTableWriter(Destination destination, String part, CsvOptions options, TaskContext task) {
        super(
                destination,
                part,
                Objects.requireNonNullElse(options.delimiter, Delimiter.COMMA).bytes(),
                null,
                false,
                task);
        this.options = options;
        nullMark = (options.nulls.isEmpty() ? "" : options.nulls.get(0)).getBytes(StandardCharsets.UTF_8);
        dates = options.dateFormat == null ? null : new DatePattern(options.dateFormat);
        numbersAreBare &= dates == null && options.decimalMark != ',';
        Schema schema = destination.schema();
        if (schema.size() == 1) {
            // A LOAD would take any of the usual delimiters for that of a table.
            quoteAt(LayoutDetector.DELIMITERS);
        }
        int column = schema.size() - 1;
        while (column > 0
                && (schema.typeAt(column).kind() == Kind.CHARARRAY
                        || schema.typeAt(column).kind() == Kind.BYTEARRAY)) {
            column--;
        }
        markedColumn = Math.max(0, column);
        if (options.header) {
            TextBuffer line = new TextBuffer();
            print(BatchBuilder.of(List.of(new Tuple(names(schema)))), line);
            writeHeader(Arrays.copyOf(line.array(), line.size()));
        }
    }

    /** A name keeps its prefixes only if another would be the same without them. */
    private static Object[] names(Schema schema) {
        Map<String, Integer> counts = new HashMap<>();
        Object[] names = new Object[schema.size()];
        for (int i = 0; i < names.length; i++) {
            counts.merge(plainName(schema, i), 1, Integer::sum);
        }
        for (int i = 0; i < names.length; i++) {
            names[i] = counts.getOrDefault(plainName(schema, i), 1) == 1
                    ? plainName(schema, i)
                    : LoadSchemas.nameAt(schema, i);
        }
        return names;
    }

    private static String plainName(Schema schema, int field) {
        String name = LoadSchemas.nameAt(schema, field);
        return name.substring(name.lastIndexOf(':') + 1);
    }

    @Override
    BytesVector text(Vector values, Type type) {
        BytesVector text = ValueText.column(values);
        if (values instanceof BytesVector || (values instanceof NumberVector numbers && !numbers.isFloating())) {
            return text;
        }
        if (dates == null && type instanceof FileType stored && stored.kind() == Kind.DATETIME) {
            shorten(text, stored.name());
            return text;
        }
        boolean restyles = dates != null || options.decimalMark == ',';
        int row = 0;
        while (!restyles && row < text.size() && !hasExponent(text, row)) {
            row++;
        }
        if (row == text.size()) {
            return text;
        }
        BytesBuilder plain = new BytesBuilder(Kind.BYTEARRAY, text.size());
        for (int i = 0; i < text.size(); i++) {
            if (text.isNull(i)) {
                plain.addNull();
            } else if ((!restyles && !hasExponent(text, i)) || !rewrite(values.get(i), text, i, plain)) {
                plain.add(text.data(), text.starts()[i], text.lengths()[i]);
            }
        }
        return plain.build();
    }

    /** Cuts datetimes, as they have been printed, to the dates or clock times that they were loaded from. */
    private static void shorten(BytesVector text, FileType.Name form) {
        byte[] data = text.data();
        for (int row = 0; row < text.size(); row++) {
            int time = text.starts()[row] + CsvDates.DATE_LENGTH;
            if (text.isNull(row) || data[time] != 'T') {
                continue;
            }
            int end = Numerals.skipDigits(data, time + FRACTION + 1, data.length);
            if (form == FileType.Name.DATE && Arrays.equals(data, time, end, MIDNIGHT, 0, MIDNIGHT.length)) {
                text.lengths()[row] = CsvDates.DATE_LENGTH;
            } else if (form == FileType.Name.LOCAL_TIMESTAMP) {
                data[time] = ' ';
                boolean whole = Arrays.equals(data, time + FRACTION, end, MIDNIGHT, FRACTION, MIDNIGHT.length);
                text.lengths()[row] = (whole ? time + FRACTION : end) - text.starts()[row];
            }
        }
    }

    private static boolean hasExponent(BytesVector text, int row) {
        for (int at = text.starts()[row], end = at + text.lengths()[row]; at < end; at++) {
            if (text.data()[at] == 'E') {
                return true;
            }
        }
        return false;
    }

    /** Adds a datetime or a fraction in the form that the options ask for, and returns false for any other value. */
    private boolean rewrite(@Nullable Object value, BytesVector text, int row, BytesBuilder plain) {
        if (value instanceof Timestamp time && dates != null) {
            byte[] printed = dates.print(time);
            plain.add(printed, 0, printed.length);
            return true;
        } else if (!(value instanceof Number)) {
            return false;
        }
        String number = text.stringAt(row);
        if (value instanceof BigDecimal decimal) {
            number = Math.abs((long) decimal.scale()) > MOST_ZEROS ? number : decimal.toPlainString();
        } else if (hasExponent(text, row)) {
            BigDecimal decimal = new BigDecimal(number).stripTrailingZeros();
            number = decimal.setScale(Math.max(1, decimal.scale())).toPlainString();
        }
        plain.add(options.decimalMark == ',' ? number.replace('.', ',') : number);
        return true;
    }

    @Override
    void printField(BytesVector text, int row, int column, Vector[] columns, TextBuffer bytes) {
        int start = text.starts()[row];
        int length = text.lengths()[row];
        byte[] data = text.data();
        if (text.isNull(row)) {
            if (nullMark.length > 0) {
                bytes.append(nullMark, 0, nullMark.length);
            } else if (column == markedColumn && columns.length > 1 && isAllNull(columns, row)) {
                bytes.append("\"\"");
            }
        } else {
            boolean quoted = length == 0
                    || data[start] == ' '
                    || data[start + length - 1] == ' '
                    || (length == nullMark.length && Arrays.equals(data, start, start + length, nullMark, 0, length));
            printValue(text, row, columns[column], quoted, bytes);
        }
    }

    private static boolean isAllNull(Vector[] columns, int row) {
        for (Vector column : columns) {
            if (!column.isNull(row)) {
                return false;
            }
        }
        return true;
    }
}
