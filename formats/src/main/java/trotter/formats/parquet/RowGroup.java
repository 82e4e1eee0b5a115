package trotter.formats.parquet;

import java.util.ArrayList;
import java.util.List;

/** What the footer says of one row group. */
record RowGroup(ThriftStruct fields) {
    long rows() {
        return fields.number(3);
    }

    long start() {
        return new ColumnChunk(fields.structs(1, 1).get(0)).start();
    }

    /** They are decoded anew by each call. */
    List<ColumnChunk> columns() {
        List<ColumnChunk> columns = new ArrayList<>();
        for (ThriftStruct chunk : fields.structs(1)) {
            columns.add(new ColumnChunk(chunk));
        }
        return columns;
    }
}
