package trotter.formats.text;

import static trotter.formats.text.BlockMasks.BLOCK;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Samples;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.Words;
import trotter.language.type.Kind;

/**
 * Where the fields of a chunk's records lie. One pass notes every separator, with no branch that depends on a field's
 * length, and a second finds the line ends among them. A column is then picked out only if it is needed.
 */
public class FieldIndex {
    /** The bytes scanned in one call. Short calls get compiled early by the JIT, and need only one check of capacity. */
    private static final int STRETCH = 1 << 14;

    /** Positions are written this many at a time, whether or not a block has so many: a loop's exit is hard to predict. */
    private static final int RUN = 10;

    /** The first byte of the separator, which has several if it is a character outside ASCII. */
    private final byte delimiter;

    private final long delimiters;
    private final byte[] separator;

    /** Whether the search for line ends finds the delimiter too, as it does a tab. */
    private final boolean delimiterIsControl;

    public byte[] data = new byte[0];

    /** The place in the file of the start of {@link #data}. */
    long base;

    /** The position at which each field ends. */
    int[] cuts = new int[0];

    int cutCount;

    /** Each row's first field in {@code cuts}, and one more entry for the end. */
    int[] firsts = new int[1];

    int[] rowStarts = new int[1];
    int rows;

    /** Null until it is asked of this chunk. */
    private @Nullable Boolean hasQuotes;

    /** An index in which each record is one field, even if a custom terminator lets it hold line ends. */
    public static FieldIndex ofWholeRecords() {
        return new FieldIndex(new byte[] {'\n'}) {
            @Override
            int findDelimiter(int from, int recordEnd) {
                return recordEnd;
            }
        };
    }

    public FieldIndex(byte[] separator) {
        this.separator = separator;
        this.delimiter = separator[0];
        this.delimiters = Words.repeat(delimiter);
        this.delimiterIsControl = delimiter >= 0 && delimiter <= '\r';
    }

    /** Indexes the current chunk of a file. */
    public final void scan(RecordChunks chunks) {
        base = chunks.offset(0);
        scan(chunks.data(), chunks.from(), chunks.to(), chunks.ends());
    }

    /** Forgets the last chunk and indexes another. */
    public void scan(byte[] chunk, int from, int to, RecordEnds ends) {
        data = chunk;
        cutCount = 0;
        rows = 0;
        hasQuotes = null;

        rowStarts[0] = from;
        if (ends instanceof RecordEnds.Custom custom) {
            scanCustom(from, to, custom);
            return;
        }
        for (int at = from; at < to; at += STRETCH) {
            int length = Math.min(STRETCH, to - at);
            reserve(length + RUN);
            findRows(findSeparators(at, at + length));
        }
    }

    /** Adds the positions of a stretch's candidates to {@code cuts}, and returns where they end there. */
    private int findSeparators(int from, int to) {
        int[] positions = cuts;
        int count = cutCount;
        for (int at = from; at < to; at += BLOCK) {
            long bits = separators(at, to - at >= BLOCK ? -1L : (1L << (to - at)) - 1, count);
            int next = count;
            count += Long.bitCount(bits);
            for (; bits != 0; next += RUN) {
                for (int i = 0; i < RUN; i++) {
                    positions[next + i] = at + Long.numberOfTrailingZeros(bits);
                    bits &= bits - 1;
                }
            }
        }
        return count;
    }

    /**
     * The candidates of one block: a bit for each byte that is the delimiter or a line end, and for a few others.
     *
     * @param within the block's bytes that belong to the chunk
     * @param count how many candidates precede the block
     */
    long separators(int at, long within, int count) {
        long bits = within
                & (delimiterIsControl ? BlockMasks.controls(data, at) : BlockMasks.controlsOr(delimiters, data, at));
        return separator.length == 1 ? bits : withoutOtherCharacters(bits, at);
    }

    /** Leaves out the characters that only start as the delimiter does. */
    private long withoutOtherCharacters(long candidates, int at) {
        long kept = candidates;
        for (long left = candidates; left != 0; left &= left - 1) {
            int position = at + Long.numberOfTrailingZeros(left);
            if (data[position] == delimiter && !isDelimiter(position)) {
                kept ^= left & -left;
            }
        }
        return kept;
    }

    public final boolean isDelimiter(int at) {
        return data[at] == delimiter && Arrays.equals(data, at, at + separator.length, separator, 0, separator.length);
    }

    public final int delimiterLength() {
        return separator.length;
    }

    /** Keeps the candidates that are separators, and starts a row after each line end. */
    private void findRows(int found) {
        byte[] bytes = data;
        int[] positions = cuts;
        int wanted = delimiter == '\n' || delimiter == '\r' ? Integer.MAX_VALUE : delimiter;
        int count = cutCount;
        int row = rows;
        for (int i = count; i < found; i++) {
            int position = positions[i];
            byte next = bytes[position];
            positions[count] = position;
            if (next == wanted) {
                count++;
            } else if (next == '\r' || (next == '\n' && position >= rowStarts[row])) {
                firsts[++row] = ++count;
                rowStarts[row] = position + (next == '\r' && bytes[position + 1] == '\n' ? 2 : 1);
            }
        }
        cutCount = count;
        rows = row;
    }

    private void scanCustom(int from, int to, RecordEnds.Custom ends) {
        for (int at = from; at < to; at = rowStarts[rows]) {
            int next = ends.after(data, at, to);
            int end = next < 0 ? to : next - ends.terminator().length;
            for (int cut = findDelimiter(at, end); ; cut = findDelimiter(cut + separator.length, end)) {
                reserve(1);
                cuts[cutCount++] = cut;
                if (cut == end) {
                    break;
                }
            }
            firsts[++rows] = cutCount;
            rowStarts[rows] = next < 0 ? to : next;
        }
    }

    /** The slow way to find a delimiter. */
    int findDelimiter(int from, int recordEnd) {
        int at = from;
        while (at < recordEnd && !isDelimiter(at)) {
            at++;
        }
        return at;
    }

    private void reserve(int separators) {
        if (cuts.length - cutCount < separators) {
            cuts = Arrays.copyOf(cuts, Math.max(2 * cuts.length, cutCount + separators));
        }
        if (firsts.length - rows <= separators) {
            firsts = Arrays.copyOf(firsts, Math.max(2 * firsts.length, rows + separators + 1));
            rowStarts = Arrays.copyOf(rowStarts, firsts.length);
        }
    }

    public final int rows() {
        return rows;
    }

    /** The number of fields in all rows. */
    public final int fieldCount() {
        return cutCount;
    }

    public final int width(int row) {
        return firsts[row + 1] - firsts[row];
    }

    /** The first row from this one on that has another width, or may be blank. It is {@link #rows} if there is none. */
    public final int nextUnusual(int from, int width) {
        for (int row = from; row < rows; row++) {
            int start = rowStarts[row];
            int next = firsts[row + 1];
            if (next - firsts[row] != width || cuts[next - 1] - start < width || (width == 1 && data[start] <= ' ')) {
                return row;
            }
        }
        return rows;
    }

    /** Where a record starts in the chunk's array; for the row after the last, where the chunk ends. */
    public final int start(int row) {
        return rowStarts[row];
    }

    /** Where a record starts in the file. */
    public final long offset(int row) {
        return offsetOf(start(row));
    }

    /** The place in the file of a position in the chunk. */
    public final long offsetOf(int position) {
        return base + position;
    }

    /** A record's length without its terminator. */
    public final int length(int row) {
        return cuts[firsts[row + 1] - 1] - rowStarts[row];
    }

    public final int fieldStart(int row, int column) {
        return column == 0 ? rowStarts[row] : fieldEnd(row, column - 1) + separator.length;
    }

    public final int fieldEnd(int row, int column) {
        return cuts[firsts[row] + column];
    }

    /** A record's width without the blank fields at its end. */
    public final int filledWidth(int row) {
        int width = width(row);
        while (width > 0 && isBlank(fieldStart(row, width - 1), fieldEnd(row, width - 1))) {
            width--;
        }
        return width;
    }

    /** Whether the chunk has a double quote anywhere. */
    public final boolean hasQuotes() {
        if (hasQuotes == null) {
            hasQuotes = hasQuote(start(0), start(rows) - start(0));
        }
        return hasQuotes;
    }

    final boolean hasQuote(int start, int length) {
        return BlockMasks.hasQuote(data, start, start + length);
    }

    /** A record as messages show it. */
    public final String quote(int row) {
        return Samples.quote(data, start(row), length(row));
    }

    /** Removes the blank lines from this row on. */
    public final void dropBlankLines(int from) {
        dropRows(from, this::isBlankLine);
    }

    /** Removes the rows from this one on that pass a test. */
    public final void dropRows(int from, IntPredicate dropped) {
        int kept = from;
        int count = firsts[from];
        for (int row = from; row < rows; row++) {
            int first = firsts[row];
            int width = firsts[row + 1] - first;
            if (!dropped.test(row)) {
                System.arraycopy(cuts, first, cuts, count, width);
                rowStarts[kept] = rowStarts[row];
                firsts[kept++] = count;
                count += width;
            }
        }
        rowStarts[kept] = rowStarts[rows];
        firsts[kept] = count;
        cutCount = count;
        rows = kept;
    }

    public final boolean isBlankLine(int row) {
        return width(row) == 1 && isBlank(row);
    }

    /** Whether a record has nothing but spaces and tabs. */
    final boolean isBlank(int row) {
        return isBlank(start(row), start(row) + length(row));
    }

    final boolean isBlank(int from, int to) {
        for (int at = from; at < to; at++) {
            if (data[at] != ' ' && data[at] != '\t') {
                return false;
            }
        }
        return true;
    }

    /** One field of some rows as bytearrays: null where the row is too short or the field is empty. */
    public final BytesVector column(int column, int from, int to) {
        return column(column, from, to, new int[to - from], new int[to - from]);
    }

    /** The same, in the caller's arrays. */
    public BytesVector column(int column, int from, int to, int[] starts, int[] lengths) {
        int size = to - from;
        boolean anyEmpty = column == 0
                ? firstFields(from, size, starts, lengths)
                : laterFields(column, from, size, starts, lengths);
        return new BytesVector(Kind.BYTEARRAY, size, data, starts, lengths, anyEmpty ? empties(lengths, size) : null);
    }

    private boolean firstFields(int from, int size, int[] starts, int[] lengths) {
        int signs = 0;
        System.arraycopy(rowStarts, from, starts, 0, size);
        for (int i = 0; i < size; i++) {
            lengths[i] = cuts[firsts[from + i]] - starts[i];
            signs |= lengths[i] - 1;
        }
        return signs < 0;
    }

    private boolean laterFields(int column, int from, int size, int[] starts, int[] lengths) {
        int[] positions = cuts;
        int[] rowFirsts = firsts;
        int gap = separator.length;
        int signs = 0;
        int first = rowFirsts[from];
        for (int i = 0; i < size; i++) {
            int field = first + column;
            first = rowFirsts[from + i + 1];
            int start = 0;
            int length = 0;
            if (field < first) {
                start = positions[field - 1] + gap;
                length = positions[field] - start;
            }
            starts[i] = start;
            lengths[i] = length;
            signs |= length - 1;
        }
        return signs < 0;
    }

    private static boolean[] empties(int[] lengths, int size) {
        boolean[] empty = new boolean[size];
        for (int i = 0; i < empty.length; i++) {
            empty[i] = lengths[i] == 0;
        }
        return empty;
    }

    /** Each row's number of fields. */
    public int[] widths(int from, int to) {
        int[] widths = new int[to - from];
        for (int i = 0; i < widths.length; i++) {
            widths[i] = width(from + i);
        }
        return widths;
    }
}
