package trotter.engine.vector;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.joda.time.DateTimeZone;
import trotter.language.type.Kind;
import trotter.language.value.Bag;
import trotter.language.value.Bytes;
import trotter.language.value.Timestamp;
import trotter.language.value.Tuple;

/** Seeded batches of every kind of value, with few distinct values so that keys often tie. */
public final class RandomRows {
    private static final List<Kind> KINDS = List.of(Kind.values());
    private static final String[] PREFIXES = {
        "", "a", "abcdef", "abcdefg", "abcdefgh", "é😀", "Ａ", "\0", "x".repeat(62), "x".repeat(200)
    };
    private static final long[] LONGS = {0, 1, -1, 255, 1L << 55, -(1L << 55), Long.MIN_VALUE, Long.MAX_VALUE};
    private static final double[] DOUBLES = {
        0.0, -0.0, 1.5, -1.5, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
    };

    private final Random random;
    private final int rarity;
    private int unit = 1;

    public RandomRows(long seed) {
        random = new Random(seed);
        rarity = 4 << (3 * (seed & 3));
    }

    /** Rows whose columns each keep to one kind, except that a column of kind NULL mixes them. */
    public List<Tuple> rows(int count, boolean ragged) {
        Kind[] kinds = new Kind[1 + random.nextInt(3)];
        Arrays.setAll(kinds, i -> anyKind(2));
        List<Tuple> rows = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Object[] fields = new Object[ragged ? random.nextInt(kinds.length + 1) : kinds.length];
            Arrays.setAll(fields, column -> value(kinds[column] == Kind.NULL ? anyKind(2) : kinds[column], 2));
            rows.add(new Tuple(fields));
        }
        return rows;
    }

    public boolean nextBoolean() {
        return random.nextBoolean();
    }

    public static List<Tuple> tuples(Batch batch) {
        return IntStream.range(0, batch.size()).mapToObj(batch::row).toList();
    }

    /** The same rows with every column boxed. */
    public static Batch boxed(Batch batch) {
        Vector[] columns = new Vector[batch.columnCount()];
        Arrays.setAll(
                columns,
                column -> new ObjectVector(
                        batch.size(),
                        IntStream.range(0, batch.size())
                                .mapToObj(batch.column(column)::get)
                                .toArray()));
        return new Batch(batch.size(), columns, batch.widths());
    }

    /** The same rows, with dictionaries that hold the values backwards. Some nulls are entries, and others are not. */
    public static Batch withDictionaries(Batch batch) {
        int size = batch.size();
        int[] backwards = IntStream.range(0, size).map(row -> size - 1 - row).toArray();
        Vector[] columns = new Vector[batch.columnCount()];
        for (int i = 0; i < columns.length; i++) {
            Vector column = batch.column(i);
            int[] ids = IntStream.range(0, size)
                    .map(row -> column.isNull(row) && row % 2 == 0 ? -1 - row : backwards[row])
                    .toArray();
            columns[i] = new DictionaryVector(size, column.gather(backwards, size), ids);
        }
        return new Batch(size, columns, batch.widths());
    }

    private Kind anyKind(int depth) {
        return KINDS.get(random.nextInt(depth > 0 ? KINDS.size() : Kind.MAP.ordinal()));
    }

    private Object value(Kind kind, int depth) {
        return switch (random.nextInt(8) == 0 ? Kind.NULL : kind) {
            case NULL -> null;
            case BOOLEAN -> random.nextBoolean();
            case INT -> random.nextInt(41) - 20;
            case LONG -> LONGS[random.nextInt(LONGS.length)] + random.nextInt(2);
            case FLOAT -> (float) DOUBLES[random.nextInt(DOUBLES.length)];
            case DOUBLE -> DOUBLES[random.nextInt(DOUBLES.length)];
            case DATETIME ->
                new Timestamp(
                        isRare() ? Long.MAX_VALUE / 2 : random.nextInt(3) - 1L,
                        random.nextInt(2) * 999,
                        DateTimeZone.forOffsetHours(unit()));
            case BYTEARRAY -> new Bytes(text().getBytes(StandardCharsets.UTF_8));
            case CHARARRAY -> text();
            case BIGINTEGER -> BigInteger.TEN.pow(random.nextInt(25));
            case BIGDECIMAL ->
                BigDecimal.valueOf(isRare() ? LONGS[random.nextInt(LONGS.length)] : random.nextInt(5) - 2)
                        .setScale(isRare() ? 20 : unit());
            case MAP -> {
                Map<String, Object> map = new LinkedHashMap<>();
                IntStream.range(0, random.nextInt(3))
                        .forEach(i -> map.put("k" + random.nextInt(2), value(anyKind(depth - 1), depth - 1)));
                yield map;
            }
            case TUPLE -> tuple(depth);
            case BAG ->
                Bag.of(IntStream.range(0, random.nextInt(3))
                        .mapToObj(i -> tuple(depth))
                        .toList());
        };
    }

    /** A zone or a scale. It changes seldom for most seeds, so that a column is unboxed in some batches and not in others. */
    private int unit() {
        unit = isRare() ? random.nextInt(3) : unit;
        return unit;
    }

    private boolean isRare() {
        return random.nextInt(rarity) == 0;
    }

    private Tuple tuple(int depth) {
        return new Tuple(IntStream.range(0, random.nextInt(3))
                .mapToObj(i -> value(i == 0 ? Kind.BOOLEAN : anyKind(depth - 1), depth - 1))
                .toArray());
    }

    private String text() {
        return PREFIXES[random.nextInt(PREFIXES.length)] + PREFIXES[random.nextInt(4)];
    }
}
