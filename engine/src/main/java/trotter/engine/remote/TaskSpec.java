package trotter.engine.remote;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.List;
import java.util.Set;
import trotter.engine.io.Split;

/**
 * One task of a stage. Its pieces are fixed, so every attempt at it gives the same rows.
 *
 * @param sinks those that the stage serves
 * @param from the first of its pieces of the stage's source
 * @param splits those pieces, if the stage reads a LOAD; no task is sent another's
 */
public record TaskSpec(int stage, Set<Integer> sinks, int index, int from, int to, List<Split> splits)
        implements Serializable {
    public long bytes() {
        return splits.stream().mapToLong(Split::bytes).sum();
    }

    /** The machines that hold its input. One split stands for all, since each costs a call to the file system. */
    public List<String> hosts() {
        return splits.isEmpty() ? List.of() : splits.get(splits.size() / 2).hosts();
    }

    /** Its splits at the positions that they have in the whole input, since operators go by those. No other can be asked for. */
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
