package trotter.language.plan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import trotter.language.expression.Expression;
import trotter.language.type.Schema;

/**
 * One row for each distinct key of any side: the key's parts, then what each side makes of its rows with that key.
 * Null parts are equal here. {@link Cogroup} builds Pig's GROUP and COGROUP from this.
 */
public record Group(List<Side> sides, Schema schema, Distribution distribution, Label label) implements Plan {

    /** One input. It yields a bag of its rows if {@code collects}, and otherwise one column for each aggregate. */
    public record Side(Plan input, List<Expression> keys, boolean collects, List<AggregateCall> aggregates) {
        Side withInput(Plan input) {
            return new Side(input, keys, collects, aggregates);
        }

        /** How many output columns this side yields. */
        public int width() {
            return collects ? 1 : aggregates.size();
        }

        public List<Expression> expressions() {
            List<Expression> all = new ArrayList<>(keys);
            aggregates.forEach(aggregate -> all.addAll(aggregate.expressions()));
            return all;
        }

        public Side mapExpressions(UnaryOperator<Expression> change) {
            return new Side(
                    input,
                    keys.stream().map(change).toList(),
                    collects,
                    aggregates.stream()
                            .map(aggregate -> aggregate.mapExpressions(change))
                            .toList());
        }
    }

    public int keyCount() {
        return sides.get(0).keys().size();
    }

    /** The first of the columns that a side yields. */
    public int firstColumn(int side) {
        int column = keyCount();
        for (Side earlier : sides.subList(0, side)) {
            column += earlier.width();
        }
        return column;
    }

    /** The side that yields a column, which is not a key. */
    public int sideOf(int column) {
        int side = 0;
        for (int end = keyCount() + sides.get(0).width();
                end <= column;
                end += sides.get(side).width()) {
            side++;
        }
        return side;
    }

    public Set<Integer> bagColumns() {
        Set<Integer> bags = new HashSet<>();
        for (int side = 0; side < sides.size(); side++) {
            if (sides.get(side).collects()) {
                bags.add(firstColumn(side));
            }
        }
        return bags;
    }

    @Override
    public List<Expression> expressions() {
        return sides.stream().flatMap(side -> side.expressions().stream()).toList();
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> change) {
        return new Group(sides.stream().map(side -> side.mapExpressions(change)).toList(), schema, distribution, label);
    }

    @Override
    public List<Plan> inputs() {
        return sides.stream().map(Side::input).toList();
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Group(
                IntStream.range(0, sides.size())
                        .mapToObj(i -> sides.get(i).withInput(inputs.get(i)))
                        .toList(),
                schema,
                distribution,
                label);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.group(this);
    }
}
