package trotter.language.plan;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import trotter.language.expression.Expression;
import trotter.language.type.Schema;

/**
 * Concatenates the rows whose keys are equal. A key with a null part matches nothing. With no keys it is a CROSS.
 */
public record Join(List<Side> sides, Hint hint, Schema schema, Distribution distribution, Label label) implements Plan {
    /** What USING asks for. It never changes the rows. */
    public enum Hint {
        NONE,
        /** The result follows the order of the first side, not that of the keys. */
        REPLICATED,
        /** There are two sides, and a few keys may hold much of the first. */
        SKEWED
    }

    /**
     * One input, with keys already cast to the types that all sides share.
     *
     * @param preserved whether its unmatched rows are kept; then there are two sides and the other has a known schema
     */
    public record Side(Plan input, List<Expression> keys, boolean preserved) {
        Side withInput(Plan input) {
            return new Side(input, keys, preserved);
        }

        public Side mapExpressions(UnaryOperator<Expression> change) {
            return new Side(input, keys.stream().map(change).toList(), preserved);
        }
    }

    public boolean replicated() {
        return hint == Hint.REPLICATED;
    }

    /** Whether nulls stand in for a side where it has no match. */
    public boolean isPadded(int side) {
        return sides.size() == 2 && sides.get(1 - side).preserved();
    }

    @Override
    public List<Expression> expressions() {
        return sides.stream().flatMap(side -> side.keys().stream()).toList();
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> change) {
        return new Join(
                sides.stream().map(side -> side.mapExpressions(change)).toList(), hint, schema, distribution, label);
    }

    @Override
    public List<Plan> inputs() {
        return sides.stream().map(Side::input).toList();
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Join(
                IntStream.range(0, sides.size())
                        .mapToObj(i -> sides.get(i).withInput(inputs.get(i)))
                        .toList(),
                hint,
                schema,
                distribution,
                label);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.join(this);
    }
}
