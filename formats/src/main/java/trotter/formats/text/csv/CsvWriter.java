package trotter.formats.text.csv;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Samples;
import trotter.engine.task.TaskContext;
import trotter.engine.task.Warnings;
import trotter.engine.text.TextBuffer;
import trotter.engine.text.ValueText;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.MapVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.Vector;
import trotter.formats.compression.Codec;
import trotter.formats.format.Destination;
import trotter.formats.format.PartWriter;
import trotter.formats.text.Formulas;
import trotter.formats.text.check.NestedPunctuation;
import trotter.language.setting.Setting;
import trotter.language.source.Diagnostic;
import trotter.language.type.Type;
import trotter.language.value.Tuple;

/** Writes CSV, quoting the fields that hold the delimiter, a quote or a line break. */
sealed class CsvWriter extends PartWriter permits CsvTableWriter {
    private final byte[] delimiter;
    private final @Nullable String lineEnd;
    private final boolean[] special = new boolean[256];
    private final Warnings warnings;
    private final boolean escapesFormulas;
    private boolean owesHeader;

    /** Whether the text of a number or datetime cannot hold the delimiter. */
    boolean numbersAreBare;

    /** Starts a part. Without a {@code lineEnd}, rows end in LF and line breaks in values stay as they are. */
    CsvWriter(
            Destination destination,
            String part,
            byte[] delimiter,
            @Nullable String lineEnd,
            boolean header,
            TaskContext task) {
        super(destination, part, Codec.ofOutput(destination.target().name(), task.settings()), task);
        this.delimiter = delimiter;
        this.lineEnd = lineEnd;
        this.warnings = task.warnings();
        this.escapesFormulas = task.settings().flag(Setting.ESCAPE_FORMULAS);
        this.owesHeader = header && destination.schema().known();
        numbersAreBare = ",;|\t".indexOf(delimiter[0]) >= 0;
        special[delimiter[0] & 0xFF] = true;
        quoteAt("\"\r\n");
    }

    /** Has the fields that hold any of these ASCII characters quoted. */
    final void quoteAt(String characters) {
        for (int i = 0; i < characters.length(); i++) {
            special[characters.charAt(i)] = true;
        }
    }

    @Override
    protected void print(Batch rows, TextBuffer bytes) {
        printHeader(rows, bytes);
        NestedPunctuation.check(rows, destination, warnings);
        Vector[] values = rows.columns();
        BytesVector[] columns = new BytesVector[values.length];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = text(values[i], i);
        }
        for (int row = 0; row < rows.size(); row++) {
            for (int i = 0; i < rows.width(row); i++) {
                if (i > 0) {
                    printDelimiter(bytes);
                }
                printField(columns[i], row, i, values, bytes);
            }
            endLine(bytes);
        }
    }

    @Override
    protected void printHuge(Batch rows, TextBuffer bytes) {
        printHeader(rows, bytes);
        NestedPunctuation.check(rows, destination, warnings);
        for (int row = 0; row < rows.size(); row++) {
            for (int i = 0; i < rows.width(row); i++) {
                if (i > 0) {
                    printDelimiter(bytes);
                }
                printHuge(rows.slice(row, row + 1), i, bytes);
            }
            endLine(bytes);
        }
    }

    /** A bag is printed twice, the first time to see whether it needs quotes. */
    private void printHuge(Batch row, int column, TextBuffer bytes) {
        Batch field = row.columns(column, column + 1);
        Vector value = field.column(0);
        if (value instanceof BytesVector || value instanceof MapVector || !field.isHuge()) {
            printField(text(value, column), 0, column, row.columns(), bytes);
            return;
        }
        boolean[] quoted = {false};
        ValueText.inPieces(
                value,
                0,
                (data, from, length) ->
                        quoted[0] = quoted[0] || nextSpecial(data, from, from + length) < from + length);
        String quote = quoted[0] ? "\"" : "";
        bytes.append(quote);
        // A piece that ends in a carriage return keeps it back, since it may be half of a line end.
        TextBuffer held = new TextBuffer();
        ValueText.inPieces(value, 0, (data, from, length) -> {
            held.append(data, from, length);
            if (data[from + length - 1] != '\r') {
                printQuoted(held.array(), 0, held.size(), bytes);
                held.clear();
            }
        });
        printQuoted(held.array(), 0, held.size(), bytes);
        bytes.append(quote);
    }

    private void printHeader(Batch rows, TextBuffer bytes) {
        if (owesHeader && rows.size() > 0) {
            owesHeader = false;
            @Nullable Object[] names = new Object[destination.schema().size()];
            Arrays.setAll(names, i -> destination.schema().fields().get(i).name());
            print(BatchBuilder.of(List.of(new Tuple(names))), bytes);
        }
    }

    /** A column's values as they are written, before any quotes. */
    BytesVector text(Vector values, Type type) {
        return ValueText.column(withMapsAsText(values));
    }

    private BytesVector text(Vector values, int column) {
        BytesVector text = text(values, destination.schema().typeAt(column));
        if (!escapesFormulas && !(values instanceof NumberVector)) {
            checkFormulas(text, column);
        }
        return text;
    }

    private void printDelimiter(TextBuffer bytes) {
        if (delimiter.length == 1) {
            bytes.append(delimiter[0]);
        } else {
            bytes.append(delimiter, 0, delimiter.length);
        }
    }

    private void endLine(TextBuffer bytes) {
        if ("\r\n".equals(lineEnd)) {
            bytes.append('\r');
        }
        bytes.append('\n');
    }

    /** CSV has no way to mark a value as text that does not also change it for every other reader. */
    private void checkFormulas(BytesVector text, int column) {
        for (int row = 0; row < text.size(); row++) {
            if (Formulas.isLikely(text, row)) {
                int formula = row;
                String field = destination.fieldName(column);
                warnings.warn(
                        "formula " + destination.target() + " " + column,
                        1,
                        () -> Diagnostic.warning(
                                        "a spreadsheet would take a value of '" + field + "' in '"
                                                + destination.target() + "' for a formula",
                                        destination.span())
                                .withNote("the value: " + Samples.quote(text, formula))
                                .withNote("to put an apostrophe before such values, so that they stay text: SET "
                                        + Setting.ESCAPE_FORMULAS.key() + " true;"));
            }
        }
    }

    /** @param text that of one of the columns */
    void printField(BytesVector text, int row, int column, Vector[] columns, TextBuffer bytes) {
        printValue(text, row, columns[column], false, bytes);
    }

    /** @param quoted whether it gets quotes even if it holds nothing special */
    final void printValue(BytesVector text, int row, Vector values, boolean quoted, TextBuffer bytes) {
        int start = text.starts()[row];
        int end = start + text.lengths()[row];
        if (!quoted && numbersAreBare && (values instanceof NumberVector || values instanceof FixedPointVector)) {
            bytes.append(text.data(), start, end - start);
        } else if (escapesFormulas
                && !(values instanceof NumberVector)
                && Formulas.needsEscape(text.data(), start, end)) {
            bytes.append("\"'");
            printQuoted(text.data(), start, end, bytes);
            bytes.append('"');
        } else {
            printText(text.data(), start, end, quoted, bytes);
        }
    }

    private void printText(byte[] data, int start, int end, boolean quoted, TextBuffer bytes) {
        int at = nextSpecial(data, start, end);
        if (at == end && !quoted) {
            bytes.append(data, start, end - start);
            return;
        }
        printQuoted(data, at, end, bytes.append('"').append(data, start, at - start));
        bytes.append('"');
    }

    /** Text that stands between quotes. */
    private void printQuoted(byte[] data, int from, int end, TextBuffer bytes) {
        int at = from;
        while (at < end) {
            byte next = data[at++];
            if (lineEnd != null && (next == '\n' || (next == '\r' && at < end && data[at] == '\n'))) {
                at += next == '\r' ? 1 : 0;
                bytes.append(lineEnd);
            } else if (next == '"') {
                bytes.append(next).append(next);
            } else {
                bytes.append(next);
            }
            int plainEnd = nextSpecial(data, at, end);
            bytes.append(data, at, plainEnd - at);
            at = plainEnd;
        }
    }

    private int nextSpecial(byte[] data, int from, int end) {
        int at = from;
        while (at < end && !(special[data[at] & 0xFF] && isSpecial(data, at, end))) {
            at++;
        }
        return at;
    }

    /** Other characters may start with the same byte as the delimiter. */
    private boolean isSpecial(byte[] data, int at, int end) {
        return data[at] != delimiter[0]
                || Arrays.equals(data, at, Math.min(end, at + delimiter.length), delimiter, 0, delimiter.length);
    }

    /** Apache Pig writes a map that is a whole field as Java does: {@code {k=v, n=null}}. */
    private static Vector withMapsAsText(Vector values) {
        if (!(values instanceof MapVector || values instanceof ObjectVector)) {
            return values;
        }
        @Nullable Object[] printed = new Object[values.size()];
        for (int row = 0; row < printed.length; row++) {
            printed[row] = ValueText.mapAsInJava(values.get(row));
        }
        return new ObjectVector(printed.length, printed);
    }
}
