package trotter.engine.builtin.aggregate;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.vector.BytesBuilder;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;

/** MIN and MAX of chararrays, which go by UTF-16 unit where ORDER goes by code point. */
final class TextExtremes extends Extremes {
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
        for (int row = 0; row < text.size(); row++) {
            byte[] current = best[groups[row]];
            int from = text.starts()[row];
            int to = from + text.lengths()[row];
            if (!text.isNull(row) && (current == null || wins(compare(text.data(), from, to, current)))) {
                best[groups[row]] = Arrays.copyOfRange(text.data(), from, to);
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
    public Vector results(int groupCount) {
        best = StateArrays.atLeast(best, groupCount);
        BytesBuilder results = new BytesBuilder(Kind.CHARARRAY, groupCount);
        for (int group = 0; group < groupCount; group++) {
            byte[] text = best[group];
            if (text == null) {
                results.addNull();
            } else {
                results.add(text, 0, text.length);
            }
        }
        return results.build();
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
