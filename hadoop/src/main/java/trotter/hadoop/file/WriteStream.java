package trotter.hadoop.file;

import java.io.IOException;
import java.io.OutputStream;

/** A file that is being written, with its failures explained. */
final class WriteStream extends OutputStream {
    private final Connection connection;
    private final String path;
    private final OutputStream out;
    private boolean closed;

    WriteStream(Connection connection, String path, OutputStream out) {
        this.connection = connection;
        this.path = path;
        this.out = out;
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
        try {
            out.write(bytes, from, length);
        } catch (IOException failure) {
            throw connection.explain(path, failure);
        }
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            closed = true;
            try {
                out.close();
            } catch (IOException failure) {
                throw connection.explain(path, failure);
            }
        }
    }
}
