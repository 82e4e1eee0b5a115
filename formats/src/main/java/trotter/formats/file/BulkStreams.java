package trotter.formats.file;

import java.io.IOException;
import java.io.InputStream;

/** A helper for input streams that implement only the {@code read} of an array. */
public final class BulkStreams {
    private BulkStreams() {}

    /** Answers {@link InputStream#read()} through the stream's other {@code read}. */
    public static int readOne(InputStream in) throws IOException {
        byte[] one = new byte[1];
        return in.readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
    }
}
