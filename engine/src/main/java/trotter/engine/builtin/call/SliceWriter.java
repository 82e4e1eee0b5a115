package trotter.engine.builtin.call;

import java.util.Arrays;
import trotter.engine.vector.Words;
import trotter.generator.PerCall;

/** A reusable buffer in which a function writes one row's text. */
@PerCall
public final class SliceWriter {
    private final Slice written = new Slice();
    private byte[] data = new byte[256];
    private int used;

    public SliceWriter append(Slice text) {
        return append(text.data(), text.start(), text.end());
    }

    public SliceWriter append(byte[] source, int from, int to) {
        if (to - from > data.length - used - Long.BYTES) {
            data = Arrays.copyOf(data, Math.max(2 * data.length, Math.addExact(used + Long.BYTES, to - from)));
        }
        Words.append(source, from, to - from, data, used);
        used += to - from;
        return this;
    }

    /** The text so far, which the caller may change in place, a word at a time. The next append starts afresh. */
    public Slice finish() {
        written.pointAt(data, 0, used);
        used = 0;
        return written;
    }
}
