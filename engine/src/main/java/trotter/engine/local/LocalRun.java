package trotter.engine.local;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import trotter.engine.exchange.Exchange;
import trotter.engine.io.Split;
import trotter.engine.job.Job;
import trotter.engine.job.JobResult;
import trotter.engine.job.TaskPieces;
import trotter.engine.job.Totals;
import trotter.engine.operator.RowSource;
import trotter.engine.operator.ScanSplits;
import trotter.engine.planner.Sizing;
import trotter.engine.spill.BlockStore;
import trotter.engine.spill.Spiller;
import trotter.engine.stage.FailedSinks;
import trotter.engine.stage.ProgressWeights;
import trotter.engine.stage.RunningTasks;
import trotter.engine.stage.Stage;
import trotter.engine.stage.StagePlan;
import trotter.engine.stage.TaskRunner;
import trotter.engine.task.TaskActivity;
import trotter.engine.task.Warnings;
import trotter.language.source.ScriptException;

/** One job on local threads: hands out the pieces of each stage, and adds up what the tasks did. */
final class LocalRun {
    private final Job job;
    private final StagePlan plan;
    private final Sizing sizing;
    private final BlockStore transport;
    private final Scheduler scheduler;
    private final TaskRunner runner;
    private final Dumps dumps;
    private final Map<Integer, Long> work;

    private final Totals totals;

    /** By exchange id, how many stages have yet to read it. Scalars and DUMPs stay to the end. */
    private final Map<Integer, Integer> readers = new HashMap<>();

    LocalRun(Job job, StagePlan plan, Sizing sizing, Spiller spiller, BlockStore transport) {
        this.job = job;
        this.plan = plan;
        this.totals = new Totals(plan);
        this.work = ProgressWeights.of(plan.stages());
        this.sizing = sizing;
        this.transport = transport;
        RunningTasks running = new RunningTasks();
        job.progress().blameWith(running::blame);
        this.scheduler = new Scheduler(sizing.slots(), job.progress()::isCancelled, running);
        this.runner = new TaskRunner(
                job.settings(),
                job.functions(),
                plan.scalars(),
                transport,
                spiller,
                new Warnings(job.settings()),
                new FailedSinks(),
                running,
                System.nanoTime(),
                scheduler::isStopping);
        this.dumps = new Dumps(job, plan.dumps(), transport, runner);
    }

    JobResult run() {
        for (Stage stage : plan.stages()) {
            job.progress().expect(work.getOrDefault(stage.id(), 0L));

            reads(stage).forEach(exchange -> readers.merge(exchange.id(), 1, Integer::sum));
        }
        scheduler.run(plan.stages(), this::tasks, this::release);
        totals.completeParts(job.storers(), runner.failures());

        Map<Integer, ScriptException> failures = runner.failures().bySink();
        dumps.deliverRest();
        return totals.result(failures, runner.warnings().all(), runner.spiller().spilledBytes());
    }

    private List<Runnable> tasks(Stage stage) {
        long[] pieceBytes = pieceBytes(stage.source());
        double workPerByte = work.getOrDefault(stage.id(), 0L)
                / (double) Math.max(1, Arrays.stream(pieceBytes).sum());
        int[] starts = stage.divide(pieceBytes, stage.source() instanceof ScanSplits ? 1 : sizing.partitionBytes());
        // Tasks that last as long as their stage fold more rows, and none idles while another has pieces left.
        boolean pooled = stage.piecesAreInterchangeable();
        AtomicInteger pool = new AtomicInteger();
        List<Runnable> tasks = new ArrayList<>();
        for (int i = 0; i < Math.min(starts.length - 1, pooled ? sizing.slots() : Integer.MAX_VALUE); i++) {
            int index = i;
            AtomicInteger next = pooled ? pool : new AtomicInteger(starts[i]);
            int end = pooled ? pieceBytes.length : starts[i + 1];
            tasks.add(() -> runTask(stage, index, new TaskPieces(next, end, pieceBytes, workPerByte, job.progress())));
        }
        return tasks;
    }

    private void runTask(Stage stage, int index, TaskPieces pieces) {

        totals.add(
                stage.id(),
                runner.run(
                        stage, index, 0, pieces::next, job.progress()::countRead, pieces::reached, new TaskActivity()));
        if (!sizing.small()) {
            dumps.taskEnded(stage, index);
        }
    }

    private long[] pieceBytes(RowSource source) {
        if (source instanceof ScanSplits scan) {
            return scan.splits().stream().mapToLong(Split::bytes).toArray();
        }
        long[] bytes = new long[source.pieces()];
        for (Exchange exchange : source.reads()) {
            for (int piece = 0; piece < bytes.length; piece++) {
                bytes[piece] += transport.weight(exchange, piece);
            }
        }
        return bytes;
    }

    private void release(Stage stage) {
        for (Exchange exchange : reads(stage)) {
            if (readers.merge(exchange.id(), -1, Integer::sum) == 0) {
                transport.drop(exchange.id());
            }
        }
    }

    private static List<Exchange> reads(Stage stage) {
        List<Exchange> reads = new ArrayList<>(stage.source().reads());
        stage.steps().forEach(step -> reads.addAll(step.operation().reads()));
        return reads;
    }
}
