package trotter.formats.text;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;

/**
 * Cuts a stream into chunks of whole records. Each lies in a fresh array that vectors may keep, with room after it to
 * read whole words. A last line is given the line end that it lacks.
 */
public final class RecordChunks implements Closeable {
    /** Small enough for the second-level cache, and for the garbage collector to treat as an ordinary object. */
    static final int CHUNK_BYTES = 1 << 18;

    /** Read past the end of a range, in the hope that its last record ends there. */
    private static final int OVERSHOOT = 1 << 13;

    private static final int SLACK = 80;

    private final InputStream in;
    private final RecordEnds ends;
    private final long end;
    private final int recordLimit;
    private final long expectedBytes;

    private byte[] data = new byte[0];
    private long base;
    private int from;
    private int to;
    private int filled;
    private boolean started;
    private boolean exhausted;
    private boolean addedLineEnd;
    private boolean done;
    private boolean prompt;

    /** A record is longer than the limit. */
    public static final class TooLong extends IOException {
        private static final long serialVersionUID = 1;

        private final long offset;

        public TooLong(long offset) {
            super("a record is longer than " + Setting.RECORD_BYTES.key());
            this.offset = offset;
        }

        public long offset() {
            return offset;
        }
    }

    /** All the records of a stream. */
    public RecordChunks(InputStream in, RecordEnds ends, int recordLimit) {
        this(in, ends, recordLimit, 0, Long.MAX_VALUE, CHUNK_BYTES);
    }

    /**
     * The records that start in a range.
     *
     * @param in stands at {@link #readFrom} of the range's start
     * @param expectedBytes spares a small file a large array
     */
    RecordChunks(InputStream in, RecordEnds ends, int recordLimit, long start, long end, long expectedBytes) {
        this.in = in;
        this.ends = ends;
        this.recordLimit = recordLimit;
        this.end = end;
        this.expectedBytes = expectedBytes;
        this.base = readFrom(start, ends);
        this.to = (int) (start - base);
    }

    /** The lines of a command's output. Those that have come are given at once, as the next may be a long time coming. */
    public static RecordChunks ofPipe(InputStream in, Settings settings) {
        RecordChunks chunks = new RecordChunks(in, RecordEnds.LINES, TextFile.recordLimit(settings));
        chunks.prompt = true;
        return chunks;
    }

    static long readFrom(long start, RecordEnds ends) {
        return Math.max(0, start - ends.lookBehind());
    }

    RecordEnds ends() {
        return ends;
    }

    public byte[] data() {
        return data;
    }

    public int from() {
        return from;
    }

    public int to() {
        return to;
    }

    /** Where the bytes that have been read end, which may be past the chunk. */
    int filled() {
        return filled;
    }

    /** The place in the stream of a position in {@link #data}. */
    public long offset(int position) {
        return base + position;
    }

    /** Whether a record that ends here is the last of a stream that has no line end after it. */
    public boolean lacksLineEnd(int position) {
        return addedLineEnd && ends.next(data, position, position, filled) == filled;
    }

    /** Whether no record of the stream follows this chunk. */
    boolean isLast() {
        return exhausted && to == filled;
    }

    /** Where the records that start this chunk end, going past the range if it is short. */
    int sampleEnd() {
        int limit = Math.min(filled, from + OVERSHOOT);
        int last = exhausted && limit == filled ? filled : ends.last(data, from, limit);
        return last >= 0 ? last : Math.max(ends.next(data, from, from, filled), from);
    }

    /** Moves to the next chunk, which has at least one record, or returns false. */
    public boolean next() throws IOException {
        if (started) {
            from = to;
            read(wanted());
        } else {
            start();
        }
        while (!done && !(exhausted && from == filled)) {
            long lastByte = end - 1 - base;
            to = lastByte < filled ? ends.next(data, from, (int) Math.max(from, lastByte), filled) : -1;
            done = to >= 0 || exhausted;
            if (to < 0) {
                to = exhausted ? filled : ends.last(data, from, filled);
            }
            if (to >= 0) {
                return true;
            }
            int held = filled - from;
            if (held - ends.lookBehind() > recordLimit) {
                throw new TooLong(offset(from));
            }
            read(held < recordLimit / 4 ? Math.max(held, OVERSHOOT) : recordLimit - held + OVERSHOOT);
        }
        return false;
    }

    private void start() throws IOException {
        started = true;
        int skipped = to;
        read((int) Math.min(wanted(), Math.max(expectedBytes, 3) + 1));
        if (skipped == 0) {
            boolean marked = filled >= 3 && data[0] == (byte) 0xEF && data[1] == (byte) 0xBB && data[2] == (byte) 0xBF;
            from = marked ? 3 : 0;
            done = addedLineEnd && filled == from + 1;
            return;
        }
        // The record that runs into the range belongs to the range before.
        int first = ends.next(data, from, skipped - 1, filled);
        while (first < 0 && !exhausted && offset(filled) < end) {
            from = Math.max(from, filled - ends.lookBehind());
            read(wanted());
            first = ends.next(data, from, from, filled);
        }
        done = first < 0 || offset(first) >= end;
        from = Math.max(from, first);
    }

    private int wanted() {
        return (int) Math.min(CHUNK_BYTES - OVERSHOOT, Math.max(0, end - offset(filled))) + OVERSHOOT;
    }

    /** Moves the bytes from {@code from} on to a new array, and reads more after them. */
    private void read(int more) throws IOException {
        if (exhausted || done) {
            return;
        }
        int held = filled - from;
        byte[] fresh = new byte[held + more + SLACK];
        System.arraycopy(data, from, fresh, 0, held);
        data = fresh;
        base += from;
        from = 0;
        filled = held;
        while (filled < held + more && !exhausted) {
            // A channel copies through a native buffer as large as the request.
            int count = in.read(data, filled, Math.min(CHUNK_BYTES, held + more - filled));
            exhausted = count < 0;
            filled += Math.max(0, count);
            if (prompt && count > 0 && in.available() == 0 && ends.last(data, filled - count, filled) >= 0) {
                break;
            }
        }
        if (exhausted && end != Long.MAX_VALUE && offset(filled) < end) {
            throw new IOException("it became shorter while it was read");
        } else if (exhausted && filled > 0 && data[filled - 1] != '\n' && !(ends instanceof RecordEnds.Custom)) {
            data[filled++] = '\n';
            addedLineEnd = true;
        }
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
