package trotter.engine.text;

import java.util.Arrays;
import org.joda.time.DateTimeZone;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.Vector;
import trotter.language.type.Type;

/**
 * Parses tuples, bags and maps from text. There is one {@link NestedCollector} for each part of the declared type, so
 * recursion is as deep as the type, however deep the text is. Collectors record where simple values lie, and those are
 * then cast as whole columns.
 */
final class NestedText {

    private static final boolean[] PUNCTUATION = new boolean[256];

    static {
        for (char mark : "()[]{},".toCharArray()) {
            PUNCTUATION[mark] = true;
        }
    }

    final byte[] data;
    private final DateTimeZone zone;
    private final Losses losses;

    /** The stack of closing brackets that {@link #findBalanced} still expects. */
    private byte[] owed = new byte[16];

    private int row;
    private int end;

    /** Whether an item of the current row has been left out. */
    private boolean skipped;

    private NestedText(byte[] data, DateTimeZone zone, Losses losses) {
        this.losses = losses;
        this.data = data;
        this.zone = zone;
    }

    static Vector read(BytesVector text, Type type, DateTimeZone zone, Losses losses) {
        return new NestedText(text.data(), zone, losses).read(text, type);
    }

    private Vector read(BytesVector text, Type type) {
        NestedCollector values = NestedCollector.of(this, type);
        for (row = 0; row < text.size(); row++) {
            int start = text.starts()[row];
            end = start + text.lengths()[row];
            skipped = false;
            int after = values.parse(start);
            if (after == NestedCollector.FAILED) {
                values.truncate(row);
                values.addNull();
                if (end > start) {
                    losses.add(Loss.UNREADABLE, row);
                }
            } else if (skipped || holdsItem(after, end)) {
                losses.add(Loss.ITEMS, row);
            }
        }
        return values.build();
    }

    int row() {
        return row;
    }

    /** Where the current row's text ends. */
    int end() {
        return end;
    }

    /** Casts simple values that were found in the text. Each lies in the row that {@code owners} gives for it. */
    Vector cast(BytesVector values, Type type, int[] owners) {
        Losses inner = new Losses();
        Vector cast = TextValues.read(values, type, zone, inner);
        if (!inner.isEmpty()) {
            for (Loss loss : Loss.values()) {
                inner.rows(loss).stream().forEach(value -> losses.add(loss, owners[value]));
            }
        }
        return cast;
    }

    /** Like {@link #find}, and records a loss if the skipped text holds an item. */
    int skipTo(int from, char wanted, char other) {
        int at = find(from, wanted, other);
        skipped |= holdsItem(from, at);
        return at;
    }

    void noteSkipped() {
        skipped = true;
    }

    /** Whether a range holds anything but spaces, commas and quotes, which may be skipped without loss. */
    private boolean holdsItem(int from, int to) {
        for (int at = from; at < to; at++) {
            if ((data[at] & 0xFF) > ' ' && data[at] != ',' && data[at] != '"') {
                return true;
            }
        }
        return false;
    }

    /** The first of two characters in the rest of the row. */
    int find(int from, char wanted, char other) {
        for (int at = from; at < end; at++) {
            if (data[at] == wanted || data[at] == other) {
                return at;
            }
        }
        return NestedCollector.FAILED;
    }

    /** The first comma or {@code closer} outside brackets. Brackets that do not pair up fail. */
    int findBalanced(int from, char closer) {
        int depth = 0;
        for (int at = from; at < end; at++) {
            byte next = data[at];
            if (!PUNCTUATION[next & 0xFF]) {
                continue;
            }
            if (depth == 0 && (next == ',' || next == closer)) {
                return at;
            } else if (next == '(' || next == '[' || next == '{') {
                owed = depth == owed.length ? Arrays.copyOf(owed, 2 * depth) : owed;
                owed[depth++] = (byte) (next == '(' ? ')' : next == '[' ? ']' : '}');
            } else if ((next == ')' || next == ']' || next == '}') && (depth == 0 || owed[--depth] != next)) {
                return NestedCollector.FAILED;
            }
        }
        return NestedCollector.FAILED;
    }
}
