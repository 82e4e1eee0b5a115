package trotter.engine.remote;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.List;
import java.util.Set;
import trotter.engine.io.Split;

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
