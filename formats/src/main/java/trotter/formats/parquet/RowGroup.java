package trotter.formats.parquet;

import java.util.AbstractList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the footer says of one row group. */
record RowGroup(ThriftStruct fields) {
    long rows() {
        return fields.number(3);
    }

    long start() {
        return new ColumnChunk(fields.structs(1, 1).get(0)).start();
    }

    /** A list for one thread, which decodes a chunk when it is first asked for. */
    List<ColumnChunk> columns(int count) {
        return new AbstractList<>() {
            private final @Nullable ColumnChunk[] chunks = new ColumnChunk[count];
            private List<ThriftStruct> listed = List.of();

            @Override
            public ColumnChunk get(int column) {
                ColumnChunk chunk = chunks[column];
                if (chunk == null) {
                    // A filter often asks only for an early column, and rules the group out.
                    listed = column < listed.size() ? listed : fields.structs(1, listed.isEmpty() ? column + 1 : count);
                    chunk = new ColumnChunk(listed.get(column));
                    chunks[column] = chunk;
                }
                return chunk;
            }

            @Override
            public int size() {
                return count;
            }
        };
    }
}
