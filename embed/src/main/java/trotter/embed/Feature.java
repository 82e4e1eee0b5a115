package trotter.embed;

import java.util.Collection;
import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import trotter.language.plan.Distinct;
import trotter.language.plan.Filter;
import trotter.language.plan.Group;
import trotter.language.plan.Join;
import trotter.language.plan.Limit;
import trotter.language.plan.Plan;
import trotter.language.plan.Rank;
import trotter.language.plan.Sort;
import trotter.language.plan.Stream;
import trotter.language.plan.Union;

/** The kinds of operator that statistics list, under Apache Pig's names and in its order. */
enum Feature {
    REPLICATED_JOIN,
    SKEWED_JOIN,
    HASH_JOIN,
    COGROUP,
    GROUP_BY,
    ORDER_BY,
    RANK,
    DISTINCT,
    STREAMING,
    FILTER,
    CROSS,
    LIMIT,
    UNION;

    static Set<Feature> of(Collection<Plan> nodes) {
        return nodes.stream()
                .map(Feature::of)
                .filter(Objects::nonNull)
                .collect(Collectors.toCollection(() -> EnumSet.noneOf(Feature.class)));
    }

    static String text(Set<Feature> features) {
        return features.isEmpty()
                ? "UNKNOWN"
                : features.stream().sorted().map(Feature::name).collect(Collectors.joining(","));
    }

    private static @Nullable Feature of(Plan node) {
        if (node instanceof Join join) {
            return switch (join.hint()) {
                case REPLICATED -> REPLICATED_JOIN;
                case SKEWED -> SKEWED_JOIN;
                case NONE -> join.expressions().isEmpty() ? CROSS : HASH_JOIN;
            };
        }
        if (node instanceof Group) {
            return node.inputs().size() > 1 ? COGROUP : GROUP_BY;
        }
        return Map.of(
                        Sort.class,
                        ORDER_BY,
                        Rank.class,
                        RANK,
                        Distinct.class,
                        DISTINCT,
                        Stream.class,
                        STREAMING,
                        Filter.class,
                        FILTER,
                        Limit.class,
                        LIMIT,
                        Union.class,
                        UNION)
                .get(node.getClass());
    }
}
