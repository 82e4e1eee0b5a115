package trotter.language.explain;

import java.util.List;

/**
 * One node or sink of a plan, in words.
 *
 * @param inputs the numbers of the steps that it reads, those of scalars too
 * @param lines what it does, and then remarks on how
 */
record ExplainEntry(int number, String alias, String place, List<Integer> inputs, List<String> lines) {}
