package trotter.formats.orc;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.orc.TypeDescription;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Unit;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.formats.typed.Decimals;
import trotter.formats.typed.FileScan;
import trotter.formats.typed.Times;
import trotter.language.plan.RequiredColumns;
import trotter.language.type.Kind;
import trotter.language.value.Timestamp;

/** Turns ORC's vectors into Pig's. The library reuses its vectors, so numbers are copied. */
final class OrcColumns {
    private final FileScan scan;
    private final WriterZone writerZone;
    private final boolean moments;
    private final boolean julian;
    private final Map<TypeDescription, OrcText> texts = new IdentityHashMap<>();

    /**
     * @param moments whether timestamps without a zone are moments, rather than what the writer's clock showed
     * @param julian whether the file counts early days in the Julian calendar
     */
    OrcColumns(FileScan scan, WriterZone writerZone, boolean moments, boolean julian) {
        this.scan = scan;
        this.writerZone = writerZone;
        this.moments = moments;
        this.julian = julian;
    }

    Batch rows(TypeDescription struct, ColumnVector[] fields, int size, RequiredColumns requiredColumns) {
        Vector[] columns = new Vector[fields.length];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = requiredColumns.includes(i)
                    ? vector(struct.getChildren().get(i), fields[i], size)
                    : new NullVector(size);
        }
        return Batch.of(size, columns);
    }

    private Vector vector(TypeDescription type, ColumnVector source, int size) {
        if (size == 0) {
            return new NullVector(0);
        }
        boolean nested = !type.getCategory().isPrimitive();
        if (source.isRepeating && size > 1 && !nested && type.getCategory() != TypeDescription.Category.DATE) {
            return vector(type, source, 1).gather(new int[size], size);
        }
        boolean[] nulls = source.noNulls ? null : Arrays.copyOf(source.isNull, size);
        if (nulls != null && source.isRepeating) {
            Arrays.fill(nulls, nulls[0]);
        }
        if (source instanceof StructColumnVector struct) {
            // Under a struct that is null in every row, the library leaves the values of earlier batches.
            boolean onlyNulls = nulls != null && IntStream.range(0, size).allMatch(row -> nulls[row]);
            Batch fields =
                    rows(type, struct.fields, size, onlyNulls ? RequiredColumns.NO_FIELDS : RequiredColumns.WHOLE);
            return new TupleVector(nulls == null ? fields : fields.gather(present(nulls), size), nulls);
        }
        if (source instanceof MultiValuedColumnVector items) {
            return items(type, items, size, nulls);
        }
        if (source instanceof BytesColumnVector bytes) {
            return bytes(type, bytes, size, nulls);
        }
        if (source instanceof DoubleColumnVector doubles) {
            long[] bits = new long[size];
            for (int i = 0; i < size; i++) {
                bits[i] = Double.doubleToRawLongBits(doubles.vector[i]);
            }
            return new NumberVector(OrcTypes.kindOf(type), size, bits, nulls);
        }
        if (source instanceof LongColumnVector longs && OrcTypes.kindOf(type) != Kind.DATETIME) {
            return new NumberVector(OrcTypes.kindOf(type), size, Arrays.copyOf(longs.vector, size), nulls);
        }
        if (source instanceof DecimalColumnVector decimals) {
            return decimals(decimals, size, nulls);
        }
        return source instanceof UnionColumnVector union
                ? union(type, union, size, nulls)
                : times(type, source, size, nulls);
    }

    private static int[] present(boolean[] nulls) {
        int[] rows = new int[nulls.length];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = nulls[i] ? -1 : i;
        }
        return rows;
    }

    private Vector bytes(TypeDescription type, BytesColumnVector source, int size, boolean @Nullable [] nulls) {
        BytesVector bytes = OrcText.bytes(source, size, nulls);
        return OrcTypes.kindOf(type) == Kind.CHARARRAY
                ? texts.computeIfAbsent(type, absent -> new OrcText(scan)).text(bytes)
                : bytes;
    }

    private Vector items(TypeDescription type, MultiValuedColumnVector source, int size, boolean @Nullable [] nulls) {
        int[] starts = new int[size];
        int[] lengths = new int[size];
        int count = 0;
        for (int i = 0; i < size; i++) {
            if (nulls == null || !nulls[i]) {
                starts[i] = Math.toIntExact(source.offsets[source.isRepeating ? 0 : i]);
                lengths[i] = Math.toIntExact(source.lengths[source.isRepeating ? 0 : i]);
                if (lengths[i] < 0) {
                    throw new IllegalArgumentException("a list has a negative length");
                }
                count = Math.max(count, starts[i] + lengths[i]);
            }
        }
        if (source instanceof MapColumnVector map) {
            return scan.maps(new BagVector(
                    size,
                    rows(type, new ColumnVector[] {map.keys, map.values}, count, RequiredColumns.WHOLE),
                    starts,
                    lengths,
                    nulls));
        }
        Vector items = vector(type.getChildren().get(0), ((ListColumnVector) source).child, count)
                .flat();
        return new BagVector(
                size,
                items instanceof TupleVector tuples
                        ? tuples.fields().withNullRows(tuples.nulls())
                        : Batch.of(count, items),
                starts,
                lengths,
                nulls);
    }

    private Vector union(TypeDescription type, UnionColumnVector source, int size, boolean @Nullable [] nulls) {
        Batch branches = rows(type, source.fields, size, RequiredColumns.WHOLE);
        VectorBuilder values = new VectorBuilder(size);
        for (int i = 0; i < size; i++) {
            values.add(
                    nulls != null && nulls[i]
                            ? null
                            : branches.column(source.tags[source.isRepeating ? 0 : i])
                                    .get(i));
        }
        return values.build();
    }

    private static Vector decimals(DecimalColumnVector source, int size, boolean @Nullable [] nulls) {
        VectorBuilder values = new VectorBuilder(size);
        for (int i = 0; i < size; i++) {
            HiveDecimalWritable value = source.vector[i];
            if (nulls != null && nulls[i]) {
                values.addNulls(1);
            } else if (value.precision() <= Unit.Decimal.DIGITS) {
                // The library has already dropped the zeros at the end.
                values.addDecimal(value.serialize64(value.scale()), value.scale());
            } else {
                values.add(Decimals.trimmed(value.getHiveDecimal().bigDecimalValue()));
            }
        }
        return values.build();
    }

    private Vector times(TypeDescription type, ColumnVector source, int size, boolean @Nullable [] nulls) {
        DateTimeZone zone = scan.task().zone();
        VectorBuilder values = new VectorBuilder(size);
        int infinite = 0;
        for (int i = 0; i < size; i++) {
            if (nulls != null && nulls[i]) {
                values.addNulls(1);
            } else if (source instanceof TimestampColumnVector times) {
                // In the last second of 1969 the fraction may be negative, and the library then rounds the milliseconds
                // up.
                long millis = times.time[i] - (times.nanos[i] % 1_000_000 < 0 ? 1 : 0);
                values.add(timestamp(type, millis, zone).withMicros(Times.micros(times.nanos[i], 1_000_000)));
            } else if (OrcTypes.isSparkClockTime(type)) {
                long micros = ((LongColumnVector) source).vector[i];
                values.add(Times.onClock(Math.floorDiv(micros, 1000), zone).withMicros(Times.micros(micros, 1000)));
            } else {
                Timestamp day =
                        Times.ofDay((int) ((LongColumnVector) source).vector[source.isRepeating ? 0 : i], julian, zone);
                values.add(day);
                infinite += day == null ? 1 : 0;
            }
        }
        scan.reportInfinite(infinite);
        return values.build();
    }

    private Timestamp timestamp(TypeDescription type, long read, DateTimeZone zone) {
        if (type.getCategory() == TypeDescription.Category.TIMESTAMP_INSTANT) {
            return Timestamp.ofMillis(julian ? Times.fromJulian(read) : read, zone);
        }
        long moment = writerZone.moment(read);
        long clock = moment + writerZone.offset(moment);
        long meant = julian ? Times.fromJulian(clock) : clock;
        // If our zone has the writer's offset, keep the instant: a local time is ambiguous when clocks go back.
        return (moments && !OrcTypes.isClock(type)) || moment + zone.getOffset(moment) == meant
                ? Timestamp.ofMillis(moment, zone)
                : Times.onClock(meant, zone);
    }
}
