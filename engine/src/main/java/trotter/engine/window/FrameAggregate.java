package trotter.engine.window;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import trotter.engine.function.Accumulator;
import trotter.engine.function.RunningAccumulator;
import trotter.engine.operator.OperatorContext;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.language.expression.WindowFrame;
import trotter.language.plan.WindowCall;

/**
 * An aggregate over each row's frame, by the method of van Herk, Gil and Werman. A partition is cut into segments as long
 * as the frame. One pass gives each row the state from the start of its segment up to it, and another the state from it to
 * the segment's end. A frame is then at most one suffix and one prefix. Nothing is ever subtracted, so this serves MIN and
 * MAX too, and a huge double that has left the frame leaves no error behind.
 */
final class FrameAggregate implements WindowFunction {
    private final WindowCall.Aggregate call;
    private final WindowFrame frame;
    private final long segmentRows;
    private final boolean readsPrefixes;
    private final boolean readsSuffixes;
    private final Supplier<Accumulator> accumulators;

    /** For the second pass over the same values, which must not report them again. */
    private final Supplier<Accumulator> muted;

    FrameAggregate(WindowCall.Aggregate call, OperatorContext context) {
        this.call = call;
        frame = call.frame();
        segmentRows = frame.last() - frame.first() + 1;
        readsSuffixes = frame.first() != -WindowFrame.UNBOUNDED;
        readsPrefixes = !readsSuffixes || frame.last() != WindowFrame.UNBOUNDED;
        accumulators = context.functions().accumulators(call.function(), call.span(), context.task());
        muted = context.functions()
                .accumulators(call.function(), call.span(), context.task().muted());
    }

    @Override
    public Function<Page, Vector> over(Partitions partitions) {
        PagedRows prefixes = new PagedRows(partitions);
        PagedRows suffixes = new PagedRows(partitions);
        if (readsPrefixes) {
            scan(partitions, 1, accumulators, prefixes);
        }
        if (readsSuffixes) {
            scan(partitions, -1, readsPrefixes ? muted : accumulators, suffixes);
        }
        return page -> results(page, prefixes, suffixes);
    }

    @Override
    public List<Long> offsets() {
        return List.of(frame.first(), frame.last());
    }

    /** Gives each row the state of itself and of the rows of its segment that come earlier, going in steps of 1 or -1. */
    private void scan(Partitions partitions, int step, Supplier<Accumulator> fresh, PagedRows states) {
        int pages = partitions.pageCount();
        Vector carried = null;
        for (int index = step > 0 ? 0 : pages - 1; index >= 0 && index < pages; index += step) {
            Page page = partitions.page(index);
            int size = page.size();
            int first = step > 0 ? 0 : size - 1;
            RunningAccumulator accumulator = (RunningAccumulator) fresh.get();
            accumulator.add(arguments(partitions.rows().page(index)), Rows.range(0, size), size);
            if (carried != null && continues(page, first, step)) {
                accumulator.merge(carried, new int[] {first}, size);
            }
            combine(page, first + step, step, accumulator);
            Vector scanned = accumulator.states(size);
            carried = scanned.gather(new int[] {size - 1 - first}, 1);
            states.put(index, scanned);
        }
    }

    private void combine(Page page, int from, int step, RunningAccumulator accumulator) {
        for (int row = from; row >= 0 && row < page.size(); row += step) {
            if (continues(page, row, step)) {
                accumulator.combine(row - step, row);
            }
        }
    }

    /** Whether a row is in the segment of the row one step back. */
    private boolean continues(Page page, int row, int step) {
        long later = page.first() + row + (step > 0 ? 0 : 1);
        return later < page.partitionEnds()[row] && withinSegment(later - page.partitionStarts()[row]) > 0;
    }

    private long withinSegment(long withinPartition) {
        return withinPartition < segmentRows ? withinPartition : withinPartition % segmentRows;
    }

    private Batch arguments(Batch rows) {
        int column = call.arguments().isEmpty() ? 0 : call.arguments().get(0).index();
        return rows.columns(column, column + call.arguments().size());
    }

    private Vector results(Page page, PagedRows prefixes, PagedRows suffixes) {
        int size = page.size();
        long[] suffixRows = new long[size];
        long[] prefixRows = new long[size];
        for (int row = 0; row < size; row++) {
            long position = page.first() + row;
            long first = Math.max(position + frame.first(), page.partitionStarts()[row]);
            long last = frame.withPeers()
                    ? page.peerEnds()[row] - 1
                    : Math.min(position + frame.last(), page.partitionEnds()[row] - 1);
            long skipped = withinSegment(first - page.partitionStarts()[row]);
            // A frame that starts inside a segment and ends in it too has been cut short by the end of the partition.
            boolean suffix = skipped > 0 || !readsPrefixes;
            boolean prefix = !suffix || skipped + last - first >= segmentRows;
            suffixRows[row] = first <= last && suffix ? first : -1;
            prefixRows[row] = first <= last && prefix ? last : -1;
        }
        Accumulator accumulator = accumulators.get();
        suffixes.read(0, suffixRows, (states, rows) -> accumulator.merge(states, rows, size));
        prefixes.read(0, prefixRows, (states, rows) -> accumulator.merge(states, rows, size));
        return accumulator.results(size);
    }
}
