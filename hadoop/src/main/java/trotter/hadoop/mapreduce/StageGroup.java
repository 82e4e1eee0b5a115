package trotter.hadoop.mapreduce;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import trotter.engine.exchange.Exchange;
import trotter.engine.remote.RemoteJob;
import trotter.engine.stage.Stage;

/**
 * The stages that one MapReduce job runs, as map tasks and as reducers. Blocks from the former to the latter go through
 * Hadoop's shuffle. All other blocks wait in files for a later job.
 */
record StageGroup(List<Stage> mapStages, List<Stage> reduceStages) {
    /** Picks all the waiting stages that can run in the next MapReduce job. Any stage that is not waiting has ended. */
    static StageGroup next(RemoteJob job, List<Stage> waiting, BlockFileIndex blockFiles) {
        List<Stage> mapStages = waiting.stream()
                .filter(stage -> unfinishedInputs(stage, waiting).isEmpty() && needsNoShuffle(stage, blockFiles))
                .toList();
        List<Stage> reduceStages = new ArrayList<>();
        for (Stage stage : waiting) {
            // A broadcast is whole only when the job that writes it has ended.
            List<Exchange> broadcasts = job.broadcastsFor(stage);
            if (!has(mapStages, stage)
                    && unfinishedInputs(stage, waiting).stream()
                            .allMatch(earlier ->
                                    has(mapStages, earlier) && Collections.disjoint(earlier.writes(), broadcasts))
                    && !stage.source().reads().isEmpty()) {
                reduceStages.add(stage);
            }
        }
        return new StageGroup(mapStages, reduceStages);
    }

    List<Stage> stages() {
        return Stream.concat(mapStages.stream(), reduceStages.stream()).toList();
    }

    boolean runs(Stage stage) {
        return has(mapStages, stage) || has(reduceStages, stage);
    }

    /**
     * Whether each input file of a stage holds a single partition, so that map tasks can read them without a shuffle.
     */
    private static boolean needsNoShuffle(Stage stage, BlockFileIndex blockFiles) {
        return blockFiles.of(stage.source().reads()).stream().allMatch(file -> file.partition() != BlockFile.MIXED);
    }

    private static List<Stage> unfinishedInputs(Stage stage, List<Stage> waiting) {
        return waiting.stream()
                .filter(earlier -> stage.after().contains(earlier.id()))
                .toList();
    }

    private static boolean has(List<Stage> stages, Stage stage) {
        return stages.stream().anyMatch(other -> other.id() == stage.id());
    }
}
