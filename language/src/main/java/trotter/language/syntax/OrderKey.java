package trotter.language.syntax;

/** One key of ORDER or RANK: a name, a position, a range or {@code *}. */
public record OrderKey(Term column, boolean descending) {}
