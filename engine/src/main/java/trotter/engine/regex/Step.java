package trotter.engine.regex;

/** One element of a pattern that has no alternatives and repeats only single characters. */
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

    enum Greed {
        GREEDY,
        LAZY,
        POSSESSIVE
    }
}
