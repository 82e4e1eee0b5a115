package trotter.hadoop.mapreduce;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import trotter.engine.exchange.Exchange;

/** The files of blocks that the counted attempts have left. */
final class PendingBlockFiles {
    private final Map<List<Integer>, List<BlockFile>> byTask = new HashMap<>();

    /** They replace those of an earlier attempt. */
    void put(int stage, int index, List<BlockFile> files) {
        byTask.put(List.of(stage, index), files);
    }

    /** By writer. */
    List<BlockFile> of(List<Exchange> exchanges) {
        return byTask.values().stream()
                .flatMap(List::stream)
                .filter(file -> exchanges.contains(file.exchange()))
                .sorted(Comparator.comparingInt(BlockFile::writer))
                .toList();
    }
}
