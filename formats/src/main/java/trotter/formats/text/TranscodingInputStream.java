package trotter.formats.text;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.TextBuffer;
import trotter.formats.file.ChunkedInputStream;

/**
 * Text of another encoding, as UTF-8. What the encoding does not allow becomes a byte that UTF-8 does not allow, so
 * that one check finds both, and only in fields that are read as chararrays.
 */
public final class TranscodingInputStream extends ChunkedInputStream {
    private static final int BUFFER = 1 << 13;

    private final InputStream stored;
    private final CharsetDecoder decoder;
    private final ByteBuffer undecoded = ByteBuffer.allocate(BUFFER).flip();
    private final CharBuffer characters = CharBuffer.allocate(BUFFER);
    private final TextBuffer bytes = new TextBuffer();

    private boolean needsInput = true;
    private boolean exhausted;
    private boolean afterMalformed;

    public TranscodingInputStream(InputStream stored, Charset encoding) {
        this.stored = stored;
        this.decoder = encoding.newDecoder();
    }

    @Override
    protected @Nullable ByteBuffer nextChunk() throws IOException {
        if (needsInput && exhausted) {
            return null;
        } else if (needsInput) {
            undecoded.compact();
            int count = stored.read(undecoded.array(), undecoded.position(), undecoded.remaining());
            exhausted = count < 0;
            undecoded.position(undecoded.position() + Math.max(0, count)).flip();
        }
        CoderResult result = decoder.decode(undecoded, characters.clear(), exhausted);
        needsInput = result.isUnderflow();

        bytes.clear();
        bytes.append(characters.flip().toString());
        afterMalformed &= bytes.size() == 0;
        if (result.isError()) {
            // The file's own byte lets a message show it, unless it could pass for UTF-8 in this place.
            byte first = undecoded.get(undecoded.position());
            bytes.append(first >= 0 || afterMalformed ? 0xFF : first);
            undecoded.position(undecoded.position() + result.length());
            afterMalformed = true;
        }
        return ByteBuffer.wrap(bytes.array(), 0, bytes.size());
    }

    @Override
    public void close() throws IOException {
        stored.close();
    }
}
