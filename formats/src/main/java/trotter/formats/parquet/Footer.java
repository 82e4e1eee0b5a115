package trotter.formats.parquet;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Words;
import trotter.formats.file.DataFile;
import trotter.formats.typed.FileWindow;
import trotter.language.type.Schema;

/** A Parquet file's metadata. Threads share it. */
final class Footer {
    /** A file ends with the footer's length and then PAR1, or PARE if the footer is encrypted. */
    private static final int TAIL_BYTES = 8;

    private static final int MAGIC = 0x31524150;
    private static final int ENCRYPTED_MAGIC = 0x45524150;

    /** A row group with rows, and where it lies. It is taken to end where the next one starts. */
    record Placed(RowGroup group, long start, long end) {}

    /** The footer's bytes, and their position in the file. */
    record Encoded(byte[] bytes, long start) implements Serializable {}

    private final Encoded encoded;
    private final ThriftStruct metadata;
    private final List<SchemaElement> elements = new ArrayList<>();
    private final WriterInfo writer;
    private final SchemaReader layout;
    private final BitSet ordered = new BitSet();
    private @Nullable List<Placed> groups;

    Footer(Encoded encoded) {
        this.encoded = encoded;
        metadata = new ThriftStruct(encoded.bytes(), 0, encoded.bytes().length);
        for (ThriftStruct element : metadata.structs(2)) {
            elements.add(new SchemaElement(element));
        }
        Map<String, String> properties = new HashMap<>();
        for (ThriftStruct property : metadata.structs(5)) {
            properties.put(property.text(1), property.text(2));
        }
        writer = WriterInfo.of(metadata.text(6), elements.get(0).name(), properties);
        layout = new SchemaReader(elements, writer, new BitSet());
        int column = 0;
        for (ThriftStruct order : metadata.structs(7)) {
            ordered.set(column++, order.has(1));
        }
    }

    static Footer read(DataFile file, FileWindow window) throws IOException {
        long end = file.bytes() - TAIL_BYTES;
        int at = end < 0 ? -1 : window.read(end, TAIL_BYTES);
        long tail = at < 0 ? 0 : Words.read(window.data(), at);
        int length = (int) tail;
        int magic = (int) (tail >>> Integer.SIZE);
        if (magic == ENCRYPTED_MAGIC) {
            throw ParquetReader.unsupported(file, "encryption");
        }
        if (magic != MAGIC || length < 0 || length > end) {
            throw new IOException("it does not end with a Parquet footer");
        }
        at = window.read(end - length, length);
        return new Footer(new Encoded(Arrays.copyOfRange(window.data(), at, at + length), end - length));
    }

    /** Its own size in the file. */
    int bytes() {
        return metadata.end();
    }

    Encoded encoded() {
        return encoded;
    }

    SchemaReader layout() {
        return layout;
    }

    boolean hasEncryptedColumns() {
        return metadata.has(8);
    }

    /** Whether the bounds in a column's statistics follow the order of its type. */
    boolean isOrdered(int column) {
        return ordered.get(column);
    }

    synchronized List<Placed> groups() throws IOException {
        if (groups == null) {
            groups = place(allGroups());
        }
        return groups;
    }

    /** The schema, without the types of the columns whose statistics show only nulls. */
    Schema schemaOfValues() {
        BitSet onlyNulls = new BitSet();
        onlyNulls.set(0, layout.leaves().size());
        for (RowGroup group : allGroups()) {
            int column = 0;
            for (ColumnChunk chunk : group.columns(layout.leaves().size())) {
                if (chunk.entries() != 0 && chunk.statistics().nulls() != chunk.entries()) {
                    onlyNulls.clear(column);
                }
                column++;
            }
        }
        return new SchemaReader(elements, writer, onlyNulls).schema();
    }

    private List<RowGroup> allGroups() {
        List<RowGroup> all = new ArrayList<>();
        for (ThriftStruct group : metadata.structs(4)) {
            all.add(new RowGroup(group));
        }
        return all;
    }

    private List<Placed> place(List<RowGroup> all) throws IOException {
        List<Placed> placed = new ArrayList<>();
        long rows = 0;
        long next = encoded.start();
        for (int i = all.size() - 1; i >= 0; i--) {
            RowGroup group = all.get(i);
            rows += group.rows();
            if (group.rows() > 0) {
                long first = group.start();
                if (first < 0 || first > encoded.start()) {
                    throw new IOException("a row group lies outside it");
                }
                placed.add(new Placed(group, first, Math.max(first, next)));
                next = first;
            }
        }
        // Some writers get the total wrong. The columns' counts show whether the total or a row group's count is the
        // wrong one.
        if (rows != metadata.number(3) && !all.stream().allMatch(this::agreesWithColumns)) {
            throw new IOException("its row groups do not add up to its count of rows");
        }
        Collections.reverse(placed);
        return placed;
    }

    private boolean agreesWithColumns(RowGroup group) {
        List<ColumnChunk> columns = group.columns(layout.leaves().size());
        return layout.leaves().stream().allMatch(leaf -> {
            long entries = columns.get(leaf.column()).entries();
            return (leaf.repeated() > 0 && group.rows() > 0) ? entries >= group.rows() : entries == group.rows();
        });
    }
}
