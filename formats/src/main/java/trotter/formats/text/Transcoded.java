package trotter.formats.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import trotter.engine.text.TextBuffer;

/**
 * Text of another encoding, as UTF-8. What the encoding does not allow becomes a byte that UTF-8 does not allow, so
 * that one check finds both, and only in fields that are read as chararrays.
 */
final class Transcoded extends InputStream {
    /** Stands for a delimiter outside ASCII, which in UTF-8 would no longer be one byte. */
    static final byte DELIMITER = (byte) 0xFE;

    private static final byte MALFORMED = (byte) 0xFF;
    private static final char MALFORMED_MARK = '\uFFFF';

    private final Reader reader;
    private final char delimiter;
    private final char[] characters = new char[1 << 13];
    private final TextBuffer bytes = new TextBuffer();
    private int taken;

    Transcoded(InputStream stored, Charset encoding, byte delimiter) {
        this.reader = new InputStreamReader(
                stored,
                encoding.newDecoder()
                        .onMalformedInput(java.nio.charset.CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(java.nio.charset.CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(MALFORMED_MARK)));
        this.delimiter = delimiter < 0 ? (char) (delimiter & 0xFF) : MALFORMED_MARK;
    }

    @Override
    public int read() throws IOException {
        return hasMore() ? bytes.array()[taken++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] target, int from, int length) throws IOException {
        if (!hasMore()) {
            return -1;
        }
        int count = Math.min(length, bytes.size() - taken);
        System.arraycopy(bytes.array(), taken, target, from, count);
        taken += count;
        return count;
    }

    private boolean hasMore() throws IOException {
        if (taken < bytes.size()) {
            return true;
        }
        int count = reader.read(characters, 0, characters.length - 1);
        if (count > 0 && Character.isHighSurrogate(characters[count - 1])) {
            count += Math.max(0, reader.read(characters, count, 1));
        }
        bytes.clear();
        taken = 0;
        int start = 0;
        for (int i = 0; i < count; i++) {
            if (characters[i] == MALFORMED_MARK || characters[i] == delimiter) {
                bytes.append(new String(characters, start, i - start))
                        .append(characters[i] == MALFORMED_MARK ? MALFORMED : DELIMITER);
                start = i + 1;
            }
        }
        return count > 0
                && bytes.append(new String(characters, start, count - start)).size() > 0;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
