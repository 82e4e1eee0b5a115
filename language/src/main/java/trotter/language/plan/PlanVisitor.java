package trotter.language.plan;

/**
 * A pass over every kind of node. It has no default methods, so a new kind fails to compile until each pass handles it.
 */
public interface PlanVisitor<R> {
    R load(Load plan);

    R filter(Filter plan);

    R project(Project plan);

    R unnest(Unnest plan);

    R group(Group plan);

    R join(Join plan);

    R sort(Sort plan);

    R limit(Limit plan);

    R topN(TopN plan);

    R groupLimit(GroupLimit plan);

    R rank(Rank plan);

    R window(Window plan);

    R distinct(Distinct plan);

    R union(Union plan);

    R stream(Stream plan);
}
