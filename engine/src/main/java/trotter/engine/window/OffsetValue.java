package trotter.engine.window;

import java.util.function.Function;
import trotter.engine.vector.Interleaver;
import trotter.engine.vector.Vector;
import trotter.language.plan.WindowCall;

/** LAG and LEAD. */
record OffsetValue(WindowCall.Offset call) implements WindowFunction {
    @Override
    public Function<Page, Vector> over(Partitions partitions) {
        return page -> values(page, partitions.rows());
    }

    private Vector values(Page page, PagedRows rows) {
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
        values.place(rows.page(page.index()).column(call.fallback().index()).gather(outside, count), outside);
        rows.read(call.value().index(), sources, values::place);
        return values.build();
    }
}
