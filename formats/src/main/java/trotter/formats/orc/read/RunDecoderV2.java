package trotter.formats.orc.read;

import java.io.IOException;
import java.util.Arrays;
import trotter.engine.vector.Words;

/** The second run-length encoding of integers. The top two bits of a run's header give its form. */
final class RunDecoderV2 extends RunDecoder {
    private static final int SHORT_REPEAT = 0;
    private static final int DIRECT = 1;
    private static final int PATCHED_BASE = 2;
    private static final int DELTA = 3;

    /** The widths in bits for the codes from 24 on. A lower code is one less than its width. */
    private static final int[] WIDE = {26, 28, 30, 32, 40, 48, 56, 64};

    private final boolean signed;
    private final long[] patches = new long[32];
    private int form;

    /** The bits in each packed value of the run. */
    private int width;

    RunDecoderV2(ChunkStream in, boolean signed) {
        super(in);
        this.signed = signed;
    }

    @Override
    int startRun() throws IOException {
        int header = in.next();
        form = header >>> 6;
        if (form == SHORT_REPEAT) {
            width = ((header >>> 3) + 1) * Byte.SIZE;
            return (header & 7) + 3;
        }
        int code = header >>> 1 & 31;
        width = form == DELTA && code == 0 ? 0 : widthOf(code);
        return ((header & 1) << 8 | in.next()) + 1;
    }

    @Override
    void decodeRun(long[] target, int at, int count) throws IOException {
        switch (form) {
            case SHORT_REPEAT -> {
                long value = number(width);
                Arrays.fill(target, at, at + count, signed ? signed(value) : value);
            }
            case DIRECT -> unpack(target, at, count, width, signed);
            case PATCHED_BASE -> patched(target, at, count);
            default -> deltas(target, at, count);
        }
    }

    @Override
    boolean skipRun(int count) throws IOException {
        if (form == DELTA) {
            in.varint();
            in.varint();
            in.skip(bytes(Math.max(0, count - 2), width));
        } else if (form != PATCHED_BASE) {
            in.skip(bytes(form == DIRECT ? count : 1, width));
        }
        return form != PATCHED_BASE;
    }

    /** A value and a step, and then the sizes of any further steps, which all go in the same direction. */
    private void deltas(long[] target, int at, int count) throws IOException {
        long value = signed ? signed(in.varint()) : in.varint();
        long step = signed(in.varint());
        if (width == 0) {
            for (int i = 0; i < count; i++) {
                target[at + i] = value + i * step;
            }
            return;
        }
        require(count >= 2);
        target[at] = value;
        value += step;
        target[at + 1] = value;
        unpack(target, at + 2, count - 2, width, false);
        for (int i = at + 2; i < at + count; i++) {
            value += step < 0 ? -target[i] : target[i];
            target[i] = value;
        }
    }

    /** A base, each value's low bits above that, and the high bits of the few that have any, each after a gap. */
    private void patched(long[] target, int at, int count) throws IOException {
        int third = in.next();
        int fourth = in.next();
        int baseWidth = ((third >>> 5) + 1) * Byte.SIZE;
        int patchWidth = widthOf(third & 31);
        int entryWidth = patchWidth + (fourth >>> 5) + 1;
        require(entryWidth <= Long.SIZE);
        int code = 0;
        while (widthOf(code) < entryWidth) {
            code++;
        }
        long stored = number(baseWidth);
        long sign = 1L << (baseWidth - 1);
        long base = (stored & sign) == 0 ? stored : -(stored & ~sign);
        unpack(target, at, count, width, false);
        unpack(patches, 0, fourth & 31, widthOf(code), false);
        long place = 0;
        for (int i = 0; i < (fourth & 31); i++) {
            place += patches[i] >>> patchWidth;
            require(place < count);
            target[at + (int) place] |= (patches[i] & ~(-1L << patchWidth)) << width;
        }
        for (int i = at; i < at + count; i++) {
            target[i] += base;
        }
    }

    private long number(int bits) throws IOException {
        int from = in.take(bits / Byte.SIZE);
        return Long.reverseBytes(Words.read(in.taken(), from)) >>> -bits;
    }

    /** The highest bit comes first. Only whole bytes are wider than 32 bits, so each value lies within one word. */
    private void unpack(long[] target, int at, int count, int bits, boolean zigzag) throws IOException {
        int from = in.take(bytes(count, bits));
        byte[] data = in.taken();
        for (int i = 0, bit = 0; i < count; i++, bit += bits) {
            long value = Long.reverseBytes(Words.read(data, from + (bit >>> 3))) << (bit & 7) >>> -bits;
            target[at + i] = zigzag ? signed(value) : value;
        }
    }

    private static int bytes(int count, int bits) {
        return (count * bits + 7) >>> 3;
    }

    private static int widthOf(int code) {
        return code < 24 ? code + 1 : WIDE[code - 24];
    }
}
