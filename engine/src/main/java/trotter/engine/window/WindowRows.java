package trotter.engine.window;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import trotter.engine.operator.Operator;
import trotter.engine.operator.OperatorContext;
import trotter.engine.operator.OperatorFactory;
import trotter.engine.vector.Batch;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.language.plan.WindowCall;

/**
 * Adds the columns of a window's calls to rows that come sorted. Rows wait until their partition is complete, on disk if
 * need be. Each call then costs a few passes over them, however wide its frame is.
 *
 * @param keys the columns that the rows are sorted by, which start with those of the partition
 */
public record WindowRows(List<Integer> keys, int partitionKeys, List<WindowCall> calls) implements OperatorFactory {
    @Override
    public Operator open(OperatorContext context, Operator next) {
        return new Buffer(this, context, next);
    }

    private static final class Buffer implements Operator {
        private final List<WindowFunction> functions = new ArrayList<>();
        private final OperatorContext context;
        private final Operator next;
        private final Runs partitionRuns;

        /** Null if no call asks which rows tie. */
        private final @Nullable Runs peerRuns;

        private Partitions waiting;
        private boolean wanted = true;

        Buffer(WindowRows window, OperatorContext context, Operator next) {
            this.context = context;
            this.next = next;
            window.calls.forEach(call -> functions.add(function(call, context)));
            partitionRuns = new Runs(window.keys.subList(0, window.partitionKeys));
            peerRuns = window.calls.stream().anyMatch(Buffer::readsPeers) ? new Runs(window.keys) : null;
            waiting = new Partitions(0, context.spiller());
            context.task().resources().onClose(() -> waiting.close());
        }

        private static WindowFunction function(WindowCall call, OperatorContext context) {
            if (call instanceof WindowCall.Aggregate aggregate) {
                return new FrameAggregate(aggregate, context);
            }
            return call instanceof WindowCall.Offset offset
                    ? new OffsetValue(offset)
                    : new RowNumbers((WindowCall.Numbering) call);
        }

        private static boolean readsPeers(WindowCall call) {
            return call instanceof WindowCall.Aggregate aggregate
                    ? aggregate.frame().withPeers()
                    : call == WindowCall.Numbering.RANK || call == WindowCall.Numbering.DENSE_RANK;
        }

        @Override
        public boolean accept(Batch rows) {
            NumberVector partitions = partitionRuns.starts(rows);
            Batch starts = Batch.of(
                    rows.size(), partitions, peerRuns == null ? new NullVector(rows.size()) : peerRuns.starts(rows));
            long cut = partitions.values()[rows.size() - 1] - waiting.end();
            if (cut < 0 || !waiting.isFull()) {
                waiting.add(rows, starts);
                return wanted;
            }
            if (cut > 0) {
                waiting.add(rows.slice(0, (int) cut), starts.slice(0, (int) cut));
            }
            finish();
            waiting.add(rows.slice((int) cut, rows.size()), starts.slice((int) cut, rows.size()));
            return wanted;
        }

        @Override
        public void finish() {
            try (Partitions complete = waiting) {
                waiting = new Partitions(complete.end(), context.spiller());
                wanted = wanted && push(complete);
            }
        }

        /** A page of small rows may get its values from many pages of large ones, so a slice reads two for each offset. */
        private int sliceEnd(Partitions complete, Page page, int from) {
            long end = page.size();
            for (WindowFunction function : functions) {
                for (long offset : function.offsets()) {
                    long source = Math.max(complete.first(0), page.first() + from + offset);
                    int beyond = complete.pageOf(source) + 2;
                    if (beyond < complete.pageCount()) {
                        end = Math.min(end, complete.first(beyond) - offset - page.first());
                    }
                }
            }
            return (int) end;
        }

        private boolean push(Partitions complete) {
            complete.findEnds();
            List<Function<Page, Vector>> columns = new ArrayList<>();
            functions.forEach(function -> columns.add(function.over(complete)));
            for (int index = 0; index < complete.pageCount(); index++) {
                Page page = complete.page(index);
                Batch rows = complete.rows().page(index);
                for (int from = 0, to; from < page.size(); from = to) {
                    to = sliceEnd(complete, page, from);
                    Page slice = page.slice(from, to);
                    Vector[] results = new Vector[columns.size()];
                    Arrays.setAll(results, call -> columns.get(call).apply(slice));
                    if (!rows.slice(from, to)
                            .beside(Batch.of(to - from, results))
                            .inPieces(next::accept)) {
                        return false;
                    }
                }
            }
            return true;
        }
    }
}
