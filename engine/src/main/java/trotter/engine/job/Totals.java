package trotter.engine.job;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import trotter.engine.io.Storer;
import trotter.engine.operator.ScanSplits;
import trotter.engine.stage.FailedSinks;
import trotter.engine.stage.PlanNode;
import trotter.engine.stage.Stage;
import trotter.engine.stage.StagePlan;
import trotter.engine.stage.Step;
import trotter.engine.stage.TaskCounts;
import trotter.engine.task.Warnings;
import trotter.language.source.ScriptException;

/** Adds up what the tasks of a job did, in any back end. Threads share it. */
public final class Totals {
    private final StagePlan plan;
    private final Map<Integer, TaskCounts> byStage = new HashMap<>();
    private final Map<Integer, Map<String, Long>> files = new HashMap<>();

    public Totals(StagePlan plan) {
        this.plan = plan;
    }

    public synchronized void add(int stage, TaskCounts task) {
        TaskCounts before = byStage.get(stage);
        byStage.put(stage, before == null ? task : before.plus(task));
        for (Map.Entry<Integer, Map<String, Long>> sink : task.files().entrySet()) {
            Map<String, Long> earlier = files.putIfAbsent(sink.getKey(), new HashMap<>(sink.getValue()));
            if (earlier != null) {
                earlier.putAll(sink.getValue());
            }
        }
    }

    /**
     * After the last task, tells each storer which files its tasks wrote, and joins the parts of outputs that must have
     * one part.
     */
    public synchronized void completeParts(Map<Integer, Storer> storers, FailedSinks failures) {
        for (Map.Entry<Integer, Storer> storer : storers.entrySet()) {
            storer.getValue().expect(files.getOrDefault(storer.getKey(), Map.of()));
        }
        plan.joinParts(failures);
    }

    public synchronized JobResult result(
            Map<Integer, ScriptException> failures, List<Warnings.Warning> warnings, long spilledBytes) {
        Map<Integer, Long> rowsRead = new HashMap<>();
        for (Stage stage : plan.stages()) {
            TaskCounts counts = byStage.get(stage.id());
            if (counts != null && stage.readsInput() && stage.source() instanceof ScanSplits scan) {
                // Several scans of one LOAD read the same rows.
                rowsRead.put(
                        scan.load().id(),
                        Math.max(rowsRead.getOrDefault(scan.load().id(), 0L), counts.sourceRows()));
            }
        }
        Map<Integer, Long> rowsWritten = new HashMap<>();
        for (Map.Entry<Integer, List<StagePlan.Place>> sink : plan.ends().entrySet()) {
            if (!failures.containsKey(sink.getKey())) {
                rowsWritten.put(sink.getKey(), rowsAt(sink.getValue()));
            }
        }
        return new JobResult(rowsRead, rowsWritten, failures, warnings, spilledBytes, profile(failures.keySet()));
    }

    private Profile profile(Set<Integer> failedSinks) {
        List<Profile.Work> work = new ArrayList<>();
        Map<Integer, Stage> stages = new HashMap<>();
        for (Stage stage : plan.stages()) {
            stages.put(stage.id(), stage);
            TaskCounts counts = byStage.get(stage.id());
            for (int step = Step.SOURCE; counts != null && step < stage.steps().size(); step++) {
                work.add(new Profile.Work(
                        step == Step.SOURCE
                                ? stage.label()
                                : stage.steps().get(step).label(),
                        counts.at(step)));
            }
        }
        List<Profile.Relation> relations = new ArrayList<>();
        for (PlanNode node : plan.nodes()) {
            long rows = 0;
            boolean whole = !node.filtered();
            for (StagePlan.Place place : node.ends()) {
                Stage stage = Objects.requireNonNull(stages.get(place.stage()));
                TaskCounts counts = byStage.get(place.stage());
                Set<Integer> sinks = place.step() == Step.SOURCE
                        ? stage.sinks()
                        : stage.steps().get(place.step()).sinks();
                rows += counts == null ? 0 : counts.at(place.step()).rowsOut();
                whole &= !failedSinks.containsAll(sinks)
                        && (counts == null || !counts.at(place.step()).stopped());
            }
            relations.add(new Profile.Relation(node, rows, whole));
        }
        return new Profile(work, relations);
    }

    private long rowsAt(List<StagePlan.Place> places) {
        long rows = 0;
        for (StagePlan.Place place : places) {
            TaskCounts counts = byStage.get(place.stage());
            rows += counts == null ? 0 : counts.at(place.step()).rowsIn();
        }
        return rows;
    }
}
