package trotter.cli;

import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.HeapMonitor;
import trotter.language.source.Span;
import trotter.session.outcome.ExitCode;

/**
 * Halts a process that cannot end in the usual way: one whose heap stays full, or that a signal has failed to stop. A job
 * notices both sooner, and cleans up if it can. On a full heap the JVM drops signals, since each needs a new thread.
 */
final class Watchdog extends Thread {
    private static final long THRASHING_MILLIS = 7000;

    /** More than a job waits for, so that its own message comes first on a slow machine too. */
    private static final int THRASHING_POLLS = 110;

    private static final long SIGNAL_NANOS = 20_000_000_000L;
    private static final int ROOM = 1024;

    private final HeapMonitor heap = new HeapMonitor(THRASHING_MILLIS, THRASHING_POLLS);
    private final Runtime runtime = Runtime.getRuntime();
    private final PigCommand command;
    private final PrintStream err;
    private final int exitCode = ExitCode.OTHER.number();
    private volatile boolean signalled;
    private volatile long signalNanos;

    // The message is made in these. By then nothing can be allocated, not even a string constant.
    private final StringBuilder message = new StringBuilder(ROOM)
            .append("error: out of memory, with a heap of ")
            .append(runtime.maxMemory() >> 20)
            .append(" MB; give it more with PIG_HEAPSIZE\n");
    private final StringBuilder arrow = new StringBuilder("  --> ");
    private final CharBuffer characters = CharBuffer.allocate(ROOM);
    private final ByteBuffer bytes = ByteBuffer.allocate(3 * ROOM);
    private final CharsetEncoder encoder = StandardCharsets.UTF_8.newEncoder();

    Watchdog(PigCommand command, PrintStream err) {
        super("watchdog");
        this.command = command;
        this.err = err;
        setDaemon(true);
    }

    void signalled() {
        signalNanos = System.nanoTime();
        signalled = true;
    }

    @Override
    public void run() {
        // Its first call loads classes.
        encode();

        try {
            while (!signalled || System.nanoTime() - signalNanos < SIGNAL_NANOS) {
                sleep(heap.pollMillis());

                if (heap.isThrashing()) {
                    print(command.exhaustedAt());
                    break;
                }
            }
        } catch (InterruptedException stopped) {
            return;
        } catch (OutOfMemoryError unprinted) {
            // The exit code must do.
        }
        runtime.halt(exitCode);
    }

    private void print(@Nullable Span statement) {
        if (statement != null) {
            String script = statement.source().name();
            message.append(arrow).append(script, 0, Math.min(script.length(), ROOM / 2));
            message.append(':').append(statement.line()).append('\n');
        }
        err.write(bytes.array(), 0, encode());
    }

    /** Returns the length of the message in bytes. */
    private int encode() {
        message.getChars(0, message.length(), characters.array(), 0);
        encoder.reset().encode(characters.clear().limit(message.length()), bytes.clear(), true);
        return bytes.position();
    }
}
