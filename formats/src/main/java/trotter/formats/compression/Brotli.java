package trotter.formats.compression;

import com.aayushatharva.brotli4j.Brotli4jLoader;
import com.aayushatharva.brotli4j.decoder.BrotliInputStream;
import com.aayushatharva.brotli4j.encoder.BrotliOutputStream;
import com.aayushatharva.brotli4j.encoder.Encoder;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Brotli's streams. Kept apart so that the library loads only when used; see Start-up in docs/architecture.md. */
public final class Brotli {
    /** About as quick as gzip. The library's default is tens of times slower. */
    private static final int QUALITY = 5;

    private Brotli() {}

    /** The library has native code only for the common platforms. */
    public static boolean isAvailable() {
        return Brotli4jLoader.isAvailable();
    }

    public static InputStream decompress(InputStream stored) throws IOException {
        requireLibrary();
        return new BrotliInputStream(stored);
    }

    static OutputStream compress(OutputStream file) throws IOException {
        requireLibrary();
        return new BrotliOutputStream(file, new Encoder.Parameters().setQuality(QUALITY));
    }

    private static void requireLibrary() throws IOException {
        if (!isAvailable()) {
            throw new IOException("Brotli is not supported on this platform");
        }
    }
}
