package trotter.engine.regex;

/** One element of a compiled pattern. Only single characters can be repeated, so no instruction jumps backward. */
sealed interface Instruction {
    /** Matches exactly these bytes. */
    record LiteralBytes(byte[] bytes) implements Instruction {}

    /**
     * A run of characters from a set.
     *
     * @param members by unsigned byte; false beyond ASCII
     * @param wide whether the set may also hold characters beyond ASCII
     */
    record Repeat(boolean[] members, boolean wide, int least, int most, Greed greed) implements Instruction {}

    /** Notes the position: slot {@code 2n} for the start of group {@code n}, and {@code 2n + 1} for its end. */
    record Mark(int slot) implements Instruction {}

    /** {@code ^} or {@code $}. */
    record Anchor(boolean atStart) implements Instruction {}

    /** Tries the instructions that follow, and if they fail, skips this many of them. */
    record Fork(int skipped) implements Instruction {}

    /** Skips the remaining alternatives. */
    record Jump(int skipped) implements Instruction {}

    enum Greed {
        GREEDY,
        LAZY,
        POSSESSIVE
    }
}
