package trotter.hadoop.mapreduce;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import trotter.engine.exchange.Exchange;

/** The client's list of the block files that tasks have written. Only the latest attempt at each task counts. */
final class BlockFileIndex {
    private final Map<List<Integer>, List<BlockFile>> byTask = new HashMap<>();

    /** Records a task's files, in place of those of an earlier attempt. */
    void put(int stage, int index, List<BlockFile> files) {
        byTask.put(List.of(stage, index), files);
    }

    /** The files of these exchanges, sorted by writer. */
    List<BlockFile> of(List<Exchange> exchanges) {
        return byTask.values().stream()
                .flatMap(List::stream)
                .filter(file -> exchanges.contains(file.exchange()))
                .sorted(Comparator.comparingInt(BlockFile::writer))
                .toList();
    }
}
