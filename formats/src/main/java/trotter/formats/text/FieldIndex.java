package trotter.formats.text;

import java.util.Arrays;
import trotter.engine.text.Utf8;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.Words;
import trotter.language.type.Kind;

/**
 * Where the fields of a chunk's records lie. One pass notes every separator, with no branch that depends on a field's
 * length. A column is then picked out only if it is needed.
 */
public class FieldIndex {
    static final int DELIMITER = 0;
    static final int LINE_END = 1;
    static final int CARRIAGE_RETURN = 2;
    static final int DATA = 3;

    /** The bytes whose separators make one long of bits. */
    static final int BLOCK = 64;

    /** The bytes of one call: it returns often enough to be compiled early, and checks for room once. */
    private static final int STRETCH = 2048;

    private static final long ONES = 0x0101010101010101L;
    private static final long PAST_CARRIAGE_RETURN = 0x0E0E0E0E0E0E0E0EL;

    final byte delimiter;
    final long delimiters;
    final byte[] roles = new byte[256];
    byte[] data = new byte[0];

    /** The position at which each field ends. */
    int[] cuts = new int[0];

    int cutCount;

    /** Each row's first field in {@code cuts}, and one more entry for the end. */
    int[] firsts = new int[1];

    int[] rowStarts = new int[1];
    int rows;
    boolean sawCrLf;

    /** An index in which each record is one field, even if a custom terminator lets it hold line ends. */
    public static FieldIndex ofWholeRecords() {
        return new FieldIndex((byte) '\n') {
            @Override
            int fieldEnd(int from, int recordEnd) {
                return recordEnd;
            }
        };
    }

    public FieldIndex(byte delimiter) {
        this.delimiter = delimiter;
        this.delimiters = Words.repeat(delimiter);
        Arrays.fill(roles, (byte) DATA);
        roles[delimiter & 0xFF] = DELIMITER;
        roles['\n'] = LINE_END;
        roles['\r'] = CARRIAGE_RETURN;
    }

    /** Forgets the last chunk and indexes another. */
    public void scan(byte[] chunk, int from, int to, RecordEnds ends) {
        data = chunk;
        cutCount = 0;
        rows = 0;
        sawCrLf = false;
        if (ends instanceof RecordEnds.Custom custom) {
            scanCustom(from, to, custom);
            return;
        }
        for (int at = from; at < to; at += STRETCH) {
            int length = Math.min(STRETCH, to - at);
            reserve(length);
            scanStretch(at, at + length);
        }
        findRowStarts(from);
    }

    void scanStretch(int from, int to) {
        byte[] bytes = data;
        byte[] roleOf = roles;
        int[] positions = cuts;
        int[] rowFirsts = firsts;
        int count = cutCount;
        int row = rows;
        for (int at = from; at < to; at += BLOCK) {
            for (long bits = candidates(bytes, at, delimiters) & below(to - at); bits != 0; bits &= bits - 1) {
                int position = at + Long.numberOfTrailingZeros(bits);
                int role = roleOf[bytes[position] & 0xFF];
                if (role > LINE_END) {
                    if (!endsLine(role, position)) {
                        continue;
                    }
                    role = LINE_END;
                }
                positions[count++] = position;
                rowFirsts[row + 1] = count;
                row += role;
            }
        }
        cutCount = count;
        rows = row;
    }

    /** A bit for each byte of a block that is the delimiter or a line end, and for a few others. */
    static long candidates(byte[] bytes, int at, long delimiters) {
        long bits = 0;
        for (int i = 0; i < BLOCK; i += Long.BYTES) {
            long word = Words.read(bytes, at + i);
            long difference = word ^ delimiters;
            long low = ((difference - ONES) & ~difference) | ((word - PAST_CARRIAGE_RETURN) & ~word);
            bits |= gather(low & Utf8.HIGH_BITS) << i;
        }
        return bits;
    }

    /** The high bits of a word's bytes as one byte. */
    static long gather(long highBits) {
        return (highBits * 0x0002040810204081L) >>> 56;
    }

    static long below(int count) {
        return count >= BLOCK ? -1L : (1L << count) - 1;
    }

    /** Whether a rare candidate ends a line. The CR of a CRLF leaves that to its LF. */
    final boolean endsLine(int role, int position) {
        if (role == DATA) {
            return false;
        }
        boolean paired = data[position + 1] == '\n';
        sawCrLf |= paired;
        return !paired;
    }

    private void findRowStarts(int from) {
        rowStarts[0] = from;
        for (int row = 1; row <= rows; row++) {
            rowStarts[row] = cuts[firsts[row] - 1] + 1;
        }
        for (int row = 0; sawCrLf && row < rows; row++) {
            int end = rowStarts[row + 1] - 1;
            if (end > rowStarts[row] && data[end - 1] == '\r') {
                cuts[firsts[row + 1] - 1]--;
            }
        }
    }

    private void scanCustom(int from, int to, RecordEnds.Custom ends) {
        rowStarts[0] = from;
        for (int at = from; at < to; at = rowStarts[rows]) {
            int next = ends.after(data, at, to);
            int end = next < 0 ? to : next - ends.terminator().length;
            for (int cut = fieldEnd(at, end); ; cut = fieldEnd(cut + 1, end)) {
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
    int fieldEnd(int from, int recordEnd) {
        int at = from;
        while (at < recordEnd && data[at] != delimiter) {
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

    public final int width(int row) {
        return firsts[row + 1] - firsts[row];
    }

    /** Where a record starts in the chunk's array; for the row after the last, where the chunk ends. */
    public final int start(int row) {
        return rowStarts[row];
    }

    /** A record's length without its terminator. */
    public final int length(int row) {
        return cuts[firsts[row + 1] - 1] - rowStarts[row];
    }

    /** One field of some rows as bytearrays: null where the row is too short or the field is empty. */
    public BytesVector column(int column, int from, int to) {
        int size = to - from;
        int[] starts = new int[size];
        int[] lengths = new int[size];
        boolean anyEmpty =
                column == 0 ? firstFields(from, starts, lengths) : laterFields(column, from, starts, lengths);
        return new BytesVector(Kind.BYTEARRAY, size, data, starts, lengths, anyEmpty ? empties(lengths) : null);
    }

    private boolean firstFields(int from, int[] starts, int[] lengths) {
        int signs = 0;
        System.arraycopy(rowStarts, from, starts, 0, starts.length);
        for (int i = 0; i < starts.length; i++) {
            lengths[i] = cuts[firsts[from + i]] - starts[i];
            signs |= lengths[i] - 1;
        }
        return signs < 0;
    }

    private boolean laterFields(int column, int from, int[] starts, int[] lengths) {
        int[] positions = cuts;
        int[] rowFirsts = firsts;
        int signs = 0;
        for (int i = 0; i < starts.length; i++) {
            int field = rowFirsts[from + i] + column;
            int length = 0;
            if (field < rowFirsts[from + i + 1]) {
                int start = positions[field - 1] + 1;
                length = positions[field] - start;
                starts[i] = start;
                lengths[i] = length;
            }
            signs |= length - 1;
        }
        return signs < 0;
    }

    private static boolean[] empties(int[] lengths) {
        boolean[] empty = new boolean[lengths.length];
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
