package trotter.engine.vector;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import trotter.language.type.Kind;
import trotter.language.value.Tuple;
import trotter.language.value.Values;

/** Copies any values into the best vector for them: that of their kind while they agree, and boxes once they do not. */
public final class VectorBuilder {
    private static final int NARROW_TUPLE = 256;
    private static final long MOST_PADDING_BYTES = 8 << 20;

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
        } else if (column instanceof FixedPointBuilder fixed && fixed.unit.holds(value)) {
            fixed.addBoxed(value);
        } else if (column instanceof ObjectBuilder boxes) {
            boxes.addBoxed(value);
        } else {
            Kind kind = Values.kindOf(value);
            boolean boxed =
                    kind == Kind.BAG ? value instanceof LargeBag : value instanceof Tuple tuple && isTooWide(tuple);
            columnFor(boxed ? Kind.NULL : kind, Unit.of(value)).addBoxed(value);
        }
    }

    /** Whether a column for each of its fields, with room for every row, would be mostly padding. */
    private boolean isTooWide(Tuple tuple) {
        return tuple.size() > NARROW_TUPLE
                && (long) Long.BYTES * tuple.size() * Math.max(expectedRows, size()) > MOST_PADDING_BYTES + 2 * bytes();
    }

    /** Adds a bigdecimal without boxing it, if it has the scale of the others. */
    public void addDecimal(long unscaled, int scale) {
        if (column instanceof FixedPointBuilder fixed
                && fixed.unit instanceof Unit.Decimal unit
                && unit.scale() == scale) {
            fixed.add(unscaled);
        } else {
            add(BigDecimal.valueOf(unscaled, scale));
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
            columnFor(kindOf(vector), FixedPointVector.unitOf(vector)).append(vector);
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
            columnFor(kindOf(vector), FixedPointVector.unitOf(vector)).append(vector, rows, from, to);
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
        } else if (vector instanceof FixedPointVector fixed) {
            return fixed.unit().kind();
        } else if (vector instanceof BytesVector bytes) {
            return bytes.kind();
        } else if (vector instanceof TupleVector) {
            return Kind.TUPLE;
        }
        return vector instanceof MapVector ? Kind.MAP : Kind.BAG;
    }

    private static boolean takes(ColumnBuilder column, Kind kind, @Nullable Unit unit) {
        return column instanceof FixedPointBuilder fixed ? fixed.unit.equals(unit) : column.kind() == kind;
    }

    /** The kind NULL asks for boxes, and so does a datetime or a bigdecimal without a unit. */
    private ColumnBuilder columnFor(Kind kind, @Nullable Unit unit) {
        if (column == null || (column.size == 0 && !takes(column, kind, unit))) {
            ColumnBuilder first = switch (kind) {
                case BOOLEAN, INT, LONG, FLOAT, DOUBLE -> new NumberBuilder(kind, expectedRows);
                case CHARARRAY, BYTEARRAY -> new BytesBuilder(kind, expectedRows);
                case TUPLE -> new TupleBuilder(expectedRows);
                case BAG, MAP -> new BagBuilder(kind);
                case NULL, DATETIME, BIGINTEGER, BIGDECIMAL ->
                    unit == null ? new ObjectBuilder() : new FixedPointBuilder(unit, expectedRows);
            };
            for (int i = 0; i < leadingNulls; i++) {
                first.addNull();
            }
            column = first;
        } else if (!takes(column, kind, unit) && column.kind() != null) {
            Vector earlier = column.build();
            column = new ObjectBuilder();
            column.append(earlier, Rows.range(0, earlier.size()), 0, earlier.size());
        }
        return column;
    }
}
