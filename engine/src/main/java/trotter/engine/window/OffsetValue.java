package trotter.engine.window;

import java.util.List;
import java.util.function.Function;
import trotter.engine.vector.Interleaver;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.language.plan.WindowCall;

/** LAG and LEAD. */
record OffsetValue(WindowCall.Offset call) implements WindowFunction {
    @Override
    public Function<Page, Vector> over(Partitions partitions) {
        return page -> values(page, partitions);
    }

    @Override
    public List<Long> offsets() {
        return List.of(call.rows());
    }

    private Vector values(Page page, Partitions partitions) {
        PagedRows rows = partitions.rows();
        long[] sources = new long[page.size()];
        int[] outside = new int[page.size()];
        int count = 0;
        for (int row = 0; row < sources.length; row++) {
            sources[row] = page.first() + row + call.rows();
            if (sources[row] < page.partitionStarts()[row] || sources[row] >= page.partitionEnds()[row]) {
                sources[row] = -1;
                outside[count++] = row;
            }
        }
        Interleaver values = new Interleaver(page.size());
        int skipped = (int) (page.first() - partitions.first(page.index()));
        Vector fallbacks = rows.page(page.index()).column(call.fallback().index());
        values.place(
                fallbacks.gather(Rows.select(Rows.range(skipped, skipped + page.size()), outside, count), count),
                outside);
        rows.read(call.value().index(), sources, values::place);
        return values.build();
    }
}
