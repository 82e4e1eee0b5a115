package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import trotter.language.expression.Comparison;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.plan.Distribution;
import trotter.language.plan.Filter;
import trotter.language.plan.Join;
import trotter.language.plan.Plan;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;

/** An equality between two sides of a CROSS or an inner join becomes a key of the join. */
final class InferJoinKeys implements Rule {
    @Override
    public String name() {
        return "InferJoinKeys";
    }

    @Override
    public Optional<Plan> rewrite(Plan plan, RuleContext context) {
        if (!(plan instanceof Filter filter && filter.input() instanceof Join join)
                || !context.mayRegroup(join, join.distribution())
                || !join.schema().known()
                || join.sides().stream().anyMatch(Join.Side::preserved)
                || !Effects.isPure(filter.condition())
                || !Effects.arePure(join.expressions())) {
            return Optional.empty();
        }
        List<Expression> conjuncts = Conditions.conjuncts(filter.condition());
        if (join.sides().size() > 2) {
            return join.expressions().isEmpty() && conjuncts.stream().anyMatch(InferJoinKeys::isKeyEquality)
                    ? Optional.of(filter.withInputs(List.of(lastApart(join))))
                    : Optional.empty();
        }
        JoinColumns left = JoinColumns.of(join, 0);
        JoinColumns right = JoinColumns.of(join, 1);
        List<Expression> leftKeys = new ArrayList<>(join.sides().get(0).keys());
        List<Expression> rightKeys = new ArrayList<>(join.sides().get(1).keys());
        List<Expression> kept = new ArrayList<>();
        for (Expression conjunct : conjuncts) {
            List<Expression> operands = isKeyEquality(conjunct) ? conjunct.children() : List.of();
            Expression first = within(operands, left, right);
            Expression second = within(operands, right, left);
            if (first == null || second == null) {
                kept.add(conjunct);
            } else {
                leftKeys.add(first);
                rightKeys.add(Conditions.shifted(second, right.from()));
            }
        }
        if (kept.size() == conjuncts.size()) {
            return Optional.empty();
        }
        List<Join.Side> sides = List.of(
                new Join.Side(join.inputs().get(0), List.copyOf(leftKeys), false),
                new Join.Side(join.inputs().get(1), List.copyOf(rightKeys), false));
        return Optional.of(Conditions.filter(
                new Join(sides, join.hint(), join.schema(), join.distribution(), join.label()), kept, filter.label()));
    }

    /** Untyped values of different kinds may be equal in a filter, but never as keys. */
    private static boolean isKeyEquality(Expression condition) {
        return condition instanceof Comparison comparison
                && comparison.operator() == Comparison.Operator.EQUAL
                && comparison.left().type() instanceof SimpleType
                && comparison.left().type() == comparison.right().type()
                && Effects.isHarmless(condition);
    }

    /** The operand that reads one side, and not the other. */
    private static @Nullable Expression within(List<Expression> operands, JoinColumns side, JoinColumns other) {
        return operands.stream()
                .filter(operand -> Expressions.readsOnly(operand, side) && !Expressions.readsOnly(operand, other))
                .findFirst()
                .orElse(null);
    }

    /** The same CROSS, as one of two sides. */
    private static Join lastApart(Join cross) {
        int last = cross.sides().size() - 1;
        Schema schema = Schema.of(
                cross.schema().fields().subList(0, JoinColumns.of(cross, last).from()));
        Join others = new Join(
                List.copyOf(cross.sides().subList(0, last)), cross.hint(), schema, Distribution.DEFAULT, cross.label());
        return new Join(
                List.of(new Join.Side(others, List.of(), false), cross.sides().get(last)),
                cross.hint(),
                cross.schema(),
                cross.distribution(),
                cross.label());
    }
}
