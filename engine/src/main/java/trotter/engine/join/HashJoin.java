package trotter.engine.join;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import trotter.engine.key.Sorter;
import trotter.engine.operator.Operator;
import trotter.engine.operator.OperatorContext;
import trotter.engine.spill.KeyRanges;
import trotter.engine.spill.SpilledBatches;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;

/**
 * Joins sides of any size. {@link KeyRanges} partitions and spills them until each part fits in memory. In each part
 * the largest side, as measured, probes tables of the others.
 *
 * @param probing the side that must probe, or {@link #LARGEST}
 * @param leading how many of the probing side's key columns go before the joined fields. They may outnumber {@code
 *     keyCount}, so that a row can carry a value that is not compared
 */
public record HashJoin(List<JoinSide> sides, int keyCount, int probing, int leading, Mode mode)
        implements Serializable {
    public static final int LARGEST = -1;

    public enum Mode {
        UNORDERED,
        /** Keys come in Apache Pig's order. */
        ORDERED,
        /** The last key part is a salt from {@link SaltKeys}. */
        SALTED
    }

    /** Returns false if no more rows are wanted. */
    boolean run(List<? extends Iterable<Batch>> rows, OperatorContext context, Operator next) {
        List<UnaryOperator<Batch>> keys = new ArrayList<>();
        sides.forEach(side -> keys.add(batch -> keys(side, batch)));
        return KeyRanges.forGrouping(keys, context.spiller()).visit(rows, new KeyRanges.Receiver() {
            @Override
            public boolean fitting(List<List<Batch>> parts) {
                return inMemory(parts, context.task().batchRows(), next);
            }

            @Override
            public boolean oneKey(List<SpilledBatches> parts) {
                return everyCombination(parts, List.of(), this);
            }
        });
    }

    /** Joins the rows of one key, which do not fit in memory, by taking a batch of each side at a time. */
    private boolean everyCombination(List<SpilledBatches> sides, List<List<Batch>> chosen, KeyRanges.Receiver join) {
        if (chosen.size() == sides.size()) {
            return join.fitting(chosen);
        }
        SpilledBatches side = sides.get(chosen.size());
        // To keep the order of rows, each must meet all batches of the later sides before the next one does.
        boolean singly = mode == Mode.ORDERED
                && sides.stream().skip(chosen.size() + 1L).anyMatch(later -> later.batchCount() > 1);
        Predicate<List<Batch>> choose = rows -> {
            List<List<Batch>> more = new ArrayList<>(chosen);
            more.add(rows);
            return everyCombination(sides, more, join);
        };
        for (Batch batch : side) {
            if (!batch.inBatches(
                    Rows.range(0, batch.size()), singly ? 1 : batch.size(), rows -> choose.test(List.of(rows)))) {
                return false;
            }
        }
        return side.rows() > 0 || choose.test(List.of());
    }

    private boolean inMemory(List<List<Batch>> rows, int batchRows, Operator next) {
        int position = probing == LARGEST ? largest(rows) : probing;
        JoinSide side = sides.get(position);
        List<Batch> heads = new ArrayList<>(
                rows.get(position).stream().map(side.layout()::keys).toList());
        List<Batch> fields =
                new ArrayList<>(rows.get(position).stream().map(side::fields).toList());
        List<JoinTable> tables = new ArrayList<>();
        for (int i = 0; i < sides.size(); i++) {
            if (i != position) {
                tables.add(new JoinTable(rows.get(i), sides.get(i), false));
            }
        }
        if (sides.size() == 2 && sides.get(1 - position).preserved()) {
            // A row of nulls probes for each key that this side lacks, and so fetches the other side's unmatched rows.
            Batch missing = withoutCopies(tables.get(0).keysNotIn(heads));
            heads.add(missing);
            fields.add(Batch.of(missing.size()).withWidth(side.width()));
        }
        Prober prober = new Prober(tables, position, side.preserved(), batchRows, next);
        int width = Math.max(keyCount, leading);
        Predicate<Batch> probe =
                some -> prober.probe(some.columns(0, keyCount), some.columns(0, leading), some.tail(width));
        if (mode == Mode.ORDERED) {
            Batch head = BatchBuilder.concatenate(heads);
            return head.beside(BatchBuilder.concatenate(fields))
                    .inBatches(Sorter.serialisedOrder(head), batchRows, probe);
        }
        for (int i = 0; i < heads.size(); i++) {
            Batch both = heads.get(i).beside(fields.get(i));
            if (!(both.size() > batchRows
                    ? both.inBatches(Rows.range(0, both.size()), batchRows, probe)
                    : probe.test(both))) {
                return false;
            }
        }
        return true;
    }

    private Batch keys(JoinSide side, Batch rows) {
        return side.layout().keys(rows).withWidth(keyCount);
    }

    /** The copies that salting made of a row are not unmatched rows. */
    private Batch withoutCopies(Batch keys) {
        if (mode != Mode.SALTED) {
            return keys;
        }
        Vector salts = keys.column(keyCount - 1);
        int[] originals = IntStream.range(0, keys.size())
                .filter(row -> salts.get(row) instanceof Integer salt && salt <= 0)
                .toArray();
        return keys.gather(originals, originals.length);
    }

    private static int largest(List<List<Batch>> rows) {
        long[] sizes = rows.stream()
                .mapToLong(side -> side.stream().mapToLong(Batch::size).sum())
                .toArray();
        int largest = 0;
        for (int i = 1; i < sizes.length; i++) {
            largest = sizes[i] > sizes[largest] ? i : largest;
        }
        return largest;
    }
}
