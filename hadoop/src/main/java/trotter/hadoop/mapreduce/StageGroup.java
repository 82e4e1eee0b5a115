package trotter.hadoop.mapreduce;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import trotter.engine.exchange.Exchange;
import trotter.engine.remote.RemoteJob;
import trotter.engine.stage.Stage;

/**
 * The stages that one MapReduce job runs. Blocks from its maps to its reducers go through Hadoop's shuffle, and all others
 * are held in files until a later round.
 */
record StageGroup(List<Stage> mapped, List<Stage> reduced) {
    /** As many of the waiting stages as can run now. All others have ended. */
    static StageGroup next(RemoteJob job, List<Stage> waiting, PendingBlockFiles held) {
        List<Stage> mapped = waiting.stream()
                .filter(stage -> awaited(stage, waiting).isEmpty() && needsNoShuffle(stage, held))
                .toList();
        List<Stage> reduced = new ArrayList<>();
        for (Stage stage : waiting) {
            // A broadcast is whole only when the job that writes it has ended.
            List<Exchange> broadcasts = job.broadcastsFor(stage);
            if (!has(mapped, stage)
                    && awaited(stage, waiting).stream()
                            .allMatch(earlier ->
                                    has(mapped, earlier) && Collections.disjoint(earlier.writes(), broadcasts))
                    && !stage.source().reads().isEmpty()) {
                reduced.add(stage);
            }
        }
        return new StageGroup(mapped, reduced);
    }

    List<Stage> stages() {
        return Stream.concat(mapped.stream(), reduced.stream()).toList();
    }

    boolean runs(Stage stage) {
        return has(mapped, stage) || has(reduced, stage);
    }

    /** A map can read its partitions straight from files that hold nothing else. */
    private static boolean needsNoShuffle(Stage stage, PendingBlockFiles held) {
        return held.of(stage.source().reads()).stream().allMatch(file -> file.partition() != BlockFile.MIXED);
    }

    private static List<Stage> awaited(Stage stage, List<Stage> waiting) {
        return waiting.stream()
                .filter(earlier -> stage.after().contains(earlier.id()))
                .toList();
    }

    private static boolean has(List<Stage> stages, Stage stage) {
        return stages.stream().anyMatch(other -> other.id() == stage.id());
    }
}
