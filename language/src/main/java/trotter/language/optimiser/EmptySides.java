package trotter.language.optimiser;

import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.expression.Call;
import trotter.language.expression.Column;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.plan.AggregateCall;
import trotter.language.plan.Filter;
import trotter.language.plan.Group;
import trotter.language.type.Type;
import trotter.language.value.Bag;

/** What a group's columns hold for a key that one of its sides lacks. */
record EmptySides(Group group, ConstantFolding constants) {
    /** The value of one of the side's columns, or null if that cannot be worked out. */
    @Nullable
    Constant valueOf(int side, int column) {
        Group.Side empty = group.sides().get(side);
        if (empty.collects()) {
            return emptyBag(group.schema().typeAt(column));
        }
        AggregateCall call = empty.aggregates().get(column - group.firstColumn(side));
        Expression bag = emptyBag(call.function().parameters().get(0).type());
        return constants
                .evaluate(new Call(call.function(), List.of(bag), call.span()))
                .orElse(null);
    }

    /** Whether the filters drop every key that the side lacks. */
    boolean isRejected(int side, List<Filter> filters) {
        int from = group.firstColumn(side);
        int to = from + group.sides().get(side).width();
        KnownColumns known = new KnownColumns(
                node -> node instanceof Column column && column.index() >= from && column.index() < to
                        ? valueOf(side, column.index())
                        : null,
                constants);
        return filters.stream().anyMatch(filter -> known.rejects(filter.condition()));
    }

    private static Constant emptyBag(Type type) {
        return new Constant(Bag.of(List.of()), type);
    }
}
