package trotter.engine.remote;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import trotter.engine.io.Split;
import trotter.engine.job.Progress;
import trotter.engine.job.TaskPieces;

/**
 * One task of a stage. Its share of the input is fixed, so every attempt at it gives the same rows.
 *
 * @param sinks the ids of the sinks that depend on the stage
 * @param from the first piece of the stage's source that it reads; {@code to} is one more than the last
 * @param splits those pieces, if the stage scans a LOAD
 */
public record TaskSpec(int stage, Set<Integer> sinks, int index, int from, int to, List<Split> splits)
        implements Serializable {
    public long bytes() {
        return splits.stream().mapToLong(Split::bytes).sum();
    }

    /**
     * The machines that hold its input. Only the middle split is asked, since each answer costs a call to the file
     * system.
     */
    public List<String> hosts() {
        return splits.isEmpty() ? List.of() : splits.get(splits.size() / 2).hosts();
    }

    /** Its pieces, which count as progress while they are read. Those of a shuffle count as equal. */
    TaskPieces pieces(Progress progress) {
        long[] sizes = new long[to];
        for (int piece = from; piece < to; piece++) {
            sizes[piece] =
                    splits.isEmpty() ? 1 : Math.max(1, splits.get(piece - from).bytes());
            progress.expect(sizes[piece]);
        }
        return new TaskPieces(new AtomicInteger(from), to, sizes, 1, progress);
    }

    /**
     * Its splits, indexed by their positions in the whole input, as operators expect. Other positions must not be read.
     */
    List<Split> allSplits() {
        return new AbstractList<>() {
            @Override
            public Split get(int piece) {
                return splits.get(piece - from);
            }

            @Override
            public int size() {
                return to;
            }
        };
    }
}
