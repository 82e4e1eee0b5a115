package trotter.formats.text;

import java.util.BitSet;
import trotter.engine.vector.BytesVector;
import trotter.language.type.Kind;

/** The fields of records that are quoted by the rules of {@link QuotedFields}. */
public final class QuotedFieldIndex extends FieldIndex {
    private final QuotedFields rules;
    private final boolean escapesFormulas;

    /** The closing quotes that are followed by more of their field. */
    private final BitSet earlyClosings = new BitSet();

    private int from;
    private boolean open;

    /** Where a quote would be the second of a doubled pair. */
    private int doubled;

    private boolean hasEscapes;

    QuotedFieldIndex(QuotedFields rules, boolean escapesFormulas) {
        super(rules.delimiter());
        this.rules = rules;
        this.escapesFormulas = escapesFormulas;
    }

    @Override
    public void scan(byte[] chunk, int from, int to, RecordEnds ends) {
        this.from = from;
        open = false;
        doubled = -1;
        hasEscapes = rules.escape() != QuotedFields.NO_ESCAPE;
        earlyClosings.clear();
        super.scan(chunk, from, to, ends);
    }

    /** Whether the chunk ends inside quotes. The record that it leaves open is not among the rows. */
    public boolean endsInQuotes() {
        return open;
    }

    /** The first quote from a position on that closes a field which then goes on, or -1. */
    public int nextEarlyClosing(int position) {
        return earlyClosings.nextSetBit(position);
    }

    @Override
    long separators(int at, long within, int count) {
        long candidates = super.separators(at, within, count);
        long before = open ? -1L : 0;
        long quotes = BlockMasks.quotes(data, at) & within;
        return candidates & ~(quotes == 0 ? before : before ^ BlockMasks.oddPrefixes(withoutData(quotes, at)));
    }

    /** Keeps the quotes of a block that open or close a field. */
    private long withoutData(long quotes, int block) {
        long kept = quotes;
        for (long left = quotes; left != 0; left &= left - 1) {
            int at = block + Long.numberOfTrailingZeros(left);
            if (open && rules.closes(data, from, at)) {
                open = false;
                doubled = at + 1;
                if (data[doubled] == '"') {
                    hasEscapes = true;
                } else if (!endsField(doubled)) {
                    earlyClosings.set(at);
                }
            } else if (!open && (at == doubled || rules.opens(data, from, at))) {
                open = true;
            } else {
                kept ^= left & -left;
            }
        }
        return kept;
    }

    private boolean endsField(int position) {
        byte first = rules.delimiter()[0];
        int at = position;
        while (data[at] == ' ' && first != ' ') {
            at++;
        }
        return data[at] == '\n' || data[at] == '\r' || (data[at] == first && (first >= 0 || isDelimiter(at)));
    }

    /** The same as {@link #values} without the spaces around them. */
    @Override
    public BytesVector column(int column, int first, int last, int[] starts, int[] lengths) {
        return values(column, first, last, true, starts, lengths);
    }

    /**
     * One field of some rows. An empty field is null unless it is quoted. Values are unquoted where they lie, so a field
     * may be picked only once.
     *
     * @param trims whether unquoted values lose the spaces around them
     */
    public BytesVector values(int column, int first, int last, boolean trims, int[] starts, int[] lengths) {
        boolean[] nulls = super.column(column, first, last, starts, lengths).nulls();
        byte[] bytes = data;
        int size = last - first;
        for (int i = 0; i < size; i++) {
            int start = starts[i];
            int end = start + lengths[i];
            // Both a space and a quote have this pattern.
            if (start < end
                    && ((bytes[start] & ~2) == ' ' || bytes[end - 1] == ' ')
                    && !unwrap(i, trims, starts, lengths)) {
                nulls = nulls == null ? new boolean[size] : nulls;
                nulls[i] = true;
            }
        }
        return new BytesVector(Kind.BYTEARRAY, size, bytes, starts, lengths, nulls);
    }

    /** Whether a value that has been picked stood in quotes. */
    public static boolean wasQuoted(BytesVector values, int row) {
        int start = values.starts()[row];
        return !values.isNull(row) && start > 0 && values.data()[start - 1] == '"';
    }

    /** Takes the spaces and quotes from a value, and returns false if it is then null. */
    private boolean unwrap(int row, boolean trims, int[] starts, int[] lengths) {
        int start = starts[row];
        int end = start + lengths[row];
        while (start < end && data[start] == ' ') {
            start++;
        }
        while (start < end && data[end - 1] == ' ') {
            end--;
        }
        boolean quoted = end - start >= 2 && data[start] == '"' && data[end - 1] == '"';
        if (quoted) {
            end = hasEscapes ? unescape(start + 1, end - 1) : end - 1;
            start += escapesFormulas && start + 1 < end && Formulas.isEscaped(data, start + 1, end) ? 2 : 1;
        }
        if (quoted || trims) {
            starts[row] = start;
            lengths[row] = end - start;
        }
        return quoted || lengths[row] > 0;
    }

    /** Returns where the value then ends. */
    private int unescape(int start, int end) {
        int escape = rules.escape();
        if (escape == QuotedFields.NO_ESCAPE && !hasQuote(start, end - start)) {
            return end;
        }
        int kept = start;
        for (int at = start; at < end; at++) {
            if (at + 1 < end && (data[at] == '"' || data[at] == escape)) {
                at += data[at + 1] == '"' || data[at + 1] == data[at] ? 1 : 0;
            }
            data[kept++] = data[at];
        }
        return kept;
    }

    /** How many of a row's fields there are up to the last that has more than spaces or a pair of quotes. */
    public int valuesWidth(int row) {
        int width = width(row);
        while (width > 0 && isEmpty(fieldStart(row, width - 1), fieldEnd(row, width - 1))) {
            width--;
        }
        return width;
    }

    private boolean isEmpty(int start, int end) {
        return isBlank(start, end) || (end - start == 2 && data[start] == '"' && data[start + 1] == '"');
    }
}
