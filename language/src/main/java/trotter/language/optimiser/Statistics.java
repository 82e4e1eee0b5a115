package trotter.language.optimiser;

import java.util.List;
import trotter.language.expression.Expression;
import trotter.language.plan.Load;
import trotter.language.plan.Plan;

/**
 * What the optimiser may ask about a large job's relations, also about those that are not part of the query yet. A
 * wrong estimate costs time, but never changes a result.
 */
public interface Statistics {
    /** One part of a key, and the relation on whose rows it is evaluated. */
    record Key(Plan plan, Expression value) {}

    double rows(Plan plan);

    /** False if the relation could be of any size, as that of a STREAM could. */
    boolean isBounded(Plan plan);

    /** The bytes in memory of the columns that are read. It is a guess if the relation is not bounded. */
    long likelyBytes(Plan plan);

    /** What one value of a column takes in memory. */
    double valueBytes(Plan plan, int column);

    /** How many different combinations of values the keys take. */
    double distinct(Plan plan, List<Expression> keys);

    /** Whether a sample shows that few rows share their keys. */
    boolean seemsUnique(Plan plan, List<Expression> keys);

    /** The chance that two rows have equal keys. Filters and joins on the way are taken not to change it. */
    double chanceOfMatch(List<Key> left, List<Key> right);

    /** Whether the LOAD's loader has already been given its predicates, and can be told no more. */
    boolean isFixed(Load load);

    /** Whether a scan of the LOAD costs only what its own columns do, and can be repeated. */
    boolean isColumnar(Load load);
}
