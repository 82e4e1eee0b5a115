package trotter.engine.remote;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import trotter.engine.exchange.Exchange;
import trotter.engine.io.Split;
import trotter.engine.io.Storer;
import trotter.engine.job.ClusterJob;
import trotter.engine.job.Job;
import trotter.engine.job.JobResult;
import trotter.engine.job.Totals;
import trotter.engine.operator.ScanSplits;
import trotter.engine.planner.BackendCapacity;
import trotter.engine.planner.StagePlanner;
import trotter.engine.spill.BlockSerde;
import trotter.engine.spill.Spiller;
import trotter.engine.stage.FailedSinks;
import trotter.engine.stage.ProgressWeights;
import trotter.engine.stage.Stage;
import trotter.engine.stage.StagePlan;
import trotter.engine.task.TaskContext;
import trotter.engine.task.Warnings;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;

/**
 * The client's side of a job that runs on a cluster. It divides the stages into tasks, and adds up the tasks' reports.
 */
public final class RemoteJob {
    private final Job job;
    private final ClientEnvironment clientEnvironment;
    private final StagePlan plan;
    private final JobSerializer serializer = new JobSerializer();
    private final JobSpec jobSpec;
    private final Map<Integer, List<TaskSpec>> tasks = new HashMap<>();
    private final Map<Integer, Long> work;
    private final Map<Exchange, Set<Integer>> writers = new HashMap<>();
    private final Map<Integer, Stage> stagesById = new HashMap<>();
    private final List<Path> files = new ArrayList<>();

    /** The latest report of each task, by stage id and task index. Stages are in the order of the plan. */
    private final Map<Integer, SortedMap<Integer, TaskReport>> reports = new LinkedHashMap<>();

    /** The work of each stage that the job's progress includes, by stage id. */
    private final Map<Integer, Long> workDone = new HashMap<>();

    private final FailedSinks failures = new FailedSinks();

    /** @param settings the settings that the tasks get */
    public RemoteJob(Job job, BackendCapacity capacity, Settings settings, ClientEnvironment clientEnvironment) {
        this.job = job;
        this.clientEnvironment = clientEnvironment;
        plan = new StagePlanner(job, capacity).plan();
        work = ProgressWeights.of(plan.stages());
        PartitionAssignment assignment = new PartitionAssignment();

        for (Stage stage : plan.stages()) {
            tasks.put(stage.id(), assign(stage));
            assignment.add(stage, tasks(stage.id()));
            stagesById.put(stage.id(), stage.withSplits(List.of()));
            reports.put(stage.id(), new TreeMap<>());
            stage.writes()
                    .forEach(exchange -> writers.computeIfAbsent(exchange, absent -> new HashSet<>())
                            .add(stage.id()));

            job.progress().expect(work.getOrDefault(stage.id(), 0L));
        }
        boolean sameMachine = capacity.tasks() != BackendCapacity.Tasks.CLUSTER;
        // Constants were folded in the client's time zone, so tasks must use the same zone.
        String zone = TaskContext.alone(settings).zone().getID();
        jobSpec = new JobSpec(
                settings.with(Setting.TIME_ZONE.key(), zone),
                System.nanoTime(),
                clientEnvironment.describe(sameMachine),
                assignment,
                serializer.serializeStages(new JobSpec.Stages(stagesById, plan.scalars())),
                sameMachine);
        if (!sameMachine) {
            files.addAll(jobSpec.environment().files());
            job.programs().values().forEach(program -> files.addAll(program.localFiles()));
        }
    }

    private static List<TaskSpec> assign(Stage stage) {
        List<Split> splits = stage.source() instanceof ScanSplits scan ? scan.splits() : List.of();
        // The sizes of shuffle partitions are not known yet, so they count as equal.
        int[] starts = stage.divide(
                IntStream.range(0, stage.source().pieces())
                        .mapToLong(piece -> splits.isEmpty()
                                ? 1
                                : Math.max(1, splits.get(piece).bytes()))
                        .toArray(),
                1);
        return IntStream.range(0, starts.length - 1)
                .mapToObj(i -> new TaskSpec(
                        stage.id(),
                        stage.sinks(),
                        i,
                        starts[i],
                        starts[i + 1],
                        splits.isEmpty() ? List.of() : List.copyOf(splits.subList(starts[i], starts[i + 1]))))
                .toList();
    }

    /** The stages, each after those that it depends on. */
    public List<Stage> stages() {
        return plan.stages();
    }

    public List<TaskSpec> tasks(int stage) {
        return Objects.requireNonNull(tasks.get(stage));
    }

    public ClusterJob.@Nullable Listener listener() {
        return job.progress().listener();
    }

    public JobSpec jobSpec() {
        return jobSpec;
    }

    /** The objects of a class that the stages and their splits refer to, such as the file systems that they use. */
    public <T> Set<T> find(Class<T> type) {
        return JobSerializer.find(type, plan.stages());
    }

    /** The client's files that must be sent to the tasks, as {@link ShippedFiles}. */
    public List<Path> files() {

        return files;
    }

    /** The broadcasts that a stage writes for other stages. */
    public List<Exchange> broadcastsOf(Stage stage) {
        return stage.writes().stream()
                .filter(exchange -> exchange.broadcast() && !plan.dumps().containsValue(exchange))
                .toList();
    }

    /** The broadcasts that a stage may read. */
    public List<Exchange> broadcastsFor(Stage stage) {
        // Steps do not list the scalars that they read, so take every scalar whose writers all precede this stage.
        List<Exchange> read = new ArrayList<>(plan.scalars().values());
        stage.steps().forEach(step -> read.addAll(step.operation().reads()));
        return read.stream()
                .distinct()
                .filter(exchange -> stage.after().containsAll(writers.getOrDefault(exchange, Set.of())))
                .toList();
    }

    /**
     * Whether two attempts at one task may run at once. They may not if both could have outside effects, such as
     * writing to a database.
     */
    public boolean allowsSpeculation() {
        return job.programs().isEmpty() && job.storers().values().stream().allMatch(Storer::keepsAttemptsApart);
    }

    public Set<Integer> failedSinks() {
        return Set.copyOf(failures.bySink().keySet());
    }

    /** Whether a stage still serves a sink that has not failed. */
    public boolean isWanted(Stage stage) {
        return !failures.includeAll(stage.sinks());
    }

    /**
     * Records an attempt's report. Reports may come late or repeatedly, and only the latest attempt at each task
     * counts.
     *
     * @return whether this report is now the one that counts
     */
    public boolean accept(byte[] bytes) {
        TaskReport report = serializer.deserializeReport(bytes);
        Map<Integer, TaskReport> ofStage = Objects.requireNonNull(reports.get(report.stage()));
        TaskReport earlier = ofStage.get(report.index());
        if (earlier != null && earlier.attempt() >= report.attempt()) {
            return false;
        }
        ofStage.put(report.index(), report);
        report.failures().forEach((sink, failure) -> failures.add(Set.of(sink), failure));
        if (earlier == null) {

            advance(
                    report.stage(),
                    ofStage.size() / (double) tasks(report.stage()).size());
            if (report.counts() != null
                    && Objects.requireNonNull(stagesById.get(report.stage())).readsInput()) {
                job.progress().countRead(report.counts().sourceRows());
            }
        }
        return true;
    }

    /** Moves the job's progress on to this fraction of a stage. It never goes back, though tasks may start again. */
    public void advance(int stage, double fraction) {
        long done = (long) (work.getOrDefault(stage, 0L) * Math.min(1, fraction));
        long before = workDone.getOrDefault(stage, 0L);
        if (done > before) {
            workDone.put(stage, done);
            job.progress().advance(done - before);
        }
    }

    /** Whether every task of a stage has reported. */
    public boolean hasEnded(Stage stage) {
        return reportsOf(stage).size() == tasks(stage.id()).size();
    }

    /**
     * Fails the sinks of these stages, for a cause that no task could report, such as a job that the cluster refused.
     */
    public void fail(Collection<Stage> stages, ScriptException failure) {
        for (Stage stage : stages) {
            failures.add(stage.sinks(), failure.orAt(stage.label().span()));
        }
    }

    public void throwIfCancelled() {
        if (job.progress().isCancelled()) {
            throw new CancellationException();
        }
    }

    /**
     * Ends the job: keeps the output of the attempts that count, delivers the rows of DUMPs, and returns the totals.
     *
     * @param blocks gives the blocks of a DUMP's exchange, in order
     */
    public JobResult finish(Function<Exchange, Iterator<byte[]>> blocks) {
        Totals totals = new Totals(plan);
        Warnings warnings = new Warnings(job.settings());
        Set<String> attempts = new HashSet<>();
        long spilledBytes = 0;
        for (Stage stage : stages()) {
            for (TaskReport report : reportsOf(stage)) {
                if (report.counts() != null) {
                    totals.add(stage.id(), report.counts());
                }
                report.warnings()
                        .forEach((key, warning) ->
                                warnings.forScan(key.scan()).warn(key.event(), warning.count(), warning::first));
                clientEnvironment.receive(report.output());
                attempts.add(TaskContext.attemptName(stage.firstTask() + report.index(), report.attempt()));
                spilledBytes += report.spilledBytes();
            }
        }

        job.storers().forEach((sink, storer) -> failures.unlessFailed(Set.of(sink), () -> storer.keep(attempts)));
        totals.completeParts(job.storers(), failures);
        plan.dumps()
                .forEach((sink, exchange) -> failures.unlessFailed(Set.of(sink), () -> {
                    try (Spiller spiller = new Spiller(job.settings(), 1)) {
                        job.deliver(BlockSerde.receive(blocks.apply(exchange), spiller));
                    }
                }));
        return totals.result(failures.bySink(), warnings.all(), spilledBytes);
    }

    Set<Integer> sinksEndingIn(Stage stage) {
        return stage.sinks().stream()
                .filter(sink ->
                        plan.ends().getOrDefault(sink, List.of()).stream().anyMatch(end -> end.stage() == stage.id()))
                .collect(Collectors.toSet());
    }

    Collection<TaskReport> reportsOf(Stage stage) {
        return Objects.requireNonNull(reports.get(stage.id())).values();
    }
}
