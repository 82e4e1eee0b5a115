package trotter.formats.file;

import java.io.IOException;
import java.io.InputStream;

/** For streams that are made to be read an array at a time. */
public final class BulkStreams {
    private BulkStreams() {}

    /** Answers {@link InputStream#read()} through the stream's other {@code read}. */
    public static int readOne(InputStream in) throws IOException {
        byte[] one = new byte[1];
        return in.readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
    }
}
