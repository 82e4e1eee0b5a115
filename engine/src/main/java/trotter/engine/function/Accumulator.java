package trotter.engine.function;

import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Vector;

/**
 * The running states of one aggregate function for groups numbered from zero. The same code serves a GROUP that builds
 * no bags and a call on bags, where a row's group is the number of its bag.
 *
 * <p>In every method {@code groupCount} is the number of groups so far, and never falls. A group that got no rows has
 * the result of an empty bag. Nothing is called after {@link #states} or {@link #results}.
 */
public interface Accumulator {
    /** Adds each row to the group {@code groups[row]}. The batch has the fields of the bag. */
    void add(Batch rows, int[] groups, int groupCount);

    /** Adds the rows of each bag to the group with its number. */
    default void addBags(BagVector bags) {
        BagVector compact = bags.compact();
        add(compact.rows(), compact.parents(), bags.size());
    }

    /** Adds what another accumulator's {@link #states} gave. The vector may have been copied into another form. */
    void merge(Vector states, int[] groups, int groupCount);

    /** The partial result of each group. */
    Vector states(int groupCount);

    Vector results(int groupCount);

    /** Whether each state is a few words, so that it costs little to have several for one group and merge them later. */
    default boolean hasSmallStates() {
        return false;
    }

    /** Says, before any rows are added, that another accumulator gets the same ones first. It may use that one's work. */
    default void shareWith(Accumulator other) {}

    /** About how much heap it holds. */
    long bytes();
}
