package trotter.engine.planner;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.exchange.Exchange;
import trotter.engine.io.Split;
import trotter.engine.operator.CheckTextOrder;
import trotter.engine.operator.FilterRows;
import trotter.engine.operator.OperatorFactory;
import trotter.engine.operator.ProjectRows;
import trotter.engine.operator.ReplaySteps;
import trotter.engine.operator.SampleKeys;
import trotter.engine.operator.SamplingLoader;
import trotter.engine.operator.ScanSplits;
import trotter.engine.operator.UnnestRows;
import trotter.engine.stage.Step;
import trotter.language.optimiser.Effects;
import trotter.language.plan.Label;

/**
 * Plans the sample of keys that a shuffle needs before it starts. Where it can, a stage of its own probes the input.
 * Otherwise the sample is taken from the rows as they pass, and they wait in an exchange until it is complete.
 */
record SamplePlanner(StageGraph graph, Sizing sizing) {
    private static final int SAMPLES_PER_PARTITION = 64;
    private static final int GUESSED_ROW_BYTES = 64;

    /** Neighbouring rows may all be alike, so even partitions need many probes more than they need many rows. */
    private static final int PROBES_PER_PARTITION = 4;

    private static final int LEAST_PROBES = 256;
    private static final int PROBES_PER_TASK = 128;

    /** Every task of the shuffle reads and sorts the whole sample. */
    private static final long MOST_BYTES = 16 << 20;

    /** A broadcast of some of the flow's keys, as {@link SampleKeys} gives them. */
    Exchange sample(KeyedFlow keyed, long bytes, int partitions, Label label) {
        Flow keys = sizing.small() ? null : byProbing(keyed, partitions, label);
        if (keys == null) {
            int stride = stride(bytes, partitions);
            long share = MOST_BYTES / keyed.flow().tasks();
            keys = graph.thenNumbered(
                    keyed.flow(),
                    firstWriter -> new SampleKeys(keyed.layout(), stride, share, new SampleKeys.ByWriter(firstWriter)),
                    label);
        }
        return graph.gather(keys, true, label);
    }

    /**
     * Samples the input files directly. Returns null unless the rows come from one LOAD through steps that can be run
     * twice.
     */
    private @Nullable Flow byProbing(KeyedFlow keyed, int partitions, Label label) {
        Flow.End end = keyed.flow().ends().get(0);
        if (keyed.flow().ends().size() > 1 || !(end.stage().source instanceof ScanSplits scan)) {
            return null;
        }
        Deque<OperatorFactory> steps = new ArrayDeque<>();
        for (int at = end.step(); at != Step.SOURCE; ) {
            MutableStage.PlannedStep step = end.stage().steps.get(at);
            if (!step.reads().isEmpty() || !isRepeatable(step.operation())) {
                return null;
            }
            steps.addFirst(step.operation());
            at = step.input();
        }
        List<SamplingLoader.Probe> probes =
                SamplingLoader.over(scan, Math.max(LEAST_PROBES, PROBES_PER_PARTITION * partitions));
        if (probes.isEmpty()) {
            return null;
        }
        long bytes = probes.stream().mapToLong(Split::bytes).sum();
        int tasks = Math.max(1, Math.min(sizing.slots(), probes.size() / PROBES_PER_TASK));
        Flow rows = graph.start(
                new ScanSplits(scan.load(), new SamplingLoader(scan.loader()), List.copyOf(probes)),
                label,
                tasks,
                false,
                bytes,
                false);
        OperatorFactory sample = new SampleKeys(
                keyed.layout(),
                stride(bytes, partitions),
                MOST_BYTES / tasks,
                new SampleKeys.ByProbe(
                        probes.stream().mapToInt(SamplingLoader.Probe::split).toArray()));
        return graph.then(
                graph.then(rows, new ReplaySteps(List.copyOf(steps)), List.of(), label), sample, List.of(), label);
    }

    private static boolean isRepeatable(OperatorFactory operation) {
        return operation instanceof UnnestRows
                || operation instanceof CheckTextOrder
                || (operation instanceof FilterRows filter && Effects.isPure(filter.condition()))
                || (operation instanceof ProjectRows project && Effects.arePure(project.fields()));
    }

    private static int stride(long bytes, int partitions) {
        return (int) Math.max(1, Math.min(1 << 24, bytes / GUESSED_ROW_BYTES / SAMPLES_PER_PARTITION / partitions));
    }
}
