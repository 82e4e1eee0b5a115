package trotter.formats.text;

import static trotter.formats.text.BlockMasks.BLOCK;

import trotter.engine.vector.BytesVector;

/**
 * The fields of CSV records. Every double quote opens or closes a quoted run, wherever it stands, so a byte is quoted
 * if an odd number of quotes precede it. That is worked out for a whole block at once.
 */
public final class CsvIndex extends FieldIndex {
    private final Dialect.Style style;
    private final boolean escapesFormulas;

    /** All ones while a quote is open. */
    private long open;

    /** 1 if the byte before the next block is a separator or a quote. */
    private long afterMark;

    /** 1 if that byte was a closing quote. */
    private long afterClosing;

    private long irregular;
    private int end;
    private int firstBroken;
    private int brokenCount;
    private boolean quotedCarriageReturn;

    CsvIndex(byte[] separator, Dialect.Style style, boolean escapesFormulas) {
        super(separator);
        this.escapesFormulas = escapesFormulas;
        this.style = style;
    }

    @Override
    public void scan(byte[] chunk, int from, int to, RecordEnds ends) {
        open = 0;
        afterMark = 1;
        afterClosing = 0;
        irregular = 0;
        end = to;
        brokenCount = 0;
        quotedCarriageReturn = false;
        super.scan(chunk, from, to, ends);
    }

    /** Whether the chunk, and so the file, ends inside quotes. The record that it leaves open is not among the rows. */
    public boolean endsInQuotes() {
        return open != 0;
    }

    /** Whether a quote may stand elsewhere than around a whole field, or doubled inside one. */
    public boolean hasIrregularQuotes() {
        return irregular != 0 || brokenCount > 0 || endsInQuotes();
    }

    /** Where the chunk ends. */
    public int end() {
        return end;
    }

    /** How many line ends fell inside quotes that should not hold one. */
    public int brokenCount() {
        return brokenCount;
    }

    /** Where the first of those fields starts. */
    public int firstBroken() {
        return firstBroken;
    }

    /** Whether a field has a quote before anything but blanks, as opposed to one in its middle such as an inch mark. */
    public boolean opensWithQuote(int fieldStart) {
        int at = fieldStart;
        while (data[at] == ' ') {
            at++;
        }
        return data[at] == '"';
    }

    @Override
    long separators(int at, long within, int count) {
        long candidates = super.separators(at, within, count);
        long quotes = BlockMasks.quotes(data, at) & within;
        long quoted = BlockMasks.oddPrefixes(quotes) ^ open;
        long marks = candidates | quotes;
        long closing = quotes & ~quoted;
        irregular |= (quotes & quoted & ~(marks << 1 | afterMark)) | ((closing << 1 | afterClosing) & ~marks & within);
        afterMark = marks >>> 63;
        afterClosing = closing >>> 63;
        for (long inside = candidates & quoted; inside != 0; ) {
            long bit = inside & -inside;
            int position = at + Long.numberOfTrailingZeros(bit);
            if (data[position] == '\n' || data[position] == '\r') {
                long earlier = candidates & ~quoted & (bit - 1);
                int fieldStart = earlier != 0
                        ? after(at + BLOCK - 1 - Long.numberOfLeadingZeros(earlier))
                        : count > 0 ? after(cuts[count - 1]) : 0;
                quoted ^= breaksQuote(position, fieldStart) ? -bit : 0;
            }
            inside = candidates & quoted & (-bit << 1);
        }
        open = quoted >> 63;
        return candidates & ~quoted;
    }

    private int after(int cut) {
        return cut + (isDelimiter(cut) ? delimiterLength() : 1);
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
    int findDelimiter(int start, int recordEnd) {
        boolean inside = false;
        int at = start;
        for (; at < recordEnd && (inside || !isDelimiter(at)); at++) {
            inside ^= data[at] == '"';
        }
        if (inside && brokenCount++ == 0) {
            firstBroken = start;
        }
        return at;
    }

    /** An empty field is empty text. Values are unquoted where they lie, so a field may be picked only once. */
    @Override
    public BytesVector column(int column, int first, int last, int[] starts, int[] lengths) {
        BytesVector raw = super.column(column, first, last, starts, lengths);
        for (int i = 0; i < raw.size(); i++) {
            int start = starts[i];
            int length = lengths[i];
            int wrapped = length >= 2 && data[start] == '"' && data[start + length - 1] == '"' ? 1 : 0;
            int escape =
                    wrapped == 1 && escapesFormulas && Formulas.isEscaped(data, start + 1, start + length - 1) ? 1 : 0;
            if (quotedCarriageReturn || hasQuote(start + wrapped, length - 2 * wrapped)) {
                starts[i] = start + escape;
                lengths[i] = unquote(start, start + length) - escape;
            } else {
                starts[i] = start + wrapped + escape;
                lengths[i] = length - 2 * wrapped - escape;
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
        int last = width(row) - 1;
        boolean bare = fieldStart(row, last) == fieldEnd(row, last);
        return width(row) - (bare && style == Dialect.Style.CSV ? 1 : 0);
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
