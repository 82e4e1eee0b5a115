package trotter.engine.vector;

import org.jspecify.annotations.Nullable;
import trotter.language.type.Kind;
import trotter.language.value.Values;

/** Copies any values into the best vector for them: that of their kind while they agree, and boxes once they do not. */
public final class VectorBuilder {
    private final int expectedRows;
    private @Nullable ColumnBuilder column;
    private int leadingNulls;

    public VectorBuilder() {
        this(0);
    }

    public VectorBuilder(int expectedRows) {
        this.expectedRows = expectedRows;
    }

    /** The best vector for these boxed values. */
    public static Vector of(@Nullable Object... values) {
        VectorBuilder builder = new VectorBuilder(values.length);
        for (Object value : values) {
            builder.add(value);
        }
        return builder.build();
    }

    /** The best vector for the values of one that may be boxed without need. */
    public static Vector unboxed(Vector vector) {
        if (!(vector instanceof ObjectVector)) {
            return vector;
        }
        VectorBuilder builder = new VectorBuilder(vector.size());
        builder.append(vector);
        return builder.build();
    }

    public int size() {
        return column == null ? leadingNulls : column.size;
    }

    public void add(@Nullable Object value) {
        if (value == null) {
            addNulls(1);
        } else {
            Kind kind = Values.kindOf(value);
            columnFor(kind == Kind.BAG && value instanceof LargeBag ? Kind.NULL : kind)
                    .addBoxed(value);
        }
    }

    public void addNulls(int count) {
        if (column == null) {
            leadingNulls += count;
        } else {
            for (int i = 0; i < count; i++) {
                column.addNull();
            }
        }
    }

    public void append(Vector vector) {
        if (vector instanceof NullVector || vector.size() == 0) {
            addNulls(vector.size());
        } else if (vector instanceof ObjectVector) {
            append(vector, Rows.range(0, vector.size()), 0, vector.size());
        } else {
            columnFor(kindOf(vector)).append(vector);
        }
    }

    /** Adds the rows from {@code rows[from]} up to {@code rows[to]}, none of which is negative. */
    public void append(Vector vector, int[] rows, int from, int to) {
        if (vector instanceof NullVector || from == to) {
            addNulls(to - from);
        } else if (vector instanceof ObjectVector) {
            for (int i = from; i < to; i++) {
                add(vector.get(rows[i]));
            }
        } else {
            columnFor(kindOf(vector)).append(vector, rows, from, to);
        }
    }

    /** Forgets its values. It may reuse its arrays, so nothing that it built may be read afterwards. */
    void clear() {
        leadingNulls = 0;
        if (column != null && !column.clear()) {
            column = null;
        }
    }

    /** About how much heap it holds. */
    public long bytes() {
        return column == null ? 0 : column.bytes();
    }

    public Vector build() {
        return column == null ? new NullVector(leadingNulls) : column.build();
    }

    private static Kind kindOf(Vector vector) {
        if (vector instanceof NumberVector numbers) {
            return numbers.kind();
        } else if (vector instanceof BytesVector bytes) {
            return bytes.kind();
        } else if (vector instanceof TupleVector) {
            return Kind.TUPLE;
        }
        return vector instanceof MapVector ? Kind.MAP : Kind.BAG;
    }

    /** The kind NULL asks for boxes. */
    private ColumnBuilder columnFor(Kind kind) {
        if (column == null || (column.size == 0 && column.kind() != kind)) {
            ColumnBuilder first = switch (kind) {
                case BOOLEAN, INT, LONG, FLOAT, DOUBLE -> new NumberBuilder(kind, expectedRows);
                case CHARARRAY, BYTEARRAY -> new BytesBuilder(kind, expectedRows);
                case TUPLE -> new TupleBuilder(expectedRows);
                case BAG, MAP -> new BagBuilder(kind);
                case NULL, DATETIME, BIGINTEGER, BIGDECIMAL -> new ObjectBuilder();
            };
            for (int i = 0; i < leadingNulls; i++) {
                first.addNull();
            }
            column = first;
        } else if (column.kind() != kind && column.kind() != null) {
            Vector earlier = column.build();
            column = new ObjectBuilder();
            column.append(earlier, Rows.range(0, earlier.size()), 0, earlier.size());
        }
        return column;
    }
}
