package trotter.spark;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.CollectionAccumulator;
import org.apache.spark.util.DoubleAccumulator;
import trotter.engine.exchange.Exchange;
import trotter.engine.job.JobResult;
import trotter.engine.remote.RemoteJob;
import trotter.engine.spill.BlockStore;
import trotter.engine.spill.Spiller;
import trotter.engine.stage.Stage;
import trotter.engine.task.Resources;
import trotter.hadoop.site.ClusterErrors;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;

/** Runs one job on Spark. It starts each stage once those that it depends on have ended, and polls the running ones. */
final class SparkRun implements AutoCloseable {
    private static final long POLL_MILLISECONDS = 5;
    private static final long EXECUTOR_CHECK_SECONDS = 60;

    private final RemoteJob remote;
    private final Deployment deployment;
    private final JavaSparkContext context;
    private final Settings settings;
    private final Consumer<String> notes;
    private final DoubleAccumulator progress;
    private final TaskListener listener;
    private final StageRdds rdds;
    private final Broadcast<SharedWorker> worker;
    private final CollectionAccumulator<byte[]> reports;
    private final Map<Integer, Broadcast<byte[][]>> broadcasts = new HashMap<>();
    private final Map<Stage, JavaFutureAction<Long>> running = new IdentityHashMap<>();
    private final Resources resources = new Resources();
    private int reportsTaken;
    private long nextExecutorCheck = System.nanoTime() + TimeUnit.SECONDS.toNanos(EXECUTOR_CHECK_SECONDS);

    SparkRun(
            RemoteJob remote,
            Application application,
            ExecutorTokens tokens,
            Settings settings,
            Consumer<String> notes) {
        this.remote = remote;
        this.settings = settings;
        this.notes = notes;
        deployment = application.deployment();
        context = application.context();
        progress = context.sc().doubleAccumulator();
        listener = new TaskListener(progress);
        rdds = new StageRdds(context, listener);
        SharedWorker shared =
                new SharedWorker(remote.jobSpec(), application.shipFiles(remote), tokens, deployment.tasksPerJvm());
        resources.onClose(shared::close);
        worker = context.broadcast(shared);
        reports = context.sc().collectionAccumulator();
        context.sc().addSparkListener(listener);
    }

    JobResult run() {
        List<Stage> waiting = new ArrayList<>(remote.stages());
        Set<Integer> ended = new HashSet<>();
        while (!waiting.isEmpty() || !running.isEmpty()) {
            for (Stage stage : List.copyOf(waiting)) {
                if (ended.containsAll(stage.after())) {
                    waiting.removeIf(other -> other == stage);
                    if (!start(stage)) {
                        ended.add(stage.id());
                    }
                }
            }
            pause();
            for (Stage stage : List.copyOf(running.keySet())) {
                if (hasEnded(stage)) {
                    running.remove(stage);
                    ended.add(stage.id());
                }
            }
        }
        return remote.finish(this::dumped);
    }

    private boolean start(Stage stage) {
        try {
            if (remote.isWanted(stage)) {
                Map<Integer, Broadcast<byte[][]>> read = new HashMap<>();
                remote.broadcastsFor(stage)
                        .forEach(exchange -> read.put(
                                exchange.id(), broadcasts.computeIfAbsent(exchange.id(), id -> broadcast(exchange))));
                StageTask stageTask = new StageTask(
                        worker,
                        stage.source().reads(),
                        read,
                        ShufflePartitions.of(stage, remote),
                        remote.failedSinks(),
                        deployment.maxAttempts(),
                        remote.jobSpec().settings().number(Setting.TASK_TIMEOUT),
                        progress,
                        reports);
                context.setJobDescription(stage.label().span().toString());
                running.put(
                        stage,
                        whileRunning(() -> rdds.add(stage, remote.tasks(stage.id()), stageTask)
                                .countAsync()));
                return true;
            }
        } catch (ScriptException failure) {
            remote.fail(List.of(stage), failure);
        }
        return false;
    }

    /** Collects reports and tells whether a stage has ended. A stage is cancelled once all its sinks have failed. */
    private boolean hasEnded(Stage stage) {
        JavaFutureAction<Long> action = Objects.requireNonNull(running.get(stage));
        boolean done = action.isDone();
        remote.advance(stage.id(), listener.fraction(stage.id()));
        List<byte[]> all = reports.value();
        while (reportsTaken < all.size()) {
            remote.accept(all.get(reportsTaken++));
        }
        try {
            if (done) {
                await(action);
            } else if (!remote.isWanted(stage)) {
                action.cancel(true);
                return true;
            }
        } catch (ScriptException failure) {
            remote.fail(List.of(stage), failure);
        }
        return done;
    }

    private Broadcast<byte[][]> broadcast(Exchange exchange) {
        byte[][] blocks = rdds.chunks(exchange, remote::hasEnded).stream()
                .flatMap(chunk -> fetch(chunk).stream())
                .sorted(Comparator.comparingLong(sent -> sent.order))
                .map(sent -> sent.block)
                .toArray(byte[][]::new);
        return whileRunning(() -> context.broadcast(blocks));
    }

    private Iterator<byte[]> dumped(Exchange exchange) {
        BlockStore store = new BlockStore(new Spiller(settings, 1));
        resources.onClose(store::close);
        rdds.chunks(exchange, remote::hasEnded)
                .forEach(chunk -> fetch(chunk).forEach(sent -> store.add(exchange, 0, sent.order, sent.block)));
        return store.read(exchange, 0);
    }

    private List<ShuffleRecord> fetch(JavaRDD<ShuffleRecord> chunk) {
        return await(whileRunning(chunk::collectAsync));
    }

    private <T> T await(JavaFutureAction<T> action) {
        try {
            while (!action.isDone()) {
                pause();
            }
            return action.get();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (ExecutionException failure) {
            throw jobFailure(failure);
        } finally {
            action.cancel(true);
        }
    }

    /** Calls Spark, and reports a failure if its context has stopped, as happens when the master is lost. */
    private <T> T whileRunning(Supplier<T> call) {
        try {
            return call.get();
        } catch (IllegalStateException stopped) {
            throw jobFailure(stopped);
        }
    }

    private ScriptException jobFailure(Exception failure) {
        remote.throwIfCancelled();
        return ClusterErrors.describe(
                "Spark gave up on the job", ClusterErrors.diagnostics(failure), Application.MORE_MEMORY);
    }

    private void pause() {
        remote.throwIfCancelled();
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLISECONDS));
        if (System.nanoTime() - nextExecutorCheck > 0) {
            nextExecutorCheck += TimeUnit.SECONDS.toNanos(EXECUTOR_CHECK_SECONDS);
            // The driver is listed as an executor too.
            if (!deployment.isLocal() && context.sc().statusTracker().getExecutorInfos().length <= 1) {
                notes.accept(
                        "still waiting for an executor: does a node have room for spark.executor.memory and spark.executor.cores?");
            }
        }
    }

    @Override
    public void close() {
        try (resources) {
            if (!context.sc().isStopped()) {
                running.values().forEach(action -> action.cancel(true));
                context.sc().removeSparkListener(listener);
                worker.unpersist();
                broadcasts.values().forEach(Broadcast::unpersist);
                rdds.clean();
            }
        }
    }
}
