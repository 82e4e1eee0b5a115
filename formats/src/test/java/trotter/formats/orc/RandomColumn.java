package trotter.formats.orc;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.apache.orc.TypeDescription;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.formats.typed.Decimals;
import trotter.formats.typed.Times;
import trotter.language.value.Bag;
import trotter.language.value.Bytes;
import trotter.language.value.Timestamp;
import trotter.language.value.Tuple;

/** Makes up the values of a column, in stretches that call for each form of run. */
final class RandomColumn {
    private static final List<String> SIMPLE = List.of(
            "boolean",
            "tinyint",
            "smallint",
            "int",
            "bigint",
            "bigint",
            "float",
            "double",
            "string",
            "string",
            "binary",
            "char(6)",
            "varchar(5)",
            "date",
            "timestamp",
            "timestamp with local time zone",
            "decimal(9,2)",
            "decimal(18,0)",
            "decimal(38,12)");

    private final TypeDescription type;
    private final Random random;
    private final List<RandomColumn> children = new ArrayList<>();
    private final boolean hasNulls;
    private double nullShare;
    private int left;
    private int form;
    private int bits;
    private long latest;

    RandomColumn(TypeDescription type, Random random) {
        this.type = type;
        this.random = random;
        hasNulls = random.nextBoolean();
        if (type.getChildren() != null) {
            type.getChildren().forEach(child -> children.add(new RandomColumn(child, random)));
        }
    }

    static String type(Random random, int depth) {
        return switch (depth == 0 ? -1 : random.nextInt(12)) {
            case 0 -> "struct<" + fields(random, 1 + random.nextInt(3), depth - 1) + ">";
            case 1 -> "array<" + type(random, depth - 1) + ">";
            case 2 -> "map<string," + type(random, depth - 1) + ">";
            case 3 -> "uniontype<" + type(random, depth - 1) + "," + type(random, 0) + ">";
            default -> SIMPLE.get(random.nextInt(SIMPLE.size()));
        };
    }

    static String fields(Random random, int count, int depth) {
        return IntStream.range(0, count)
                .mapToObj(i -> "f" + i + ":" + type(random, depth))
                .collect(Collectors.joining(","));
    }

    /** Sets a row of the library's vector, and returns the value that loading it in UTC should give. */
    @Nullable
    Object next(ColumnVector target, int row) {
        long number = number();
        if (row >= target.isNull.length) {
            target.ensureSize(2 * row, true);
        }
        target.isNull[row] = hasNulls && random.nextDouble() < nullShare;
        target.noNulls &= !target.isNull[row];
        if (target.isNull[row]) {
            return null;
        } else if (target instanceof DateColumnVector dates) {
            dates.setUsingProlepticCalendar(true);
            dates.vector[row] = number % 1_000_000;
            return Timestamp.ofMillis(dates.vector[row] * Times.DAY_MILLIS, DateTimeZone.UTC);
        } else if (target instanceof LongColumnVector longs) {
            Object value = switch (type.getCategory()) {
                case BOOLEAN -> (number & 1) == 1;
                case BYTE -> (int) (byte) number;
                case SHORT -> (int) (short) number;
                case INT -> (int) number;
                default -> (Object) number;
            };
            longs.vector[row] = value instanceof Number whole ? whole.longValue() : number & 1;
            return value;
        } else if (target instanceof DoubleColumnVector doubles) {
            doubles.vector[row] = (double) number / 7;
            return type.getCategory() == TypeDescription.Category.FLOAT
                    ? (Object) (float) doubles.vector[row]
                    : (Object) doubles.vector[row];
        } else if (target instanceof BytesColumnVector bytes) {
            return text(bytes, row, number);
        } else if (target instanceof DecimalColumnVector decimals) {
            BigInteger digits = BigInteger.valueOf(number).pow(type.getPrecision() > 18 ? 3 : 1);
            BigDecimal value =
                    new BigDecimal(digits.remainder(BigInteger.TEN.pow(type.getPrecision())), type.getScale());
            decimals.vector[row].set(HiveDecimal.create(value));
            return Decimals.trimmed(value);
        } else if (target instanceof TimestampColumnVector times) {
            // The library misstores the last second of 1969.
            long micros = number % (1L << 56) - (number < 0 ? 2_000_000 : 0);
            times.setUsingProlepticCalendar(true);
            times.time[row] = Math.floorDiv(micros, 1000);
            times.nanos[row] = Math.floorMod(micros, 1_000_000) * 1000;
            return Timestamp.ofMicros(micros, DateTimeZone.UTC);
        }
        return nested(target, row, number);
    }

    private Object text(BytesColumnVector target, int row, long number) {
        String text = number % 5 == 0 ? "" : (number % 3 == 0 ? "é " : "") + Long.toString(number, 36);
        boolean padded = type.getCategory() == TypeDescription.Category.CHAR;
        if (padded || type.getCategory() == TypeDescription.Category.VARCHAR) {
            text = text.substring(0, Math.min(text.length(), type.getMaxLength()));
        }
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        target.setRef(row, bytes, 0, bytes.length);
        return type.getCategory() == TypeDescription.Category.BINARY ? new Bytes(bytes) : text;
    }

    private @Nullable Object nested(ColumnVector target, int row, long number) {
        if (target instanceof StructColumnVector struct) {
            return Tuple.of(IntStream.range(0, children.size())
                    .mapToObj(i -> children.get(i).next(struct.fields[i], row))
                    .toArray());
        } else if (target instanceof UnionColumnVector union) {
            int tag = (int) number & 1;
            union.tags[row] = tag;
            return children.get(tag).next(union.fields[tag], row);
        }
        MultiValuedColumnVector items = (MultiValuedColumnVector) target;
        items.offsets[row] = items.childCount;
        items.lengths[row] = number & 3;
        List<Tuple> bag = new ArrayList<>();
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < items.lengths[row]; i++) {
            int at = items.childCount++;
            if (items instanceof MapColumnVector pairs) {
                pairs.keys.ensureSize(at < pairs.keys.isNull.length ? 0 : 2 * at, true);
                ((BytesColumnVector) pairs.keys).setRef(at, new byte[] {(byte) ('a' + i)}, 0, 1);
                map.put(Character.toString('a' + i), children.get(1).next(pairs.values, at));
            } else {
                Object item = children.get(0).next(((ListColumnVector) items).child, at);
                bag.add(
                        children.get(0).type.getCategory() == TypeDescription.Category.STRUCT
                                ? (Tuple) Objects.requireNonNullElse(item, Tuple.NULL)
                                : Tuple.of(item));
            }
        }
        return items instanceof MapColumnVector ? map : Bag.of(bag);
    }

    private long number() {
        if (left-- == 0) {
            left = random.nextInt(random.nextBoolean() ? 12 : 1200);
            form = random.nextInt(7);
            bits = 1 + random.nextInt(random.nextBoolean() ? 8 : 62);
            nullShare = new double[] {0, 0.05, 0.5, 1}[random.nextInt(4)];
            latest = random.nextLong() >> -bits;
        }
        long small = random.nextLong() >>> -Math.min(bits, 40);
        return switch (form) {
            case 0 -> latest;
            case 1 -> latest += bits - 4;
            case 2 -> latest += small;
            case 3 -> latest -= small + 1;
            case 4 -> latest + (random.nextInt(bits % 2 == 0 ? 40 : 300) == 0 ? small << 12 : small & 7);
            case 5 -> random.nextLong() >> -bits;
            default -> bits > 56 ? random.nextLong() : small;
        };
    }
}
