package trotter.engine.builtin.bloom;

import java.util.ArrayList;
import java.util.List;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.function.Accumulator;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesBuilder;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.Vector;
import trotter.language.source.Diagnostic;
import trotter.language.type.Kind;

/** Builds a Bloom filter for each group. */
final class BloomAccumulator implements Accumulator {
    private final CallSite site;
    private final FilterShape shape;
    private final List<byte[]> filters = new ArrayList<>();

    BloomAccumulator(CallSite site) {
        this.site = site;
        shape = FilterShape.of(site.options());
    }

    @Override
    public void add(Batch rows, int[] groups, int groupCount) {
        grow(groupCount);
        for (int row = 0; row < rows.size(); row++) {
            byte[] key = FilterShape.keyOf(rows, row);
            if (key == null) {
                throw Diagnostic.error("BuildBloom cannot hold a null key", site.span())
                        .withLabel("FILTER the rows by IS NOT NULL first")
                        .exception();
            }
            shape.add(filters.get(groups[row]), key);
        }
    }

    @Override
    public void merge(Vector states, int[] groups, int groupCount) {
        grow(groupCount);
        BytesVector partial = site.text(states, Kind.BYTEARRAY);
        for (int row = 0; row < partial.size(); row++) {
            byte[] filter = filters.get(groups[row]);
            for (int i = 0; i < partial.lengths()[row]; i++) {
                filter[i] |= partial.data()[partial.starts()[row] + i];
            }
        }
    }

    @Override
    public Vector states(int groupCount) {
        return results(groupCount);
    }

    @Override
    public Vector results(int groupCount) {
        grow(groupCount);
        BytesBuilder results = new BytesBuilder(Kind.BYTEARRAY, groupCount);
        filters.forEach(filter -> results.add(filter, 0, filter.length));
        return results.build();
    }

    @Override
    public long bytes() {
        return (long) filters.size() * shape.length();
    }

    private void grow(int groupCount) {
        while (filters.size() < groupCount) {
            filters.add(shape.empty());
        }
    }
}
