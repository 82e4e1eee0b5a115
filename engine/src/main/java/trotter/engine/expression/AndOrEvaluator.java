package trotter.engine.expression;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;

/**
 * Evaluates AND or OR. A false operand decides AND, and a true one OR. A row that none decides is null if any operand
 * is.
 */
final class AndOrEvaluator implements Function<Frame, Vector> {
    private final List<Branch> operands;
    /** The value that does not decide a row. */
    private final long neutral;

    AndOrEvaluator(List<Branch> operands, boolean decisive) {
        this.operands = operands;
        this.neutral = decisive ? 0 : 1;
    }

    @Override
    public Vector apply(Frame frame) {
        int size = frame.size();
        long[] decided = new long[size];
        boolean[] unknown = null;
        for (int i = 0; i < operands.size(); i++) {
            Branch operand = operands.get(i);
            boolean[] nulls;
            if (i == 0 || operand.mayRunOnAll(frame)) {
                nulls = decideAll(BooleanLogic.of(operand.evaluate(frame)), decided);
            } else {
                int[] rows = new int[size];
                int count = undecided(decided, rows);
                if (count == 0) {
                    break;
                }
                nulls = decideSome(BooleanLogic.of(operand.evaluate(frame.select(rows, count))), rows, decided);
            }
            unknown = Nulls.either(unknown, nulls, size);
        }
        boolean[] nulls = unknown == null ? null : stillUnknown(unknown, decided);
        for (int i = 0; i < size; i++) {
            decided[i] ^= neutral;
        }
        return new NumberVector(Kind.BOOLEAN, size, decided, nulls);
    }

    private boolean @Nullable [] decideAll(NumberVector truths, long[] decided) {
        long[] values = truths.values();
        boolean[] nulls = truths.nulls();
        if (nulls == null) {
            for (int i = 0; i < decided.length; i++) {
                decided[i] |= values[i] ^ neutral;
            }
        } else {
            for (int i = 0; i < decided.length; i++) {
                decided[i] |= nulls[i] ? 0 : values[i] ^ neutral;
            }
        }
        return nulls;
    }

    private boolean @Nullable [] decideSome(NumberVector truths, int[] rows, long[] decided) {
        long[] values = truths.values();
        boolean[] nulls = truths.nulls() == null ? null : new boolean[decided.length];
        for (int i = 0; i < truths.size(); i++) {
            if (nulls != null && truths.isNull(i)) {
                nulls[rows[i]] = true;
            } else {
                decided[rows[i]] = values[i] ^ neutral;
            }
        }
        return nulls;
    }

    private static int undecided(long[] decided, int[] rows) {
        int count = 0;
        for (int i = 0; i < decided.length; i++) {
            rows[count] = i;
            count += (int) decided[i] ^ 1;
        }
        return count;
    }

    private static boolean[] stillUnknown(boolean[] unknown, long[] decided) {
        boolean[] nulls = new boolean[decided.length];
        for (int i = 0; i < nulls.length; i++) {
            nulls[i] = unknown[i] && decided[i] == 0;
        }
        return nulls;
    }
}
