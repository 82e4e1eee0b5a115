package trotter.formats.process;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;

/** Passes on a child's standard error, and remembers its end for the message if the child fails. */
public final class StandardErrorTail {
    private static final int KEPT_BYTES = 2048;
    private static final int SHOWN_LINES = 10;

    /** A process that has left the child's group may hold the stream open. */
    private static final long TIMEOUT_MILLISECONDS = 2000;

    private final Thread reader;
    private volatile String tail = "";
    private volatile @Nullable IOException failure;

    public StandardErrorTail(Process child, OutputStream copy) {
        reader = ProcessPipes.startThread("pig-child-errors", () -> read(child.getErrorStream(), copy));
    }

    /**
     * Waits for the rest of the standard error, once the child has ended. Returns the exception from passing it on, if
     * there was one.
     */
    public @Nullable IOException await() throws InterruptedException {
        reader.join(TIMEOUT_MILLISECONDS);
        return failure;
    }

    /** The error for a child that ended badly, with its last lines. */
    public Diagnostic explain(String who, int status, @Nullable Span span) {
        // A shell reports a signal as 128 and its number.
        Diagnostic error = Diagnostic.error(
                who + " failed with exit code " + status
                        + (status == 137 ? "; it was killed, perhaps for want of memory" : ""),
                span);
        List<String> lines = new String(tail.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8)
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
        for (String line : lines.subList(Math.max(0, lines.size() - SHOWN_LINES), lines.size())) {
            error = error.withNote("stderr: " + line);
        }
        return error;
    }

    private void read(InputStream errors, OutputStream copy) {
        byte[] buffer = new byte[8192];
        try (errors) {
            for (int count = errors.read(buffer); count >= 0; count = errors.read(buffer)) {
                String text = tail + new String(buffer, 0, count, StandardCharsets.ISO_8859_1);
                tail = text.substring(Math.max(0, text.length() - KEPT_BYTES));
                pass(buffer, count, copy);
            }
        } catch (IOException killed) {
            // The exit code shows whether the child failed.
        }
    }

    /** Reading goes on after a failure, or the child would block. */
    private void pass(byte[] buffer, int count, OutputStream copy) {
        try {
            copy.write(buffer, 0, count);
            copy.flush();
        } catch (IOException unwritable) {
            failure = unwritable;
        }
    }

    /**
     * The exception for a child that failed. It has a cause, which makes a cluster retry the task: the child may only
     * have been killed.
     */
    public static ScriptException failure(Diagnostic explained, int status) {
        return explained.exception(new IOException("exit status " + status));
    }
}
