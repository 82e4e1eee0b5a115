package trotter.formats.orc.read;

import java.io.IOException;
import java.util.Arrays;
import java.util.function.LongSupplier;

/** Whole numbers in one of ORC's run-length encodings. Each run starts with a header, which gives its length. */
abstract sealed class RunDecoder implements Seekable permits RunDecoder.Version1, RunDecoderV2 {
    final ChunkStream in;

    /** The latest run, if only a part of it was wanted. */
    private long[] run = {};

    private int used;
    private int length;

    RunDecoder(ChunkStream in) {
        this.in = in;
    }

    static RunDecoder ofBytes(ChunkStream in) {
        return new Version1(in, true, false);
    }

    static RunDecoder ofIntegers(ChunkStream in, boolean version2, boolean signed) {
        return version2 ? new RunDecoderV2(in, signed) : new Version1(in, false, signed);
    }

    /** Undoes the zigzag encoding, which keeps the sign in the lowest bit. */
    static long signed(long zigzag) {
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new IllegalArgumentException("a stream is malformed");
        }
    }

    /** Reads a run's header, and returns how many values follow. */
    abstract int startRun() throws IOException;

    abstract void decodeRun(long[] target, int at, int count) throws IOException;

    /** Moves past the run without decoding it, or returns false if its header does not tell where it ends. */
    abstract boolean skipRun(int count) throws IOException;

    final long[] read(int count) throws IOException {
        long[] values = new long[Math.min(count, ChunkStream.TRUSTED_BYTES / Long.BYTES)];
        fill(values, 0);
        while (values.length < count) {
            int done = values.length;
            values = Arrays.copyOf(values, (int) Math.min(count, 2L * done));
            fill(values, done);
        }
        return values;
    }

    private void fill(long[] values, int from) throws IOException {
        for (int at = from + drain(values, from); at < values.length; ) {
            int count = startRun();
            if (count <= values.length - at) {
                decodeRun(values, at, count);
                at += count;
            } else {
                keepRun(count);
                at += drain(values, at);
            }
        }
    }

    private int drain(long[] values, int at) {
        int count = Math.min(length - used, values.length - at);
        System.arraycopy(run, used, values, at, count);
        used += count;
        return count;
    }

    private void keepRun(int count) throws IOException {
        run = run.length < count ? new long[count] : run;
        decodeRun(run, 0, count);
        used = 0;
        length = count;
    }

    final void skip(long values) throws IOException {
        long left = values;
        while (left > length - used) {
            left -= length - used;
            int count = startRun();
            if (count <= left && skipRun(count)) {
                left -= count;
                used = length;
            } else {
                keepRun(count);
            }
        }
        used += (int) left;
    }

    @Override
    public final int positions() {
        return in.positions() + 1;
    }

    @Override
    public final void seek(LongSupplier positions) throws IOException {
        in.seek(positions);
        used = length;
        long within = positions.getAsLong();
        ProtoMessage.require(within >= 0);
        skip(within);
    }

    /** Bytes, or the varints of version 0.11. A run is either a list, or one value and for varints a step. */
    static final class Version1 extends RunDecoder {
        private final boolean bytes;
        private final boolean signed;
        private boolean repeats;

        private Version1(ChunkStream in, boolean bytes, boolean signed) {
            super(in);
            this.bytes = bytes;
            this.signed = signed;
        }

        @Override
        int startRun() throws IOException {
            int header = (byte) in.next();
            repeats = header >= 0;
            return repeats ? header + 3 : -header;
        }

        @Override
        void decodeRun(long[] target, int at, int count) throws IOException {
            long step = repeats && !bytes ? (byte) in.next() : 0;
            long first = value();
            target[at] = first;
            for (int i = 1; i < count; i++) {
                target[at + i] = repeats ? first + i * step : value();
            }
        }

        @Override
        boolean skipRun(int count) {
            if (bytes) {
                in.skip(repeats ? 1 : count);
            }
            return bytes;
        }

        private long value() throws IOException {
            return bytes ? (byte) in.next() : signed ? signed(in.varint()) : in.varint();
        }
    }
}
