package trotter.formats.binary;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.StreamCorruptedException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.formats.compression.Codec;
import trotter.formats.file.DataFile;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.type.Kind;
import trotter.language.value.Bag;
import trotter.language.value.Bytes;
import trotter.language.value.Tuple;

/** The rows of one BinStorage file. No length in the file is trusted further than the bytes that follow it. */
final class BinaryReader extends BinaryDecoder implements Closeable {
    private static final int BUFFER_BYTES = 1 << 17;

    private final DataFile file;
    private final long recordLimit;
    private final InputStream in;
    private ByteBuffer buffer;

    /** The place in the file of the buffer's start. */
    private long base;

    private long rowStart;

    BinaryReader(DataFile file, Settings settings) throws IOException {
        this.file = file;
        this.recordLimit = Math.min(Integer.MAX_VALUE - 64, settings.number(Setting.RECORD_BYTES));

        this.buffer = ByteBuffer.allocate(BUFFER_BYTES).limit(0);
        this.in = Codec.open(file);
    }

    /** A reader of some whole rows, which start at the other's position. */
    private BinaryReader(BinaryReader other, byte[] rows) {
        file = other.file;
        recordLimit = other.recordLimit;
        base = other.position();
        buffer = ByteBuffer.wrap(rows);
        in = InputStream.nullInputStream();
    }

    /** Passes at most so many rows, and gives a reader of them for any thread. It is null if the next row is long, the last or damaged. */
    @Nullable
    BinaryReader cut(int mostRows) throws IOException {
        fill(BUFFER_BYTES);
        int end = buffer.position();
        for (int rows = 0, next;
                rows < mostRows && end - buffer.position() < BUFFER_BYTES && (next = RowEnds.after(buffer, end)) >= 0;
                rows++) {
            end = next;
        }
        if (end == buffer.position()) {
            return null;
        }
        byte[] rows = new byte[end - buffer.position()];
        BinaryReader reader = new BinaryReader(this, rows);
        buffer.get(rows);
        return reader;
    }

    long position() {
        return base + buffer.position();
    }

    @Nullable
    Tuple next() throws IOException {
        rowStart = position();
        if (!fill(1)) {
            return null;
        } else if (take(Integer.BYTES).getInt() != (BinStorage.MARKER << 8 | Kind.TUPLE.code())) {
            throw corrupt(
                    rowStart == 0
                            ? "it does not start as one; if it is text, load it with PigStorage"
                            : "no row starts there");
        }
        try {
            return new Tuple(fields());
        } catch (StreamCorruptedException damaged) {
            throw corrupt(String.valueOf(damaged.getMessage()));
        }
    }

    @Override
    protected Object other(int code) throws IOException {
        if (code == Kind.TUPLE.code()) {
            return new Tuple(fields());
        } else if (code == Kind.BYTEARRAY.code()) {
            return new Bytes(bytes());
        } else if (code == Kind.BAG.code()) {
            List<Tuple> rows = new ArrayList<>();
            rows(Tuple.class, row -> rows.add(row == null ? Tuple.NULL : row));
            return Bag.of(rows);
        } else if (code != Kind.MAP.code()) {
            throw unknown(code);
        }
        Map<@Nullable Object, @Nullable Object> map = entries();
        for (Object key : map.keySet()) {
            if (key != null && !(key instanceof String)) {
                throw corrupt("a map's key is not a chararray");
            }
        }
        return map;
    }

    @Override
    protected ByteBuffer take(int count) throws IOException {
        if (position() + count - rowStart > recordLimit) {
            throw Diagnostic.error(
                            "the row at byte " + rowStart + " of '" + file + "' is longer than " + recordLimit
                                    + " bytes",
                            null)
                    .withNote("the file may be corrupt; if the row really is that long, raise "
                            + Setting.RECORD_BYTES.key())
                    .exception();
        } else if (!fill(count)) {
            throw corrupt("it ends in the middle of a row");
        }
        return buffer;
    }

    private boolean fill(int count) throws IOException {
        while (buffer.remaining() < count) {
            base += buffer.position();
            buffer = buffer.remaining() == buffer.capacity()
                    ? ByteBuffer.allocate((int) Math.min(count, 2L * buffer.capacity()))
                            .put(buffer)
                    : buffer.compact();
            int read = in.readNBytes(buffer.array(), buffer.position(), buffer.remaining());
            buffer.position(buffer.position() + read).flip();
            if (read == 0) {
                return false;
            }
        }
        return true;
    }

    private ScriptException corrupt(String detail) {
        return file.corrupt(
                "a BinStorage file", rowStart == 0 ? detail : "in the row at byte " + rowStart + ": " + detail, null);
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
