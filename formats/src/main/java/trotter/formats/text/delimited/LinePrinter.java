package trotter.formats.text.delimited;

import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Samples;
import trotter.engine.task.Check;
import trotter.engine.task.Warnings;
import trotter.engine.text.TextBuffer;
import trotter.engine.text.ValueText;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.Words;
import trotter.language.source.Diagnostic;
import trotter.language.type.Kind;
import trotter.language.value.Bytes;

/**
 * Prints delimited lines with no quoting, and reports values that would move columns when the lines are read again.
 *
 * @param identity the same for all the tasks of one statement
 * @param message describes the harm in the column of a given number
 */
record LinePrinter(
        byte[] delimiter,
        Warnings warnings,
        String identity,
        BiFunction<Integer, Harm, Diagnostic> message,
        Function<Harm, String> fix) {
    private static final long LINE_FEEDS = 0x0A0A0A0A0A0A0A0AL;
    private static final long CARRIAGE_RETURNS = 0x0D0D0D0D0D0D0D0DL;

    /** Few enough words that the per-byte counts of matches, kept in one long, cannot overflow. */
    private static final int COUNTED_BYTES = 248 * Long.BYTES;

    void print(Batch rows, TextBuffer bytes) {
        if (delimiter.length > 1) {
            printWithLongDelimiter(rows, bytes);
            return;
        }
        int start = bytes.size();
        bytes.appendLines(rows, delimiter[0]);
        long separators = rows.widths() == null ? (long) rows.size() * Math.max(1, rows.columnCount()) : 0;
        for (int row = 0; rows.widths() != null && row < rows.size(); row++) {
            separators += Math.max(1, rows.width(row));
        }
        // One pass over the output is cheaper than a look into each value, and nearly always finds nothing extra.
        if (countSeparators(bytes.array(), start, bytes.size(), Words.repeat(delimiter[0])) != separators) {
            for (int column = 0; column < rows.columnCount(); column++) {
                check(rows, column);
            }
        }
    }

    private void printWithLongDelimiter(Batch rows, TextBuffer bytes) {
        BytesVector[] columns = new BytesVector[rows.columnCount()];
        for (int column = 0; column < columns.length; column++) {
            columns[column] = ValueText.column(rows.column(column));
            check(rows, column);
        }
        for (int row = 0; row < rows.size(); row++) {
            for (int column = 0; column < rows.width(row); column++) {
                BytesVector text = columns[column];
                bytes.append(delimiter, 0, column == 0 ? 0 : delimiter.length)
                        .append(text.data(), text.starts()[row], text.lengths()[row]);
            }
            bytes.append('\n');
        }
    }

    /** The same lines, with no value ever held whole. */
    void printHuge(Batch rows, TextBuffer bytes) {
        for (int row = 0; row < rows.size(); row++) {
            for (int column = 0; column < rows.width(row); column++) {
                if (column > 0) {
                    bytes.append(delimiter, 0, delimiter.length);
                }
                printHuge(rows, row, column, bytes);
            }
            bytes.append('\n');
        }
    }

    private void printHuge(Batch rows, int row, int column, TextBuffer bytes) {
        Set<Harm> reported = EnumSet.noneOf(Harm.class);
        ValueText.inPieces(rows.column(column), row, (data, from, length) -> {
            BytesVector piece = new BytesVector(Kind.BYTEARRAY, 1, data, new int[] {from}, new int[] {length}, null);
            Harm harm = harm(piece, 0, column, rows.width(row));
            if (harm != null && reported.add(harm)) {
                report(harm, isChecked(harm, rows.column(column), row), column, 1, piece, 0);
            }
            bytes.append(data, from, length);
        });
    }

    private static boolean isChecked(Harm harm, Vector values, int row) {
        boolean plainText = values instanceof BytesVector
                || (values instanceof ObjectVector
                        && (values.get(row) instanceof String || values.get(row) instanceof Bytes));
        return plainText && harm.compareTo(Harm.DELIMITER) >= 0;
    }

    private static long countSeparators(byte[] data, int from, int to, long delimiters) {
        long count = 0;
        int at = from;
        for (; at <= to - COUNTED_BYTES; at += COUNTED_BYTES) {
            count += countStretch(data, at, delimiters);
        }
        for (; at < to; at += Long.BYTES) {
            count += Long.bitCount(separators(Words.readUpTo(data, at, to - at), delimiters) & within(to - at));
        }
        return count;
    }

    private static long countStretch(byte[] data, int from, long delimiters) {
        long counts = 0;
        for (int i = 0; i < COUNTED_BYTES; i += Long.BYTES) {
            counts += separators(Words.read(data, from + i), delimiters) >>> 7;
        }
        long pairs = (counts & 0x00FF00FF00FF00FFL) + (counts >>> 8 & 0x00FF00FF00FF00FFL);
        return (pairs * 0x0001000100010001L) >>> 48;
    }

    private static long separators(long word, long delimiters) {
        return Words.matches(word, delimiters) | lineEnds(word);
    }

    private static long lineEnds(long word) {
        return Words.matches(word, LINE_FEEDS) | Words.matches(word, CARRIAGE_RETURNS);
    }

    private static long within(int bytes) {
        return bytes >= Long.BYTES ? -1L : (1L << (8 * bytes)) - 1;
    }

    /** What a value holds that it should not, from the least harmful on. */
    enum Harm {
        DELIMITER_AT_END("holds the delimiter, so the line will be read back with more fields"),
        LINE_END_ALONE("holds a line end, so it will be read back as several rows"),
        DELIMITER("holds the delimiter, so the fields after it would move when the line is read back"),
        LINE_END("holds a line end, so its row would be cut in two when it is read back");

        final String effect;

        Harm(String effect) {
            this.effect = effect;
        }

        boolean isLineEnd() {
            return this == LINE_END || this == LINE_END_ALONE;
        }
    }

    private void check(Batch rows, int column) {
        Vector values = rows.columns()[column];
        BytesVector text = ValueText.column(values);
        Harm[] harms = Harm.values();
        int[] counts = new int[2 * harms.length];
        int[] firsts = new int[counts.length];
        for (int row = 0; row < rows.size(); row++) {
            Harm harm = harm(text, row, column, rows.width(row));
            if (harm != null) {
                int slot = 2 * harm.ordinal() + (isChecked(harm, values, row) ? 1 : 0);
                firsts[slot] = counts[slot]++ == 0 ? row : firsts[slot];
            }
        }
        for (int slot = 0; slot < counts.length; slot++) {
            if (counts[slot] > 0) {
                report(harms[slot / 2], slot % 2 == 1, column, counts[slot], text, firsts[slot]);
            }
        }
    }

    private @Nullable Harm harm(BytesVector text, int row, int column, int width) {
        long delimiters = Words.repeat(delimiter[0]);
        long foundDelimiter = 0;
        long foundLineEnd = 0;
        for (int i = 0, length = text.lengths()[row]; i < length; i += Long.BYTES) {
            long word = Words.readUpTo(text.data(), text.starts()[row] + i, length - i);
            foundDelimiter |= Words.matches(word, delimiters) & within(length - i);
            foundLineEnd |= lineEnds(word);
        }
        if (foundLineEnd != 0) {
            return width == 1 ? Harm.LINE_END_ALONE : Harm.LINE_END;
        } else if (foundDelimiter == 0 || width == 1 || !holdsDelimiter(text, row)) {
            return null;
        }
        return column == width - 1 ? Harm.DELIMITER_AT_END : Harm.DELIMITER;
    }

    /** Other characters may start with the same byte as the delimiter. */
    private boolean holdsDelimiter(BytesVector text, int row) {
        return delimiter.length == 1 || text.stringAt(row).contains(new String(delimiter, StandardCharsets.UTF_8));
    }

    private void report(Harm harm, boolean checked, int column, int count, BytesVector text, int row) {
        String key = identity + " " + column + " " + harm + checked;
        Supplier<Diagnostic> describe = () -> message.apply(column, harm)
                .withNote("the value: " + Samples.quote(text, row))
                .withNote(fix.apply(harm));
        if (checked) {
            warnings.report(Check.STORE, key, count, describe);
        } else {
            warnings.warn(key, count, describe);
        }
    }
}
