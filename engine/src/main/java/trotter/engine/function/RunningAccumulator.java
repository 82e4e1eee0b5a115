package trotter.engine.function;

/** An aggregate that a window can compute. Each row is then a group, which takes in the state of its neighbour. */
public interface RunningAccumulator extends Accumulator {
    /** Adds the state of one group to that of another. Both must be within the count that {@link #add} was given. */
    void combine(int from, int into);
}
