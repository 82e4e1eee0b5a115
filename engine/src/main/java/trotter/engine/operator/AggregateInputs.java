package trotter.engine.operator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import trotter.engine.expression.Projector;
import trotter.engine.expression.Selector;
import trotter.engine.function.Accumulator;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Rows;
import trotter.language.expression.Expression;
import trotter.language.expression.Spread;
import trotter.language.optimiser.Effects;
import trotter.language.plan.AggregateCall;

/**
 * Evaluates the keys of a GROUP and the arguments of its aggregates. Those that every row needs are one projection, so
 * what they have in common is computed once.
 */
final class AggregateInputs {
    private final int keyCount;
    private final Projector shared;
    private final List<Input> inputs = new ArrayList<>();

    /**
     * One aggregate call.
     *
     * @param own gives its arguments, unless they are the shared columns from {@code firstColumn} on
     * @param twin the first call with the same rows and arguments, which may be this one
     * @param merges whether its argument is a state
     */
    private record Input(
            Supplier<Accumulator> accumulators,
            @Nullable Selector filter,
            @Nullable Projector own,
            int firstColumn,
            int columnCount,
            int twin,
            boolean merges) {}

    /** @param keys null if the whole row is the key, and there are no aggregates */
    AggregateInputs(@Nullable List<Expression> keys, List<AggregateCall> calls, OperatorContext context) {
        List<Expression> all = new ArrayList<>(keys == null ? List.of() : keys);
        keyCount = keys == null ? -1 : keys.size();
        for (AggregateCall call : calls) {
            boolean alone = call.filter() != null || call.fields().stream().anyMatch(Spread.class::isInstance);
            inputs.add(new Input(
                    context.functions().accumulators(call.function(), call.span(), context.task()),
                    call.filter() == null ? null : context.compiler().selector(call.filter()),
                    alone ? context.compiler().projection(call.fields()) : null,
                    all.size(),
                    call.fields().size(),
                    twin(calls, inputs.size()),
                    call.phase() == AggregateCall.Phase.MERGE));
            all.addAll(alone ? List.of() : call.fields());
        }
        shared = keys == null
                ? (rows, next) -> next.test(rows, rows)
                : context.compiler().projection(all);
    }

    /** Hands over slices of the rows, each with its keys and shared arguments. */
    boolean evaluate(Batch rows, BiPredicate<Batch, Batch> next) {
        return shared.inSlices(rows, next);
    }

    /** The keys among what {@link #evaluate} gave. */
    Batch keys(Batch values) {
        return keyCount < 0 ? values : values.columns(0, keyCount);
    }

    /** A new accumulator for each call. */
    List<Accumulator> accumulators() {
        List<Accumulator> fresh = new ArrayList<>();
        for (Input input : inputs) {
            Accumulator accumulator = input.accumulators.get();
            if (input.twin < fresh.size()) {
                accumulator.shareWith(fresh.get(input.twin));
            }
            fresh.add(accumulator);
        }
        return fresh;
    }

    /** @param values what {@link #evaluate} gave for the rows */
    void add(List<Accumulator> accumulators, Batch rows, Batch values, int[] groups, int groupCount) {
        for (int i = 0; i < inputs.size(); i++) {
            Input input = inputs.get(i);
            Batch kept = rows;
            int[] keptGroups = groups;
            if (input.filter != null) {
                Selector.Selection selection = input.filter.select(rows);
                kept = selection.batch();
                keptGroups = Rows.select(groups, selection.rows(), kept.size());
            }
            if (input.merges) {
                accumulators.get(i).merge(values.column(input.firstColumn), groups, groupCount);
            } else if (input.own == null) {
                accumulators
                        .get(i)
                        .add(
                                values.columns(input.firstColumn, input.firstColumn + input.columnCount),
                                groups,
                                groupCount);
            } else {
                addSlices(accumulators.get(i), input.own, kept, keptGroups, groupCount);
            }
        }
    }

    private static void addSlices(Accumulator accumulator, Projector fields, Batch rows, int[] groups, int groupCount) {
        int[] done = {0};
        fields.inSlices(rows, (slice, arguments) -> {
            int from = done[0];
            done[0] += slice.size();
            accumulator.add(arguments, from == 0 ? groups : Arrays.copyOfRange(groups, from, done[0]), groupCount);
            return true;
        });
    }

    private static int twin(List<AggregateCall> calls, int index) {
        AggregateCall call = calls.get(index);
        for (int i = 0; i < index && call.filter() == null && Effects.arePure(call.fields()); i++) {
            if (calls.get(i).filter() == null && calls.get(i).fields().equals(call.fields())) {
                return i;
            }
        }
        return index;
    }
}
