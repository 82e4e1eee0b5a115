package trotter.session.cluster;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** What a task's commands and Python functions print, kept for the client. */
final class CapturedOutput extends OutputStream {
    private static final int MOST_BYTES = 64 << 10;

    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
    private final OutputStream log = new FileOutputStream(FileDescriptor.err);
    private final boolean logsAll;

    /**
     * @param logsAll whether to copy everything to standard error, which on a cluster is the task's log; otherwise only
     *     what exceeds the limit goes there
     */
    CapturedOutput(boolean logsAll) {
        this.logsAll = logsAll;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int from, int length) throws IOException {
        boolean keeps = kept.size() < MOST_BYTES;
        if (keeps) {
            kept.write(bytes, from, length);
        }
        if (logsAll || !keeps) {
            log.write(bytes, from, length);
        }
    }

    synchronized byte[] take() {
        byte[] bytes = kept.toByteArray();
        kept.reset();
        return bytes;
    }
}
