package trotter.engine.estimate;

/** How far an estimate can be trusted, from most to least. */
enum Certainty {
    /** It rests on footers, sizes of files and samples. */
    SAMPLED,
    /** It rests on a guess, such as the share of rows that a user's function keeps. */
    GUESSED,
    /** The relation could be of any size. */
    UNBOUNDED;

    Certainty and(Certainty other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
