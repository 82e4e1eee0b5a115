package trotter.formats.text;

import java.util.Arrays;

/**
 * Records as RFC 4180 has them, whose quoted fields may hold line ends. Only a quote at the start of a field opens
 * one, so an inch mark is data. Spaces may stand around the quotes.
 *
 * @param escape the byte that makes the next quote in a quoted field data, or {@link #NO_ESCAPE}
 */
@SuppressWarnings("ArrayRecordComponent")
public record QuotedFields(byte[] delimiter, int escape) implements RecordEnds {
    /** No byte has this value. */
    public static final int NO_ESCAPE = 256;

    private static final int LONGEST_STRETCH = 1024;

    @Override
    public int next(byte[] data, int from, int at, int limit) {
        boolean open = false;
        int start = from;
        for (int end = LINES.next(data, from, at, limit); end >= 0; end = LINES.next(data, end, end, limit)) {
            open = endsInQuotes(data, start, end, open);
            if (!open) {
                return end;
            }
            start = end;
        }
        return -1;
    }

    @Override
    public int last(byte[] data, int from, int limit) {
        int end = LINES.last(data, from, limit);
        for (int quote; end >= 0 && (quote = openQuote(data, from, end, false)) >= 0; ) {
            end = LINES.last(data, from, quote + 1);
        }
        return end;
    }

    @Override
    public int lookBehind() {
        return 1;
    }

    @Override
    public boolean isQuoted() {
        return true;
    }

    @Override
    public boolean endsInQuotes(byte[] data, int from, int to, boolean open) {
        return openQuote(data, from, to, open) >= 0;
    }

    /** Where the field opens that some whole lines leave open, or -1. It reads back only to the last sure sign. */
    private int openQuote(byte[] data, int from, int to, boolean open) {
        int last = lastQuote(data, from, to);
        int start = last + 1;
        int sure = last;
        while (sure >= 0 && !leavesClosed(data, from, sure)) {
            start = sure;
            sure = lastQuote(data, from, sure);
        }
        boolean inside = open && sure < 0;
        int opening = from;
        int doubled = -1;
        for (int at = start; at <= last; at++) {
            if (data[at] == '"' && (inside ? closes(data, from, at) : at == doubled || opens(data, from, at))) {
                opening = inside || at == doubled ? opening : at;
                doubled = at + 1;
                inside = !inside;
            }
        }
        return inside ? opening : -1;
    }

    /** A single quote after ordinary text either closes a field or is data. Either way, no field is open after it. */
    private boolean leavesClosed(byte[] data, int from, int at) {
        return !opens(data, from, at) && data[at - 1] != '"' && data[at - 1] != escape && data[at + 1] != '"';
    }

    private static int lastQuote(byte[] data, int from, int to) {
        int at = to;
        // Each stretch is longer, since a file has either many quotes or hardly any.
        for (int stretch = Long.BYTES;
                at - stretch >= from && !BlockMasks.hasQuote(data, at - stretch, at);
                stretch = Math.min(2 * stretch, LONGEST_STRETCH)) {
            at -= stretch;
        }
        while (at > from && data[at - 1] != '"') {
            at--;
        }
        return at > from ? at - 1 : -1;
    }

    /** Whether a quote outside any quoted field starts one. */
    boolean opens(byte[] data, int from, int at) {
        int start = at;
        while (start > from && data[start - 1] == ' ' && delimiter[0] != ' ') {
            start--;
        }
        if (start == from || data[start - 1] == '\n' || data[start - 1] == '\r') {
            return true;
        }
        int length = delimiter.length;
        return length == 1
                ? data[start - 1] == delimiter[0]
                : start - length >= from && Arrays.equals(data, start - length, start, delimiter, 0, length);
    }

    /** Whether a quote inside a quoted field ends it. The second of a doubled pair then opens it again. */
    boolean closes(byte[] data, int from, int at) {
        int start = at;
        while (start > from && data[start - 1] == escape) {
            start--;
        }
        return (at - start) % 2 == 0;
    }
}
