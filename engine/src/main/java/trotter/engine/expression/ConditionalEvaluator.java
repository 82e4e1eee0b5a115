package trotter.engine.expression;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.Interleaver;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.expression.Conditional;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;

/**
 * Evaluates a bincond or CASE. Each condition is tested on the rows that remain. A row whose condition is null gives
 * null.
 */
final class ConditionalEvaluator implements Computation {
    private final List<Node> conditions;
    private final List<Node> results;

    /** The results, if all are simple constants. They then serve as a dictionary. */
    private final @Nullable Vector constants;

    ConditionalEvaluator(Conditional expression, List<Node> conditions, List<Node> results) {
        this.conditions = conditions;
        this.results = results;
        VectorBuilder values = new VectorBuilder();
        for (Expression result : expression.results()) {
            if (result instanceof Constant constant && !constant.type().kind().isComplex()) {
                values.add(constant.value());
            }
        }
        this.constants = values.size() == results.size() ? values.build() : null;
    }

    @Override
    public Vector apply(Frame frame) {
        if (constants != null) {
            return new DictionaryVector(frame.size(), constants, choices(frame));
        }
        Interleaver chosen = new Interleaver(frame.size());
        Frame rest = frame;
        for (int step = 0; step < results.size() && rest.size() > 0; step++) {
            Frame taken = rest;
            if (step < conditions.size()) {
                Outcome outcome = conditions.get(step).select(rest, true);
                taken = outcome.certain();
                rest = outcome.rejected();
            }
            if (taken == frame) {
                return results.get(step).encoded(frame);
            }
            chosen.place(results.get(step).evaluate(taken), taken.rowsIn(frame));
        }
        return chosen.build();
    }

    /** The number of each row's result, or -1 for null. */
    private int[] choices(Frame frame) {
        int[] choices = new int[frame.size()];
        Arrays.fill(choices, conditions.size());
        Frame rest = frame;
        for (int step = 0; step < conditions.size() && rest.size() > 0; step++) {
            Outcome outcome = conditions.get(step).select(rest, true);
            if (outcome.unknown() != null) {
                set(choices, outcome.kept().rowsIn(frame), outcome.kept().size(), -1);
            }
            Frame taken = outcome.certain();
            set(choices, taken.rowsIn(frame), taken.size(), step);
            rest = step + 1 < conditions.size() ? outcome.rejected() : rest;
        }
        return choices;
    }

    private static void set(int[] choices, int[] rows, int count, int choice) {
        for (int i = 0; i < count; i++) {
            choices[rows[i]] = choice;
        }
    }
}
