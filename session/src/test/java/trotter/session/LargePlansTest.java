package trotter.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import trotter.engine.io.BatchReader;
import trotter.engine.io.Loader;
import trotter.engine.io.Split;
import trotter.engine.job.Job;
import trotter.engine.join.BroadcastJoin;
import trotter.engine.join.BroadcastLimit;
import trotter.engine.join.ShuffledJoin;
import trotter.engine.operator.FinalAggregation;
import trotter.engine.operator.OperatorFactory;
import trotter.engine.operator.SampleKeys;
import trotter.engine.operator.ScanSplits;
import trotter.engine.operator.ShuffleRows;
import trotter.engine.planner.BackendCapacity;
import trotter.engine.planner.StagePlanner;
import trotter.engine.stage.Stage;
import trotter.engine.stage.Step;
import trotter.engine.task.TaskContext;
import trotter.language.plan.Load;
import trotter.language.setting.Settings;

/** Plans for 800 slots over inputs that exist only as sizes. */
class LargePlansTest {
    private static final long MEGABYTE = 1 << 20;
    private static final int SLOTS = 800;
    private static final Map<String, Sized> INPUTS = Map.of(
            "huge",
            new Sized(80_000, new Piece(128 * MEGABYTE, 1)),
            "large",
            new Sized(256, new Piece(16 * MEGABYTE, 1)),
            "middling",
            new Sized(4, new Piece(16 * MEGABYTE, 1)),
            "small",
            new Sized(1, new Piece(12 * MEGABYTE, 1)),
            "packed",
            new Sized(1, new Piece(12 * MEGABYTE, 6)),
            "unknown",
            new Sized(1, new Piece(0, 1)));

    private record Piece(long bytes, int expansion) implements Split {
        @Override
        public long expandedBytes() {
            return bytes * expansion;
        }
    }

    private record Sized(int count, Piece piece) implements Loader {
        @Override
        public List<Split> splits(long targetBytes) {
            return Collections.nCopies(count, piece);
        }

        @Override
        public Split part(Split split, long from, long to) {
            return piece.expansion == 1 ? new Piece(to - from, 1) : null;
        }

        @Override
        public BatchReader open(Split split, Load load, TaskContext task) {
            throw new AssertionError("planning reads nothing");
        }
    }

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ORDER huge BY k",
                "RANK (FILTER huge BY n > 1) BY k",
                "JOIN huge BY k FULL, small BY k USING 'skewed'"
            })
    void aPlainScanIsProbedAndNotBuffered(String relation) throws IOException {
        List<Stage> stages = plan(relation);
        assertThat(stages)
                .filteredOn(stage -> stage.source() instanceof ScanSplits && !stage.readsInput())
                .singleElement()
                .satisfies(stage -> {
                    assertThat(stage.bytes()).isBetween(MEGABYTE, 100 * MEGABYTE);
                    assertThat(stage.tasks()).isBetween(2, SLOTS);
                });
        assertThat(stages.stream().filter(stage -> stage.readsInput()))
                .allMatch(stage -> stage.steps().stream().anyMatch(step -> step.operation() instanceof ShuffleRows));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ORDER huge BY k",
                "ORDER (FILTER huge BY RANDOM() < 0.5) BY k",
                "ORDER (DISTINCT huge) BY k",
                "RANK (UNION huge, packed) BY k"
            })
    void theSampleIsSmallInTotalAndShufflesHaveBoundedReaders(String relation) throws IOException {
        List<Stage> stages = plan(relation);
        long bytes = 0;
        for (Stage stage : stages) {
            for (Step step : stage.steps()) {
                bytes += step.operation() instanceof SampleKeys sample ? sample.mostBytes() * stage.tasks() : 0;
            }
        }
        assertThat(bytes).isBetween(MEGABYTE, 16 * MEGABYTE);
        assertThat(stages)
                .allMatch(
                        stage -> stage.tasks() > 0 && (stage.source() instanceof ScanSplits || stage.tasks() <= 4096));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "small BY k",
                "packed BY k",
                "(FOREACH small GENERATE FLATTEN(TOKENIZE(k))) BY $0",
                "unknown BY k USING 'replicated'",
                "(LIMIT unknown 100) BY k",
                "(FOREACH (GROUP small BY (k, n)) GENERATE FLATTEN(group)) BY $0"
            })
    void aSideThatIsLikelySmallIsBroadcast(String side) throws IOException {
        assertThat(operations(plan("JOIN huge BY k, " + side))).anyMatch(BroadcastJoin.class::isInstance);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "unknown",
                "(FOREACH (UNION middling, packed, packed) GENERATE FLATTEN(TOKENIZE(k)), *)",
                "(STREAM small THROUGH `cat`)"
            })
    void aSideThatMayBeLargeIsBroadcastOnlyUpToALimit(String side) throws IOException {
        List<Stage> stages = plan("JOIN huge BY k, " + side + " BY $0");
        long bytes = 0;
        for (Stage stage : stages) {
            for (Step step : stage.steps()) {
                bytes += step.operation() instanceof BroadcastLimit limit ? limit.mostBytes() * stage.tasks() : 0;
            }
        }
        assertThat(bytes).isBetween(MEGABYTE, 256 * MEGABYTE);
        assertThat(operations(stages))
                .filteredOn(BroadcastJoin.class::isInstance)
                .singleElement()
                .matches(join -> ((BroadcastJoin) join).builds().get(0).overflows() != null);
        assertThat(stages).anyMatch(stage -> stage.source() instanceof ShuffledJoin);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"CROSS small, middling", "CROSS small, huge", "CROSS huge, (DISTINCT huge), (ORDER huge BY k)"})
    void aHeavyCrossFillsEverySlot(String relation) throws IOException {
        assertThat(plan(relation))
                .filteredOn(stage -> operations(List.of(stage)).stream().anyMatch(BroadcastJoin.class::isInstance))
                .singleElement()
                .matches(stage -> stage.tasks() >= SLOTS);
    }

    @Test
    void groupAllSendsOnlyFoldedRowsToItsOneTask() throws IOException {
        List<Stage> stages =
                plan("FOREACH (GROUP huge ALL) { once = DISTINCT huge.k; GENERATE COUNT(once), AVG(huge.n); }");
        assertThat(stages)
                .allMatch(stage -> !(stage.source() instanceof FinalAggregation groups)
                        || groups.sides().stream().noneMatch(FinalAggregation.Side::collects));
        assertThat(stages)
                .as("the distinct keys are found in parallel")
                .anyMatch(stage -> stage.source() instanceof FinalAggregation && stage.tasks() > 100);
    }

    /** A cluster's tasks are fixed before any runs, so a low estimate cannot be made up for later. */
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "GROUP huge BY k; 999; 999",
                "ORDER (FILTER (FOREACH (FILTER huge BY n > 1) GENERATE k, n + 1 AS n) BY n < 9) BY k; 999; 999",
                "ORDER (JOIN huge BY k, small BY k) BY $1; 999; 999",
                "GROUP (FOREACH large GENERATE n) BY n; 4; 32",
                "GROUP (STREAM large THROUGH `cat`) BY $0; 16; 128",
                "JOIN (STREAM small THROUGH `cat`) BY $0, (STREAM middling THROUGH `cat`) BY $0; 1; 2"
            })
    void aClusterGetsTasksInProportionToWhatIsShuffled(String relation, int least, int most) throws IOException {
        List<Stage> stages = plan(relation, BackendCapacity.cluster(1024 * MEGABYTE, 1, Settings.DEFAULTS));
        assertThat(stages.get(stages.size() - 1).tasks()).isBetween(least, most);
    }

    private static List<OperatorFactory> operations(List<Stage> stages) {
        return stages.stream()
                .flatMap(stage -> stage.steps().stream())
                .map(Step::operation)
                .toList();
    }

    private List<Stage> plan(String relation) throws IOException {
        return plan(relation, new BackendCapacity(BackendCapacity.Tasks.THREADS, SLOTS, 1024 * MEGABYTE));
    }

    private List<Stage> plan(String relation, BackendCapacity capacity) throws IOException {
        StringBuilder script = new StringBuilder();
        for (String name : INPUTS.keySet()) {
            Files.writeString(folder.resolve(name), "");
            script.append(name + " = LOAD '" + name + "' AS (k:chararray, n:int);\n");
        }
        script.append("result = " + relation + ";\nSTORE result INTO 'out';");
        List<Stage> stages = new ArrayList<>();
        assertThat(WatchedSession.problems(folder, Settings.DEFAULTS, script.toString(), job -> {
                    Map<Integer, Loader> loaders = new HashMap<>();
                    job.query()
                            .loads()
                            .forEach(load -> loaders.put(
                                    load.id(), INPUTS.get(load.location().written())));
                    Job large = new Job(
                            job.query(),
                            loaders,
                            job.storers(),
                            job.programs(),
                            job.dumps(),
                            job.functions(),
                            job.settings(),
                            job.progress());
                    stages.addAll(new StagePlanner(large, capacity).plan().stages());
                }))
                .isEmpty();
        return stages;
    }
}
