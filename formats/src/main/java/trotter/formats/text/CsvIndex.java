package trotter.formats.text;

import trotter.engine.vector.BytesVector;
import trotter.engine.vector.Words;

/**
 * The fields of CSV records. Every double quote opens or closes a quoted run, wherever it stands, so a byte is quoted
 * if an odd number of quotes precede it. That is worked out for a whole block at once.
 */
final class CsvIndex extends FieldIndex {
    private static final long QUOTES = 0x2222222222222222L;

    private final Dialect.Style style;

    /** All ones while a quote is open. */
    private long open;

    private int firstBroken;
    private int brokenCount;
    private boolean quotedCarriageReturn;

    CsvIndex(byte delimiter, Dialect.Style style) {
        super(delimiter);
        this.style = style;
    }

    @Override
    public void scan(byte[] chunk, int from, int to, RecordEnds ends) {

        open = 0;
        brokenCount = 0;
        quotedCarriageReturn = false;
        super.scan(chunk, from, to, ends);
    }

    /** Whether the chunk, and so the file, ends inside quotes. The record that it leaves open is not among the rows. */
    boolean endsInQuotes() {
        return open != 0;
    }

    /** How many line ends fell inside quotes that should not hold one. */
    int brokenCount() {
        return brokenCount;
    }

    /** Where the first of those fields starts. */
    int firstBroken() {
        return firstBroken;
    }

    /** Whether a field has a quote before anything but blanks, as opposed to one in its middle such as an inch mark. */
    boolean opensWithQuote(int fieldStart) {
        int at = fieldStart;
        while (data[at] == ' ') {
            at++;
        }
        return data[at] == '"';
    }

    @Override
    long separators(int at, long within, int count) {
        long candidates = super.separators(at, within, count);
        long quoted = quotedBits(data, at, within) ^ open;
        for (long inside = candidates & quoted; inside != 0; ) {
            long bit = inside & -inside;
            int position = at + Long.numberOfTrailingZeros(bit);
            if (data[position] == '\n' || data[position] == '\r') {
                long earlier = candidates & ~quoted & (bit - 1);
                int fieldStart = earlier != 0
                        ? at + BLOCK - Long.numberOfLeadingZeros(earlier)
                        : count > 0 ? cuts[count - 1] + 1 : 0;
                quoted ^= breaksQuote(position, fieldStart) ? -bit : 0;
            }
            inside = candidates & quoted & (-bit << 1);
        }
        open = quoted >> 63;
        return candidates & ~quoted;
    }

    /** A bit for each byte of a block that has an odd number of the block's quotes up to it. */
    private static long quotedBits(byte[] bytes, int at, long within) {
        long bits = 0;
        for (int i = 0; i < BLOCK; i += Long.BYTES) {
            bits |= gather(Words.matches(Words.read(bytes, at + i), QUOTES)) << i;
        }
        bits &= within;
        for (int shift = 1; shift < BLOCK; shift *= 2) {
            bits ^= bits << shift;
        }
        return bits;
    }

    /** Whether a line end inside quotes ends the record all the same. */
    private boolean breaksQuote(int position, int afterCut) {
        boolean multiline = style == Dialect.Style.EXCEL_MULTILINE;
        int fieldStart = Math.max(afterCut, start(rows));
        quotedCarriageReturn |= multiline && data[position] == '\r';
        if (!(multiline && opensWithQuote(fieldStart)) && brokenCount++ == 0) {
            firstBroken = fieldStart;
        }
        return !multiline;
    }

    @Override
    int fieldEnd(int start, int recordEnd) {
        boolean inside = false;
        int at = start;
        for (; at < recordEnd && (inside || data[at] != delimiter); at++) {
            inside ^= data[at] == '"';
        }
        return at;
    }

    /** An empty field is empty text. Values are unquoted where they lie, so a field may be picked only once. */
    @Override
    BytesVector column(int column, int first, int last, int[] starts, int[] lengths) {
        BytesVector raw = super.column(column, first, last, starts, lengths);
        for (int i = 0; i < raw.size(); i++) {
            int start = starts[i];
            int length = lengths[i];
            int wrapped = length >= 2 && data[start] == '"' && data[start + length - 1] == '"' ? 1 : 0;
            if (quotedCarriageReturn || hasQuote(start + wrapped, length - 2 * wrapped)) {
                lengths[i] = unquote(start, start + length);
            } else {
                starts[i] = start + wrapped;
                lengths[i] = length - 2 * wrapped;
            }
        }
        boolean[] nulls = raw.nulls();
        for (int i = 0; nulls != null && i < nulls.length; i++) {
            nulls[i] = nulls[i] && column >= givenWidth(first + i);
        }
        return raw;
    }

    @Override
    public int[] widths(int first, int last) {
        int[] widths = new int[last - first];
        for (int i = 0; i < widths.length; i++) {
            widths[i] = givenWidth(first + i);
        }
        return widths;
    }

    /** CSVLoader leaves out a last field that is bare and empty. */
    private int givenWidth(int row) {
        int last = firsts[row + 1] - 1;
        boolean bare = cuts[last] == (width(row) == 1 ? start(row) : cuts[last - 1] + 1);
        return width(row) - (bare && style == Dialect.Style.CSV ? 1 : 0);
    }

    private boolean hasQuote(int start, int length) {
        long found = 0;
        for (int i = 0; i < length; i += Long.BYTES) {
            found |= Words.matches(Words.readUpTo(data, start + i, length - i), QUOTES);
        }
        return found != 0;
    }

    /** As in Apache Pig, a quote that reopens a field is kept, and CSVExcelStorage reads {@code a""b} as {@code a"b}. */
    private int unquote(int start, int end) {
        int kept = start;
        boolean inside = false;
        boolean opened = false;
        for (int at = start; at < end; at++) {
            byte next = data[at];
            byte after = at + 1 < end ? data[at + 1] : 0;
            if (next == '\r' && quotedCarriageReturn) {
                data[kept++] = '\n';
                at += after == '\n' ? 1 : 0;
            } else if (next != '"') {
                data[kept++] = next;
            } else if (after == '"' && (inside || (style != Dialect.Style.CSV && at > start))) {
                data[kept++] = data[at++];
            } else {
                if (opened && !inside) {
                    data[kept++] = next;
                }
                inside = !inside;
                opened = true;
            }
        }
        return kept - start;
    }
}
