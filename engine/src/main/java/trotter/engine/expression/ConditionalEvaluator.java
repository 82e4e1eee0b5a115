package trotter.engine.expression;

import java.util.List;
import java.util.function.Function;
import trotter.engine.vector.Interleaver;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;

/**
 * Evaluates a bincond or CASE. Each condition is tested on the rows that remain. A row whose condition is null gives
 * null.
 */
final class ConditionalEvaluator implements Function<Frame, Vector> {
    private final List<Branch> conditions;
    private final List<Branch> results;

    ConditionalEvaluator(List<Branch> conditions, List<Branch> results) {
        this.conditions = conditions;
        this.results = results;
    }

    @Override
    public Vector apply(Frame frame) {
        int[] inOrder = Rows.range(0, frame.size());
        Interleaver chosen = new Interleaver(frame.size());
        int[] left = inOrder.clone();
        int count = left.length;
        for (int step = 0; step < conditions.size() && count > 0; step++) {
            Branch condition = conditions.get(step);
            boolean onAll = condition.mayRunOnAll(frame);
            NumberVector truths = BooleanLogic.of(condition.evaluate(onAll ? frame : frame.select(left, count)));
            int[] places = onAll ? left : inOrder;
            int[] taken = new int[count];
            place(results.get(step), frame, taken, pick(truths, 1, places, left, count, taken), inOrder, chosen);
            count = pick(truths, 0, places, left, count, left);
        }
        place(results.get(conditions.size()), frame, left, count, inOrder, chosen);
        return chosen.build();
    }
    /** Copies to {@code picked}, which may be the same array, each of the rows whose condition has the wanted value. */
    private static int pick(NumberVector truths, int wanted, int[] places, int[] rows, int count, int[] picked) {
        long[] values = truths.values();
        boolean[] nulls = truths.nulls();
        int found = 0;
        for (int i = 0; i < count; i++) {
            int place = places[i];
            picked[found] = rows[i];
            found += nulls != null && nulls[place] ? 0 : (int) values[place] ^ wanted ^ 1;
        }
        return found;
    }

    private static void place(Branch result, Frame frame, int[] rows, int count, int[] inOrder, Interleaver chosen) {
        if (count == 0) {
            return;
        }
        if (result.mayRunOnAll(frame)) {
            chosen.place(result.evaluate(frame), rows, rows, count);
        } else {
            chosen.place(result.evaluate(frame.select(rows, count)), inOrder, rows, count);
        }
    }
}
