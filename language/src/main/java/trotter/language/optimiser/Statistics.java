package trotter.language.optimiser;

import java.util.List;
import trotter.language.expression.Expression;
import trotter.language.plan.Load;
import trotter.language.plan.Plan;

/** What the optimiser may ask about a large job's input. A wrong estimate costs time, but never changes a result. */
public interface Statistics {
    /** About how many rows a relation has. It need not be part of the query yet. */
    double rows(Plan plan);

    /** About how many different combinations of values the keys take over a relation's rows. */
    double distinct(Plan plan, List<Expression> keys);

    /** Whether the LOAD's loader has already been given its predicates, and can be told no more. */
    boolean isFixed(Load load);
}
