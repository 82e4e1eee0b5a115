package trotter.engine.operator;

import java.util.List;
import java.util.Objects;
import trotter.engine.exchange.Exchange;
import trotter.engine.key.EqualityKeys;
import trotter.engine.key.HotKeys;
import trotter.engine.vector.Batch;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;

/**
 * Prepares one side of a skewed join. Each row gains a leading column, its lane, and rows meet only within a key's lane.
 * The first side's rows of a hot key take its lanes in turn, and the second side's are copied into each of them.
 *
 * <p>Every task starts a key at lane 0, so that lane is empty only if the first side lacks the key. An outer join
 * therefore keeps the second side's unmatched rows in no lane above 0.
 *
 * <p>A key with a null part matches nothing, so such rows need no sample. They take lanes in turn, those of the second
 * side below 0.
 *
 * @param sample of the first side's keys, from {@link SampleKeys}
 */
public record SaltKeys(KeyLayout layout, boolean firstSide, Exchange sample, int partitions)
        implements OperatorFactory {
    @Override
    public Operator open(OperatorContext context, Operator next) {
        return new Salter(this, context, next);
    }

    @Override
    public List<Exchange> reads() {
        return List.of(sample);
    }

    private static final class Salter implements Operator {
        private final SaltKeys operation;
        private final Operator next;
        private final int batchRows;
        private final HotKeys hot;
        private final EqualityKeys encoded = new EqualityKeys();

        /** By the number of a hot key, the lane that its next row takes. */
        private final int[] turns;

        private int nullTurn;

        Salter(SaltKeys operation, OperatorContext context, Operator next) {
            this.operation = operation;
            this.next = next;
            this.batchRows = context.task().batchRows();
            int keyCount = Objects.requireNonNull(operation.layout.columns()).size();
            this.hot = context.transport()
                    .shared(
                            operation.sample,
                            HotKeys.class,
                            () -> new HotKeys(
                                    context.collect(operation.sample).columns(0, keyCount), operation.partitions));
            this.turns = new int[hot.size()];
        }

        @Override
        public boolean accept(Batch rows) {
            Batch keys = operation.layout.keys(rows);
            int[] numbers = new int[rows.size()];
            encoded.encode(keys);
            hot.find(encoded, numbers);
            long[] lanes = new long[rows.size()];
            for (int row = 0; row < lanes.length; row++) {
                int number = numbers[row];
                if (hasNull(keys, row)) {
                    lanes[row] = operation.firstSide ? nullTurn : ~nullTurn;
                    nullTurn = (nullTurn + 1) % operation.partitions;
                    numbers[row] = -1;
                } else if (number >= 0 && operation.firstSide) {
                    lanes[row] = turns[number];
                    turns[number] = (turns[number] + 1) % hot.ways(number);
                }
            }
            return push(rows, lanes) && (operation.firstSide || pushCopies(rows, numbers));
        }

        private boolean pushCopies(Batch rows, int[] numbers) {
            int[] copied = new int[batchRows];
            long[] lanes = new long[batchRows];
            int count = 0;
            for (int row = 0; row < rows.size(); row++) {
                for (int lane = 1; lane < hot.ways(numbers[row]); lane++) {
                    copied[count] = row;
                    lanes[count++] = lane;
                    if (count == batchRows) {
                        if (!push(rows.gather(copied, count), lanes.clone())) {
                            return false;
                        }
                        count = 0;
                    }
                }
            }
            return count == 0 || push(rows.gather(copied, count), lanes);
        }

        private boolean push(Batch rows, long[] lanes) {
            return Batch.of(rows.size(), new NumberVector(Kind.INT, rows.size(), lanes, null))
                    .beside(rows)
                    .inPieces(next::accept);
        }

        private static boolean hasNull(Batch keys, int row) {
            for (Vector key : keys.columns()) {
                if (key.isNull(row)) {
                    return true;
                }
            }
            return false;
        }
    }
}
