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
import java.util.stream.IntStream;
import trotter.engine.exchange.Exchange;
import trotter.engine.io.Split;
import trotter.engine.io.Storer;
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

/** The client's side of a job whose tasks a cluster runs: cuts it into tasks, and adds up their reports. */
public final class RemoteJob {
    private final Job job;
    private final ClientEnvironment equipment;
    private final StagePlan plan;
    private final JobSerializer wire = new JobSerializer();
    private final JobSpec bundle;
    private final Map<Integer, List<TaskSpec>> tasks = new HashMap<>();
    private final Map<Integer, Long> work;
    private final Map<Exchange, Set<Integer>> writers = new HashMap<>();
    /** The ids of the stages whose rows count as read. */
    private final Set<Integer> scans = new HashSet<>();

    /** By stage and task, in the order of the plan. */
    private final Map<Integer, SortedMap<Integer, TaskReport>> reports = new LinkedHashMap<>();

    private final Map<Integer, ScriptException> failures = new HashMap<>();

    /** @param settings those that the tasks get */
    public RemoteJob(Job job, BackendCapacity capacity, Settings settings, ClientEnvironment equipment) {
        this.job = job;
        this.equipment = equipment;
        plan = new StagePlanner(job, capacity).plan();
        work = ProgressWeights.of(plan.stages());
        PartitionAssignment routes = new PartitionAssignment();
        Map<Integer, Stage> bare = new HashMap<>();
        for (Stage stage : plan.stages()) {
            tasks.put(stage.id(), assign(stage));
            routes.add(stage, tasks(stage.id()));
            bare.put(stage.id(), JobSpec.withSplits(stage, List.of()));
            reports.put(stage.id(), new TreeMap<>());
            stage.writes()
                    .forEach(exchange -> writers.computeIfAbsent(exchange, absent -> new HashSet<>())
                            .add(stage.id()));
            if (stage.source() instanceof ScanSplits && !stage.isSample()) {
                scans.add(stage.id());
            }
            job.progress().expect(work.getOrDefault(stage.id(), 0L));
        }
        boolean sameMachine = capacity.tasks() != BackendCapacity.Tasks.CLUSTER;
        // Constants were worked out in the client's zone, so rows must be read in it too.
        String zone = TaskContext.alone(settings).zone().getID();
        bundle = new JobSpec(
                settings.with(Setting.TIME_ZONE.key(), zone),
                System.nanoTime(),
                equipment.pack(sameMachine),
                routes,
                wire.packStages(new JobSpec.Stages(bare, plan.scalars())),
                sameMachine);
    }

    private static List<TaskSpec> assign(Stage stage) {
        List<Split> splits = stage.source() instanceof ScanSplits scan ? scan.splits() : List.of();
        // Nothing has been shuffled yet, so partitions are taken to be equal.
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

    /** Each after those that it waits for. */
    public List<Stage> stages() {
        return plan.stages();
    }

    public List<TaskSpec> tasks(int stage) {
        return Objects.requireNonNull(tasks.get(stage));
    }

    public JobSpec bundle() {
        return bundle;
    }

    /** The client's files that belong in the tasks' {@link ShippedFiles}. */
    public List<Path> files() {
        List<Path> files = new ArrayList<>();
        if (!bundle.sameMachine()) {
            files.addAll(bundle.kit().files());
            job.programs().values().forEach(program -> files.addAll(program.localFiles()));
        }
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
        // Steps do not list their scalars, but a stage waits for every writer of those that it reads.
        List<Exchange> read = new ArrayList<>(plan.scalars().values());
        stage.steps().forEach(step -> read.addAll(step.operation().reads()));
        return read.stream()
                .distinct()
                .filter(exchange -> stage.after().containsAll(writers.getOrDefault(exchange, Set.of())))
                .toList();
    }

    /** Whether two attempts at one task may run at once: not if both could write to a database. */
    public boolean bearsTwins() {
        return job.programs().isEmpty() && job.storers().values().stream().allMatch(Storer::keepsAttemptsApart);
    }

    public Set<Integer> failedSinks() {
        return Set.copyOf(failures.keySet());
    }

    /** Whether a stage still serves a sink that has not failed. */
    public boolean isWanted(Stage stage) {
        return !failures.keySet().containsAll(stage.sinks());
    }

    /**
     * Takes an attempt's report, at any time and however often. The latest attempt at each task counts.
     *
     * @return whether this is now that attempt
     */
    public boolean accept(byte[] bytes) {
        TaskReport report = wire.unpackReport(bytes);
        Map<Integer, TaskReport> ofStage = Objects.requireNonNull(reports.get(report.stage()));
        TaskReport earlier = ofStage.get(report.index());
        if (earlier != null && earlier.attempt() >= report.attempt()) {
            return false;
        }
        ofStage.put(report.index(), report);
        report.failures().forEach(failures::putIfAbsent);
        if (earlier == null) {

            job.progress()
                    .advance(work.getOrDefault(report.stage(), 0L)
                            / tasks(report.stage()).size());
            if (report.counts() != null && scans.contains(report.stage())) {
                job.progress().countRead(report.counts().sourceRows());
            }
        }
        return true;
    }

    /** Whether every task of a stage has reported. */
    public boolean hasEnded(Stage stage) {
        return reportsOf(stage).size() == tasks(stage.id()).size();
    }

    /** Fails what these stages serve, for a reason that no task could report. */
    public void fail(Collection<Stage> stages, ScriptException failure) {
        for (Stage stage : stages) {
            ScriptException placed = failure.orAt(stage.label().span());
            stage.sinks().forEach(sink -> failures.putIfAbsent(sink, placed));
        }
    }

    public void throwIfCancelled() {
        if (job.progress().isCancelled()) {
            throw new CancellationException();
        }
    }

    /**
     * Keeps the parts that the counted attempts wrote, and hands over the rows of DUMPs.
     *
     * @param blocks of a DUMP's exchange, in order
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
                report.warnings().forEach((key, warning) -> warnings.warn(key, warning.count(), warning::first));
                equipment.receive(report.traces());
                attempts.add(TaskContext.attemptName(stage.firstTask() + report.index(), report.attempt()));
                spilledBytes += report.spilledBytes();
            }
        }
        FailedSinks failed = new FailedSinks();
        failures.forEach((sink, failure) -> failed.add(Set.of(sink), failure));
        job.storers().forEach((sink, storer) -> failed.unlessFailed(Set.of(sink), () -> storer.keep(attempts)));
        totals.completeParts(job.storers(), failed);
        plan.dumps()
                .forEach((sink, exchange) -> failed.unlessFailed(Set.of(sink), () -> {
                    try (Spiller spiller = new Spiller(job.settings(), 1)) {
                        job.deliver(BlockSerde.receive(blocks.apply(exchange), spiller));
                    }
                }));
        return totals.outcome(failed.bySink(), warnings.all(), spilledBytes);
    }

    private Collection<TaskReport> reportsOf(Stage stage) {
        return Objects.requireNonNull(reports.get(stage.id())).values();
    }
}
