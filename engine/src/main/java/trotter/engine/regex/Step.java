package trotter.engine.regex;

/** One element of a pattern that repeats only single characters, so that its steps never lead backward. */
sealed interface Step {
    /** These very bytes. */
    record Literal(byte[] bytes) implements Step {}

    /**
     * A run of characters from a set.
     *
     * @param members by unsigned byte; false beyond ASCII
     * @param wide whether the set may also hold characters beyond ASCII
     */
    record Run(boolean[] members, boolean wide, int least, int most, Greed greed) implements Step {}

    /** Notes the position: slot {@code 2n} for the start of group {@code n}, and {@code 2n + 1} for its end. */
    record Mark(int slot) implements Step {}

    /** {@code ^} or {@code $}. */
    record Anchor(boolean atStart) implements Step {}

    /** Tries the steps that follow, and if they fail, leaves out so many of them. */
    record Fork(int skipped) implements Step {}

    /** Leaves out the other alternatives. */
    record Jump(int skipped) implements Step {}

    enum Greed {
        GREEDY,
        LAZY,
        POSSESSIVE
    }
}
