package trotter.engine.join;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import trotter.engine.exchange.Exchange;
import trotter.engine.key.Direction;
import trotter.engine.memory.SpillFile;
import trotter.engine.operator.KeyLayout;
import trotter.engine.operator.Operator;
import trotter.engine.operator.OperatorContext;
import trotter.engine.operator.OperatorFactory;
import trotter.engine.spill.KeyRanges;
import trotter.engine.spill.SpilledBatches;
import trotter.engine.vector.Batch;
import trotter.engine.vector.NumberVector;
import trotter.language.type.Kind;

/**
 * Joins each row, as it passes, with sides that every task reads whole. If one of those turns out too large for memory,
 * the rows are spilled, and {@link HashJoin} joins them when the task ends.
 *
 * @param position the place of the passing rows among all sides
 * @param builds the other sides, in order
 * @param keepsOrder whether the result must follow the order of the passing rows even then
 */
public record BroadcastJoin(JoinSide side, int position, List<BuildSide> builds, boolean keepsOrder)
        implements OperatorFactory {
    @Override
    public Operator open(OperatorContext context, Operator next) {
        List<JoinTable> tables = new ArrayList<>();
        for (BuildSide build : builds) {
            if (!build.open(context).isComplete()) {
                // The rows take the join's other branch.
                return rows -> false;
            }
            JoinTable table = build.open(context).table();
            if (table == null) {
                return new Spilling(this, context, next);
            }
            tables.add(table);
        }
        Prober prober =
                new Prober(tables, position, side.preserved(), context.task().batchRows(), next);
        return rows -> prober.probe(side.layout().keys(rows), Batch.of(rows.size()), side.fields(rows));
    }

    @Override
    public List<Exchange> reads() {
        return builds.stream().flatMap(build -> build.reads().stream()).toList();
    }

    /** Spills each row after its keys and its number. */
    private static final class Spilling implements Operator {
        private final BroadcastJoin join;

        private final OperatorContext context;
        private final Operator next;
        private final SpillFile file;
        private final SpilledBatches waiting;

        Spilling(BroadcastJoin join, OperatorContext context, Operator next) {
            this.join = join;

            this.context = context;
            this.next = next;
            this.file = context.spiller().newFile();
            this.waiting = new SpilledBatches(file);
            context.task().resources().onClose(file::close);
        }

        @Override
        public boolean accept(Batch rows) {
            long[] numbers = LongStream.range(waiting.rows(), waiting.rows() + rows.size())
                    .toArray();
            Batch numbered = Batch.of(rows.size(), new NumberVector(Kind.LONG, rows.size(), numbers, null));
            waiting.add(join.side.layout().keys(rows).beside(numbered).beside(join.side.fields(rows)));
            return true;
        }

        @Override
        public void finish() {
            int keyCount = Objects.requireNonNull(join.side.layout().columns()).size();
            List<JoinSide> sides = new ArrayList<>();
            List<Iterable<Batch>> rows = new ArrayList<>();
            for (BuildSide build : join.builds) {
                sides.add(build.side());
                rows.add(context.batches(build.exchange(), 0));
            }
            sides.add(
                    join.position,
                    new JoinSide(KeyLayout.leading(keyCount + 1), join.side.width(), join.side.preserved()));
            rows.add(join.position, waiting);
            HashJoin spilled = new HashJoin(sides, keyCount, join.position, keyCount + 1, HashJoin.Mode.UNORDERED);
            if (!join.keepsOrder) {
                spilled.run(rows, context, joined -> next.accept(joined.tail(keyCount + 1)));
                return;
            }
            SpilledBatches unsorted = new SpilledBatches(file);
            spilled.run(rows, context, joined -> {
                unsorted.add(joined.tail(keyCount));
                return true;
            });
            new KeyRanges(List.of(joined -> joined.columns(0, 1)), List.of(Direction.ASCENDING), context.spiller())
                    .sort(unsorted, context.task().batchRows(), joined -> next.accept(joined.tail(1)));
        }
    }
}
