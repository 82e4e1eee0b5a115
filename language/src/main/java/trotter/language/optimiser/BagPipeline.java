package trotter.language.optimiser;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import trotter.language.expression.BagDistinct;
import trotter.language.expression.BagFilter;
import trotter.language.expression.BagProject;
import trotter.language.expression.BagSort;
import trotter.language.expression.BagUnnest;
import trotter.language.expression.Column;
import trotter.language.expression.Conditional;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.type.BagType;
import trotter.language.type.SimpleType;

/**
 * The nested operators that are applied to one of a group's bags, rewritten as a filter and projection of the rows
 * before they are grouped.
 *
 * @param column the group's bag
 * @param distinct what the rows go through before a DISTINCT, if there is one
 * @param last what they go through after it, or else all the way
 */
record BagPipeline(int column, @Nullable Steps distinct, Steps last) {
    /**
     * A filter and then a projection.
     *
     * @param fields absent if rows stay as they are
     */
    record Steps(@Nullable Expression filter, @Nullable List<Expression> fields) {
        static final Steps NONE = new Steps(null, null);

        private UnaryOperator<Expression> inlined() {
            return fields == null ? UnaryOperator.identity() : Inlining.of(fields);
        }

        boolean isSame(@Nullable Steps other) {
            return other != null
                    && Equivalence.same(
                            Stream.ofNullable(filter).toList(),
                            Stream.ofNullable(other.filter).toList())
                    && Equivalence.same(
                            Objects.requireNonNullElse(fields, List.of()),
                            Objects.requireNonNullElse(other.fields, List.of()));
        }

        Steps thenProject(List<Expression> next) {
            return new Steps(filter, next.stream().map(inlined()).toList());
        }

        Steps thenFilter(Expression condition) {
            Expression next = inlined().apply(condition);
            // Unlike AND, a conditional does not go on after a null.
            List<Expression> results = List.of(next, new Constant(false, SimpleType.BOOLEAN));
            return new Steps(
                    filter == null ? next : new Conditional(List.of(filter), results, SimpleType.BOOLEAN), fields);
        }
    }

    /**
     * Empty if an operator needs the whole bag at once, or the bag does not come from a column. Sorting is ignored,
     * since no built-in aggregate depends on order.
     */
    static Optional<BagPipeline> of(Expression bag) {
        if (bag instanceof Column column) {
            return Optional.of(new BagPipeline(column.index(), null, Steps.NONE));
        }
        if (bag.children().size() != 1 || !Effects.arePure(bag.bodies())) {
            return Optional.empty();
        }
        return of(bag.children().get(0)).flatMap(pipeline -> Optional.ofNullable(pipeline.then(bag)));
    }

    private @Nullable BagPipeline then(Expression operator) {
        if (operator instanceof BagProject project && Inlining.isPossible(project.fields())) {
            return new BagPipeline(column, distinct, last.thenProject(project.fields()));
        } else if (operator instanceof BagFilter filter) {
            return new BagPipeline(column, distinct, last.thenFilter(filter.condition()));
        } else if (operator instanceof BagDistinct unique
                && distinct == null
                && unique.type() instanceof BagType type
                && (last.fields() != null || type.schema().known())) {
            return new BagPipeline(
                    column,
                    last.fields() != null ? last : last.thenProject(Expressions.row(type.schema())),
                    Steps.NONE);
        }
        return operator instanceof BagSort
                        || (operator instanceof BagUnnest unnest
                                && unnest.columns().isEmpty())
                ? this
                : null;
    }
}
