package trotter.engine.join;

import java.util.List;
import java.util.Objects;
import trotter.engine.exchange.Exchange;
import trotter.engine.key.HotKeys;
import trotter.engine.key.KeyTable;
import trotter.engine.operator.KeyLayout;
import trotter.engine.operator.Operator;
import trotter.engine.operator.OperatorContext;
import trotter.engine.operator.OperatorFactory;
import trotter.engine.vector.Batch;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;

/**
 * Prepares one side of a skewed join. Each row gains a leading column, its salt, and rows match only if key and salt
 * are equal. The first side's rows of a hot key take the salts in turn, and the second side's are copied for each salt.
 *
 * <p>Every task starts a key at salt 0, so the first side has rows with that salt if it has the key at all. An outer
 * join therefore drops unmatched copies with a salt above 0.
 *
 * <p>Rows whose key has a null part match nothing, so they are spread evenly without a sample. Those of the second side
 * get negative salts.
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
        private final SaltKeys factory;
        private final Operator next;
        private final int batchRows;
        private final HotKeys hot;
        private final KeyTable.Finder finder;

        /** The next salt of each hot key, by the key's number. */
        private final int[] nextSalts;

        private int nextNullSalt;

        Salter(SaltKeys factory, OperatorContext context, Operator next) {
            this.factory = factory;
            this.next = next;
            this.batchRows = context.task().batchRows();
            int keyCount = Objects.requireNonNull(factory.layout.columns()).size();
            this.hot = context.transport()
                    .shared(
                            factory.sample,
                            HotKeys.class,
                            () -> new HotKeys(
                                    context.collect(factory.sample).columns(0, keyCount), factory.partitions));
            this.finder = hot.finder();
            this.nextSalts = new int[hot.size()];
        }

        @Override
        public boolean accept(Batch rows) {
            Batch keys = factory.layout.keys(rows);
            int[] numbers = new int[rows.size()];
            finder.find(keys, numbers);
            long[] salts = new long[rows.size()];
            for (int row = 0; row < salts.length; row++) {
                int number = numbers[row];
                if (hasNull(keys, row)) {
                    salts[row] = factory.firstSide ? nextNullSalt : ~nextNullSalt;
                    nextNullSalt = (nextNullSalt + 1) % factory.partitions;
                    numbers[row] = -1;
                } else if (number >= 0 && factory.firstSide) {
                    salts[row] = nextSalts[number];
                    nextSalts[number] = (nextSalts[number] + 1) % hot.ways(number);
                }
            }
            return push(rows, salts) && (factory.firstSide || pushCopies(rows, numbers));
        }

        private boolean pushCopies(Batch rows, int[] numbers) {
            int[] copied = new int[batchRows];
            long[] salts = new long[batchRows];
            int count = 0;
            for (int row = 0; row < rows.size(); row++) {
                for (int salt = 1; salt < hot.ways(numbers[row]); salt++) {
                    copied[count] = row;
                    salts[count++] = salt;
                    if (count == batchRows) {
                        if (!push(rows.gather(copied, count), salts.clone())) {
                            return false;
                        }
                        count = 0;
                    }
                }
            }
            return count == 0 || push(rows.gather(copied, count), salts);
        }

        private boolean push(Batch rows, long[] salts) {
            return Batch.of(rows.size(), new NumberVector(Kind.INT, rows.size(), salts, null))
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
