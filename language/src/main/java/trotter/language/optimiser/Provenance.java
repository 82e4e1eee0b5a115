package trotter.language.optimiser;

import java.io.Serializable;
import java.util.List;
import trotter.language.plan.Label;

/**
 * Where a node of an optimised plan came from, beyond the statement that its label names. The run report uses it to
 * give the rows and time of what ran to the statements of the script.
 *
 * @param originals the nodes of the unoptimised query that have the same number of rows, by their positions in {@link
 *     trotter.language.plan.Query#nodes}
 * @param merged the statements whose work a rule merged into this node
 */
public record Provenance(List<Integer> originals, List<Label> merged) implements Serializable {}
