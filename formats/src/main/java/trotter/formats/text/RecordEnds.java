package trotter.formats.text;

import java.util.Arrays;
import trotter.engine.vector.Words;

/** Finds where records end. Each search gives the position after a terminator, or -1, and {@code from} starts a record. */
public sealed interface RecordEnds permits RecordEnds.LineEnds, RecordEnds.Custom, QuotedFields {
    RecordEnds LINES = new LineEnds(false);

    /** Lines that go on while a double quote is open. */
    RecordEnds QUOTED_LINES = new LineEnds(true);

    /** The first end that lies after {@code at}. */
    int next(byte[] data, int from, int at, int limit);

    int last(byte[] data, int from, int limit);

    /** How many bytes before a position tell whether a record starts there. */
    int lookBehind();

    /** Whether a line end may be part of a record. */
    boolean isQuoted();

    /** Whether a quote is open after some whole lines, given whether one is before them. */
    boolean endsInQuotes(byte[] data, int from, int to, boolean open);

    /** LF, CRLF or a lone CR. A CR in the last place ends nothing yet, as an LF may follow. */
    public record LineEnds(boolean quoted) implements RecordEnds {

        @Override
        public int next(byte[] data, int from, int at, int limit) {
            boolean inside = quoted && oddQuotes(data, from, at);
            for (int i = at; i < limit; i++) {
                inside ^= quoted && data[i] == '"';
                if (!inside && endsAt(data, i, limit)) {
                    return i + 1;
                }
            }
            return -1;
        }

        @Override
        public int last(byte[] data, int from, int limit) {
            boolean inside = quoted && oddQuotes(data, from, limit);
            for (int i = limit - 1; i >= from; i--) {
                inside ^= quoted && data[i] == '"';
                if (!inside && endsAt(data, i, limit)) {
                    return i + 1;
                }
            }
            return -1;
        }

        @Override
        public int lookBehind() {
            return 1;
        }

        @Override
        public boolean isQuoted() {
            return quoted;
        }

        @Override
        public boolean endsInQuotes(byte[] data, int from, int to, boolean open) {
            return quoted && open != oddQuotes(data, from, to);
        }

        private static boolean endsAt(byte[] data, int at, int limit) {
            return data[at] == '\n' || (data[at] == '\r' && at + 1 < limit && data[at + 1] != '\n');
        }

        public static boolean oddQuotes(byte[] data, int from, int to) {
            long parity = 0;
            int at = from;
            for (; at <= to - Long.BYTES; at += Long.BYTES) {
                parity ^= Words.matches(Words.read(data, at), BlockMasks.QUOTES);
            }
            parity ^= Words.matches(Words.readUpTo(data, at, to - at), BlockMasks.QUOTES);
            return (Long.bitCount(parity) & 1) == 1;
        }
    }

    /** The text of {@code textinputformat.record.delimiter}. */
    record Custom(byte[] terminator) implements RecordEnds {
        @Override
        public int next(byte[] data, int from, int at, int limit) {
            int end = after(data, from, limit);
            while (end >= 0 && end <= at) {
                end = after(data, end, limit);
            }
            return end;
        }

        @Override
        public int last(byte[] data, int from, int limit) {
            int last = -1;
            for (int end = after(data, from, limit); end >= 0; end = after(data, end, limit)) {
                last = end;
            }
            return last;
        }

        @Override
        public int lookBehind() {
            return terminator.length;
        }

        @Override
        public boolean isQuoted() {
            return false;
        }

        @Override
        public boolean endsInQuotes(byte[] data, int from, int to, boolean open) {
            return false;
        }

        /** Whether two matches can overlap, as in {@code |||}, so that only a reader from the start can tell. */
        boolean overlapsItself() {
            for (int shift = 1; shift < terminator.length; shift++) {
                if (Arrays.equals(terminator, shift, terminator.length, terminator, 0, terminator.length - shift)) {
                    return true;
                }
            }
            return false;
        }

        int after(byte[] data, int from, int limit) {
            for (int at = from; at <= limit - terminator.length; at++) {
                if (data[at] == terminator[0]
                        && Arrays.equals(data, at, at + terminator.length, terminator, 0, terminator.length)) {
                    return at + terminator.length;
                }
            }
            return -1;
        }
    }
}
