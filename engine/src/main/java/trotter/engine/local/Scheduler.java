package trotter.engine.local;

import java.lang.reflect.UndeclaredThrowableException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import trotter.engine.stage.RunningTasks;
import trotter.engine.stage.Stage;
import trotter.engine.stage.TaskRunner;
import trotter.engine.task.HeapMonitor;
import trotter.engine.task.Subjects;

/** Runs the tasks of a job's stages on a few threads. A stage starts as soon as those that it waits for have ended. */
final class Scheduler {

    private static final long THRASHING_MILLISECONDS = 2000;

    /** How long a stopped job waits for its tasks. One that is stuck in a user's function is then left behind. */
    private static final long GRACE_MILLISECONDS = 2000;

    private static final int GRACE_POLLS = 80;

    /** Kept back for cleaning up and for the message, since a user's function may fill the heap and never let go. */
    private static final int SPARE_BYTES = 2 << 20;

    /**
     * Until this time, early in a JVM's first job, one core is left to the compilers. Code that is not yet optimised counts
     * its branches, and threads that share those counters slow each other down many times over.
     */
    private static final long WARM_AT_NANOS =
            System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(Long.getLong("trotter.warmUpMillis", 0));

    private final AtomicReference<byte @Nullable []> spare = new AtomicReference<>(new byte[SPARE_BYTES]);
    private final int threads;
    private final BooleanSupplier cancelled;
    private final RunningTasks tasks;
    private final HeapMonitor heap = new HeapMonitor(THRASHING_MILLISECONDS, 0);
    private final Queue<Runnable> ready = new ArrayDeque<>();
    private final List<Thread> workers = new ArrayList<>();
    private int unfinishedStages;
    private int idle;
    private volatile @Nullable Throwable crash;

    Scheduler(int threads, BooleanSupplier cancelled, RunningTasks tasks) {
        this.tasks = tasks;
        this.threads = threads;
        this.cancelled = cancelled;
    }

    /** Whether tasks should give up. */
    boolean isStopping() {
        return crash != null || cancelled.getAsBoolean();
    }

    /**
     * Returns when all stages have ended. It rethrows whatever a task threw.
     *
     * @param tasksOf asked for a stage's tasks, of which there is at least one, when it can start
     * @param ended told when a stage's last task has ended
     */
    void run(List<Stage> stages, Function<Stage, List<Runnable>> tasksOf, Consumer<Stage> ended) {
        Map<Integer, Waiting> byId = new LinkedHashMap<>();
        for (Stage stage : stages) {
            Waiting waiting = new Waiting(stage, tasksOf, ended);
            stage.after()
                    .forEach(earlier ->
                            Objects.requireNonNull(byId.get(earlier)).later.add(waiting));
            byId.put(stage.id(), waiting);
        }
        try {
            synchronized (this) {
                unfinishedStages = stages.size();
                byId.values().stream()
                        .filter(waiting -> waiting.stage.after().isEmpty())
                        .forEach(Waiting::start);
                while (unfinishedStages > 0 && !isStopping()) {
                    wait(heap.pollMillis());
                    watchHeap();
                }
                if (unfinishedStages > 0 && crash == null) {
                    stop(new CancellationException());
                }
            }

            if (crash != null) {
                awaitWorkers();
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            stop(new CancellationException());
        } finally {
            spare.set(null);
        }
        if (crash instanceof OutOfMemoryError exhausted) {
            throw tasks.locate(exhausted);
        }
        if (crash instanceof Error error) {
            throw error;
        }
        if (crash instanceof RuntimeException exception) {
            throw exception;
        }
        if (crash != null) {
            // Code in other languages throws checked exceptions that it does not declare.
            throw new UndeclaredThrowableException(crash, crash.toString());
        }
    }

    private void watchHeap() {
        try {
            if (heap.isThrashing()) {
                stop(tasks.giveUp(heap.hasSomeRoom()));
            } else {
                heap.probe();
            }
        } catch (OutOfMemoryError exhausted) {
            tasks.blame();
            stop(exhausted);
        }
    }

    /** Like {@link #stop}, it allocates nothing, so that it works on a full heap. */
    private void awaitWorkers() throws InterruptedException {
        long start = System.nanoTime();
        int polls = 0;
        for (int i = 0; i < workers.size(); i++) {
            while (workers.get(i).isAlive() && isInGrace((System.nanoTime() - start) / 1_000_000, polls++)) {
                workers.get(i).join(2);
            }
        }
    }

    /**
     * Polls are few if each waits for a collection. A function that is filling the heap then fails by itself after some dozens,
     * and until it has, it would take the spare memory.
     */
    private boolean isInGrace(long milliseconds, int polls) {
        return milliseconds < GRACE_MILLISECONDS
                || (crash instanceof OutOfMemoryError && polls < GRACE_POLLS && milliseconds < 12 * GRACE_MILLISECONDS);
    }

    private synchronized void stop(Throwable cause) {
        if (crash == null) {
            crash = cause;
            for (int i = 0; i < workers.size(); i++) {
                workers.get(i).interrupt();
            }
        }
        notifyAll();
    }

    private void work(boolean usesLastCore) {
        try {
            TimeUnit.NANOSECONDS.sleep(usesLastCore ? WARM_AT_NANOS - System.nanoTime() : 0);
            for (Runnable task = take(); task != null; task = take()) {
                task.run();
            }
        } catch (InterruptedException stopped) {
            stop(new CancellationException());
        } catch (Throwable failure) {
            stop(failure);
        }
    }

    private synchronized @Nullable Runnable take() throws InterruptedException {
        while (ready.isEmpty() && unfinishedStages > 0 && crash == null) {
            idle++;
            wait();
            idle--;
        }
        return crash == null ? ready.poll() : null;
    }

    /** A stage, from before it starts until it ends. The scheduler's lock guards it. */
    private final class Waiting {
        private final Stage stage;
        private final Function<Stage, List<Runnable>> tasksOf;
        private final Consumer<Stage> ended;
        private final List<Waiting> later = new ArrayList<>();
        private int awaited;
        private int running;

        Waiting(Stage stage, Function<Stage, List<Runnable>> tasksOf, Consumer<Stage> ended) {
            this.stage = stage;
            this.tasksOf = tasksOf;
            this.ended = ended;
            this.awaited = stage.after().size();
        }

        void start() {
            for (Runnable task : tasksOf.apply(stage)) {
                running++;
                ready.add(() -> {
                    task.run();
                    taskEnded();
                });
            }
            for (int missing = ready.size() - idle;
                    missing > 0 && workers.size() < threads && crash == null;
                    missing--) {
                boolean usesLastCore = threads > 1 && workers.size() == threads - 1;
                Thread worker = new Thread(
                        null,
                        Subjects.inheriting(() -> work(usesLastCore)),
                        "pig-task-" + workers.size(),
                        TaskRunner.STACK_BYTES);
                worker.setDaemon(true);
                workers.add(worker);
                worker.start();
            }
        }

        private void taskEnded() {
            synchronized (Scheduler.this) {
                if (--running == 0) {
                    ended.accept(stage);
                    for (Waiting waiting : later) {
                        if (--waiting.awaited == 0) {
                            waiting.start();
                        }
                    }
                    unfinishedStages--;
                    Scheduler.this.notifyAll();
                }
            }
        }
    }
}
