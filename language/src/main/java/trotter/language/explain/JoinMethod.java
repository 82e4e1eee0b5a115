package trotter.language.explain;

/** How a back end runs a join. Sides are numbered as in the plan. */
public sealed interface JoinMethod {
    /** The rows of one side look up their matches in broadcasts of the others. */
    record Broadcast(int streamed) implements JoinMethod {}

    /**
     * All sides are partitioned by key.
     *
     * @param spread whether the first side's most common keys are spread over several partitions
     */
    record Shuffle(boolean spread) implements JoinMethod {}

    /** One of two sides runs first and is measured. It is broadcast if it is small, and otherwise the fallback runs. */
    record Adaptive(int measured, JoinMethod fallback) implements JoinMethod {}
}
