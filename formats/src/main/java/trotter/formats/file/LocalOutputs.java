package trotter.formats.file;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * Opens new local files. Only so many are kept open at once, and the others are opened for each write, so that
 * hundreds of STOREs stay within the usual limit of 1,024 open files.
 */
final class LocalOutputs implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int MOST_OPEN = 64;

    private int open;

    OutputStream create(Path file) throws IOException {
        OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW);
        if (reserve()) {
            return new FileStream(file, out);
        }
        out.close();
        return new FileStream(file, null);
    }

    private synchronized boolean reserve() {
        boolean room = open < MOST_OPEN;
        open += room ? 1 : 0;
        return room;
    }

    private synchronized void release() {
        open--;
    }

    private final class FileStream extends OutputStream {
        private final Path file;
        private final @Nullable OutputStream kept;
        private boolean closed;

        FileStream(Path file, @Nullable OutputStream kept) {
            this.file = file;
            this.kept = kept;
        }

        @Override
        public void write(int oneByte) throws IOException {
            write(new byte[] {(byte) oneByte}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int from, int length) throws IOException {
            if (kept != null) {
                kept.write(bytes, from, length);
                return;
            }
            try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
                out.write(bytes, from, length);
            }
        }

        @Override
        public void close() throws IOException {
            if (kept != null && !closed) {
                closed = true;
                release();
                kept.close();
            }
        }
    }
}
