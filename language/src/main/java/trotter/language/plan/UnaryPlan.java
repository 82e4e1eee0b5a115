package trotter.language.plan;

import java.util.List;
import trotter.language.type.Schema;

/** A node with one input. Unless it says otherwise, its rows keep their schema. */
public sealed interface UnaryPlan extends Plan
        permits Filter, Project, Unnest, Sort, Limit, TopN, GroupLimit, Rank, Window, Distinct, Stream {
    Plan input();

    @Override
    default Schema schema() {
        return input().schema();
    }

    @Override
    default List<Plan> inputs() {
        return List.of(input());
    }
}
