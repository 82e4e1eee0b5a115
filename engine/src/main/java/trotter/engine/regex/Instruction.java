package trotter.engine.regex;

/** One element of a pattern that repeats only single characters, so that its steps never lead backward. */
sealed interface Instruction {
    /** These very bytes. */
    record Literal(byte[] bytes) implements Instruction {}

    /**
     * A run of characters from a set.
     *
     * @param members by unsigned byte; false beyond ASCII
     * @param wide whether the set may also hold characters beyond ASCII
     */
    record Run(boolean[] members, boolean wide, int least, int most, Greed greed) implements Instruction {}

    /** Notes the position: slot {@code 2n} for the start of group {@code n}, and {@code 2n + 1} for its end. */
    record Mark(int slot) implements Instruction {}

    /** {@code ^} or {@code $}. */
    record Anchor(boolean atStart) implements Instruction {}

    /** Tries the steps that follow, and if they fail, leaves out so many of them. */
    record Fork(int skipped) implements Instruction {}

    /** Leaves out the other alternatives. */
    record Jump(int skipped) implements Instruction {}

    enum Greed {
        GREEDY,
        LAZY,
        POSSESSIVE
    }
}
