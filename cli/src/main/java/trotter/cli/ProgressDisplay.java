package trotter.cli;

import java.io.PrintStream;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import trotter.engine.job.Progress;

/**
 * Shows a job's progress once it has run for a while: as a bar on a terminal, and otherwise as lines at growing
 * intervals.
 */
final class ProgressDisplay implements Runnable {
    private static final long FIRST_BAR_MILLIS = 1000;
    private static final long BAR_MILLIS = 200;
    private static final long FIRST_LINE_MILLIS = 10_000;
    private static final long RAREST_LINE_MILLIS = 300_000;
    private static final String ERASE = "\033[K";
    private final Progress progress;
    private final PrintStream err;
    private final Terminals terminals;
    private final long started = System.nanoTime();
    private final CountDownLatch ended = new CountDownLatch(1);
    private boolean drawn;

    private ProgressDisplay(Progress progress, PrintStream err, Terminals terminals) {
        this.progress = progress;
        this.err = err;
        this.terminals = terminals;
    }

    static ProgressDisplay start(Progress progress, PrintStream err, Terminals terminals) {
        ProgressDisplay display = new ProgressDisplay(progress, err, terminals);
        Thread thread = new Thread(display, "progress");
        thread.setDaemon(true);
        thread.start();
        return display;
    }

    @Override
    public void run() {
        boolean bar = terminals.err() && terminals.redraws();
        try {
            for (long wait = bar ? FIRST_BAR_MILLIS : FIRST_LINE_MILLIS;
                    !ended.await(wait, TimeUnit.MILLISECONDS);
                    wait = bar ? BAR_MILLIS : Math.min(2 * wait, RAREST_LINE_MILLIS)) {
                show(bar);
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        } catch (OutOfMemoryError ignored) {
            // The job that filled the heap reports that itself.
        }
    }

    private synchronized void show(boolean bar) {
        if (ended.getCount() > 0) {
            ProgressText text = new ProgressText(
                    progress.doneBytes(),
                    progress.totalBytes(),
                    progress.rowsRead(),
                    (System.nanoTime() - started) / 1e9);
            err.print(bar ? "\r" + text.bar(terminals.columns()) + ERASE : "running: " + text.plain() + "\n");
            drawn = bar;
        }
    }

    /** Takes the bar off its line until it is next drawn. */
    synchronized void erase() {
        if (drawn) {
            err.print("\r" + ERASE);
            drawn = false;
        }
    }

    synchronized void end() {
        ended.countDown();
        erase();
    }
}
