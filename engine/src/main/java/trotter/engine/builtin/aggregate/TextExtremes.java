package trotter.engine.builtin.aggregate;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.function.SlicedAccumulator;
import trotter.engine.vector.BytesBuilder;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;

/** MIN and MAX of chararrays, which go by UTF-16 unit where ORDER goes by code point. */
final class TextExtremes extends Extremes implements SlicedAccumulator {
    private static final int BYTES_PER_GROUP = 24;

    private byte[] @Nullable [] best = new byte[0][];
    private long held;

    TextExtremes(CallSite site, boolean greatest) {
        super(site, greatest);
    }

    @Override
    public void merge(Vector vector, int[] groups, int groupCount) {
        best = StateArrays.atLeast(best, groupCount);
        BytesVector text = site.text(vector, Kind.CHARARRAY);
        byte[] copy = {};
        int copiedFrom = -1;
        for (int row = 0; row < text.size(); row++) {
            byte[] current = best[groups[row]];
            int from = text.starts()[row];
            int to = from + text.lengths()[row];
            if (!text.isNull(row) && (current == null || wins(compare(text.data(), from, to, current)))) {
                // Rows that share their bytes share the copy too.
                copy = from == copiedFrom && to - from == copy.length
                        ? copy
                        : Arrays.copyOfRange(text.data(), from, to);
                copiedFrom = from;
                best[groups[row]] = copy;
                held += to - from - (current == null ? 0 : current.length);
            }
        }
    }

    @Override
    public void combine(int from, int into) {
        byte[] text = best[from];
        byte[] current = best[into];
        if (text != null && (current == null || wins(compare(text, 0, text.length, current)))) {
            best[into] = text;
        }
    }

    @Override
    public Vector states(int[] groups, long mostBytes) {
        return results(groups, mostBytes);
    }

    /** In a window many rows in turn have the same text, and then share its bytes. */
    @Override
    public Vector results(int[] groups, long mostBytes) {
        BytesBuilder entries = new BytesBuilder(Kind.CHARARRAY, groups.length);
        int[] ids = new int[groups.length];
        byte[] previous = null;
        boolean repeats = false;
        int count = 0;
        long bytes = 0;
        for (int id = -1; count < groups.length && bytes <= mostBytes; count++) {
            byte[] text = take(groups[count]);
            if (text == null) {
                entries.addNull();
                id++;
            } else if (text == previous) {
                repeats = true;
            } else {
                entries.add(text, 0, text.length);
                id++;
            }
            ids[count] = id;
            bytes += text == null ? 0 : text.length;
            previous = text;
        }
        return repeats ? entries.build().gather(ids, count) : entries.build();
    }

    private byte @Nullable [] take(int group) {
        if (group >= best.length) {
            return null;
        }
        byte[] text = best[group];
        best[group] = null;
        return text;
    }

    @Override
    public long bytes() {
        return held + (long) BYTES_PER_GROUP * best.length;
    }

    private static int compare(byte[] data, int from, int to, byte[] other) {
        int at = Arrays.mismatch(data, from, to, other, 0, other.length);
        return at < 0 || at == to - from || at == other.length
                ? to - from - other.length
                : rank(data[from + at]) - rank(other[at]);
    }

    /** Ranks a byte in UTF-16 order, in which U+E000 to U+FFFF come after the characters that need surrogate pairs. */
    private static int rank(byte value) {
        int unsigned = value & 0xFF;
        return unsigned == 0xEE || unsigned == 0xEF ? unsigned + 0x100 : unsigned;
    }
}
