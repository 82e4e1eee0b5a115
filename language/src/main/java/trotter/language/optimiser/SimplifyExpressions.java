package trotter.language.optimiser;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import trotter.language.catalog.Binding;
import trotter.language.expression.BagDistinct;
import trotter.language.expression.Call;
import trotter.language.expression.Column;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.MakeTuple;
import trotter.language.expression.Spread;
import trotter.language.expression.Tail;
import trotter.language.expression.TupleField;
import trotter.language.plan.Plan;
import trotter.language.type.Kind;

/** Works out constants, runs the function Distinct as a nested DISTINCT, and reads a field of a tuple that is built on the spot without building it. */
record SimplifyExpressions(ConstantFolding constants) implements Rule {
    @Override
    public String name() {
        return "ConstantCalculator";
    }

    @Override
    public Optional<Plan> rewrite(Plan plan, RuleContext context) {
        UnaryOperator<Expression> simplify = Expressions.rewriter(this::simplify);
        return changes(plan.expressions(), simplify) ? Optional.of(plan.mapExpressions(simplify)) : Optional.empty();
    }

    private static boolean changes(List<Expression> expressions, UnaryOperator<Expression> change) {
        return expressions.stream().anyMatch(expression -> change.apply(expression) != expression);
    }

    private Expression simplify(Expression node) {
        if (node instanceof TupleField field) {
            if (field.tuple() instanceof Tail tail) {
                return new Column(tail.from() + field.index(), field.type());
            }
            if (field.tuple() instanceof MakeTuple tuple
                    && Inlining.isPossible(tuple.fields())
                    && field.index() < tuple.fields().size()) {
                return tuple.fields().get(field.index());
            }
        }
        if (node instanceof Call call && isDistinct(call)) {
            return new BagDistinct(call.arguments().get(0));
        }
        if (!node.bodies().isEmpty()) {
            UnaryOperator<Expression> simplify = Expressions.rewriter(this::simplify);
            return changes(node.bodies(), simplify)
                    ? node.withBodies(node.bodies().stream().map(simplify).toList())
                    : node;
        }
        return folded(node, constants);
    }

    private static boolean isDistinct(Call call) {
        return call.function().has(Binding.Trait.PURE)
                && call.function().spec().name().equals("Distinct")
                && call.arguments().size() == 1
                && call.arguments().get(0).type().kind() == Kind.BAG;
    }

    /** The node's value if its operands are constants and that can be worked out, or else the node. */
    static Expression folded(Expression node, ConstantFolding constants) {
        List<Expression> operands = node.children();
        boolean constant = !operands.isEmpty()
                && operands.stream().allMatch(Constant.class::isInstance)
                && !(node instanceof Spread)
                && Effects.isPure(node)
                && Expressions.scalars(node.bodies()).isEmpty();
        return constant
                ? constants.evaluate(node).<Expression>map(value -> value).orElse(node)
                : node;
    }
}
