package trotter.engine.job;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import trotter.engine.operator.ScanSplits;
import trotter.engine.stage.Counts;
import trotter.engine.stage.Stage;
import trotter.engine.stage.StagePlan;
import trotter.engine.task.Warnings;
import trotter.language.source.ScriptException;

/** Adds up what the tasks of a job did, in any back end. Threads share it. */
public final class Totals {
    private final StagePlan plan;
    private final Map<Integer, Counts> byStage = new HashMap<>();

    public Totals(StagePlan plan) {
        this.plan = plan;
    }

    public synchronized void add(int stage, Counts task) {
        Counts before = byStage.get(stage);
        byStage.put(stage, before == null ? task : before.plus(task));
    }

    public synchronized Outcome outcome(
            Map<Integer, ScriptException> failures, List<Warnings.Warning> warnings, long spilledBytes) {
        Map<Integer, Long> rowsRead = new HashMap<>();
        for (Stage stage : plan.stages()) {
            Counts counts = byStage.get(stage.id());
            if (counts != null && !stage.isSample() && stage.source() instanceof ScanSplits scan) {
                rowsRead.put(scan.load().id(), rowsRead.getOrDefault(scan.load().id(), 0L) + counts.sourceRows());
            }
        }
        Map<Integer, Long> rowsWritten = new HashMap<>();
        for (Map.Entry<Integer, List<StagePlan.Place>> sink : plan.ends().entrySet()) {
            if (!failures.containsKey(sink.getKey())) {
                rowsWritten.put(sink.getKey(), rowsAt(sink.getValue()));
            }
        }
        return new Outcome(rowsRead, rowsWritten, failures, warnings, spilledBytes);
    }

    private long rowsAt(List<StagePlan.Place> places) {
        long rows = 0;
        for (StagePlan.Place place : places) {
            Counts counts = byStage.get(place.stage());
            rows += counts == null ? 0 : counts.stepRows()[place.step()];
        }
        return rows;
    }
}
