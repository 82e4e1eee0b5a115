package trotter.engine.expression;

import java.util.List;

/**
 * Evaluates AND or OR. A false operand decides AND, and a true one OR. Each operand sees only the rows that none before
 * it has decided. Harmless neighbours are put in order of the time that they have lately taken for each row decided.
 */
final class JunctionEvaluator implements Computation.Condition {
    private static final int MOST_BATCHES_BETWEEN_SORTS = 32;

    private final Operand[] operands;

    /** The value that does not decide a row. */
    private final boolean neutral;

    private long batches;
    private long nextSort = 2;

    /** An operand, with its figures since the last sort. */
    static final class Operand {
        private final Node node;
        private final boolean harmless;
        private long nanos;
        private long decided;
        private double cost = Double.MAX_VALUE;

        Operand(Node node, boolean harmless) {
            this.node = node;
            this.harmless = harmless;
        }
    }

    JunctionEvaluator(List<Operand> operands, boolean neutral) {
        this.operands = operands.toArray(new Operand[0]);
        this.neutral = neutral;
    }

    @Override
    public Outcome select(Frame frame, boolean wanted) {
        if (++batches == nextSort) {
            nextSort += Math.min(batches, MOST_BATCHES_BETWEEN_SORTS);
            sort();
        }
        Outcome undecided = new Outcome(frame, frame, null);
        long time = System.nanoTime();
        for (int i = 0; i < operands.length && undecided.kept().size() > 0; i++) {
            Operand operand = operands[i];
            Outcome outcome = operand.node.select(undecided.kept(), neutral);
            undecided = undecided.then(outcome);
            long before = time;
            time = System.nanoTime();
            operand.nanos += time - before;
            operand.decided += outcome.tested().size() - outcome.kept().size();
        }
        return wanted == neutral ? undecided : undecided.opposite();
    }

    private void sort() {
        for (int i = 0; i < operands.length; i++) {
            Operand operand = operands[i];
            if (operand.nanos > 0) {
                operand.cost = operand.nanos / (operand.decided + 1.0);
                operand.nanos = 0;
                operand.decided = 0;
            }
            int place = i;
            while (place > 0
                    && operand.harmless
                    && operands[place - 1].harmless
                    && operands[place - 1].cost > operand.cost) {
                operands[place] = operands[place - 1];
                place--;
            }
            operands[place] = operand;
        }
    }
}
