package trotter.session.state;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import trotter.language.source.Diagnostic;

/** Standard output. Once its reader has left, as {@code head} does, the rest is dropped and the script goes on. */
public final class StandardOutput extends OutputStream {
    private volatile OutputStream out;
    private volatile boolean abandoned;

    StandardOutput(OutputStream out) {
        this.out = out;
    }

    /** Whether nobody reads any more, so that work done only to print can stop. */
    public boolean isAbandoned() {
        return abandoned;
    }

    /** Does something whose results go to another stream. */
    public <T> T divert(OutputStream other, Supplier<T> work) {
        OutputStream usual = out;
        out = other;
        try {
            return work.get();
        } finally {
            out = usual;
        }
    }

    public void print(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        write(bytes, 0, bytes.length);
    }

    public void println(String line) {
        print(line + "\n");
    }

    @Override
    public void write(int oneByte) {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
        try {
            if (!abandoned) {
                out.write(bytes, from, length);
                out.flush();
            }
        } catch (IOException thrown) {
            if (!isBrokenPipe(thrown)) {
                String reason = String.valueOf(thrown.getMessage()).toLowerCase(Locale.ROOT);
                throw Diagnostic.error("cannot write to standard output: " + reason, null)
                        .exception(thrown);
            }
            abandoned = true;
        }
    }

    /**
     * Java has no type or number for a broken pipe, only the system's message in the user's language. So this breaks a pipe of
     * its own, and compares the two messages.
     */
    private static boolean isBrokenPipe(IOException thrown) {
        try {
            Pipe pipe = Pipe.open();
            pipe.source().close();
            try (Pipe.SinkChannel sink = pipe.sink()) {
                sink.write(ByteBuffer.allocate(1));
            }
            return false;
        } catch (IOException broken) {
            return Objects.equals(broken.getMessage(), thrown.getMessage());
        }
    }
}
