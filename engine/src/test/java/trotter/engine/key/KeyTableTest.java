package trotter.engine.key;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.RandomRows;
import trotter.engine.vector.Rows;
import trotter.engine.vector.VectorBuilder;
import trotter.language.value.Tuple;

/** Compares every mode of the table, and every change between them, with a plain map. */
class KeyTableTest {
    @Test
    void keysThatChangeInMidStreamAreNumberedAsByAMap() {
        Set<String> changes = new TreeSet<>();
        for (int seed = 0; seed < 400; seed++) {
            Random random = new Random(seed);
            Check check = new Check(seed, new KeyTable(seed % 5 == 0 ? 3000 : 0));
            List<IntFunction<Object>> columns = new ArrayList<>();
            for (int i = random.nextInt(3); i >= 0; i--) {
                columns.add(values(random, random.nextInt(3)));
            }
            for (int step = 0; step < 8; step++) {
                if (random.nextInt(3) == 0) {
                    int column = random.nextInt(columns.size());
                    int family = columns.get(column).apply(0) instanceof String ? 1 : 0;
                    columns.set(column, values(random, random.nextInt(8) == 0 ? random.nextInt(4) : family));
                }
                if (random.nextInt(12) == 0) {
                    check.clear();
                }
                Batch keys = anyForm(rows(columns, random), random);
                check.find(keys);
                KeyTable.Mode before = check.table.size() == 0 ? null : check.table.mode();
                check.add(keys);
                check.find(keys);
                changes.add(before + " to " + check.table.mode());
            }
        }
        assertThat(changes)
                .contains(
                        "DIRECT to DIRECT",
                        "DIRECT to ONE_WORD",
                        "DIRECT to SEVERAL_WORDS",
                        "DIRECT to GENERAL",
                        "ONE_WORD to DIRECT",
                        "ONE_WORD to ONE_WORD",
                        "ONE_WORD to SEVERAL_WORDS",
                        "ONE_WORD to GENERAL",
                        "SEVERAL_WORDS to SEVERAL_WORDS",
                        "SEVERAL_WORDS to GENERAL",
                        "GENERAL to GENERAL");
    }

    @Test
    void rowsOfAnyKindsAndWidthsAreNumberedAsByAMap() {
        for (int seed = 0; seed < 400; seed++) {
            Random random = new Random(seed);
            List<Tuple> rows = new RandomRows(seed).rows(120, seed % 4 == 0);
            Check check = new Check(seed, new KeyTable());
            for (int from = 0, to = 1; from < rows.size(); from = to, to = Math.min(rows.size(), 3 * to)) {
                check.add(anyForm(rows.subList(from, to), random));
                check.find(anyForm(rows, random));
            }
            check.find(anyForm(new RandomRows(-seed).rows(20, true), random));
        }
    }

    @Test
    void anEarlierKeyThatAWholeWordCannotHoldStaysApartFromNull() {
        Check check = new Check(0, new KeyTable());
        check.add(Batch.of(1, VectorBuilder.of(KeyPacking.WHOLE_WORD_BASE - 1)));
        check.add(Batch.of(2, VectorBuilder.of(0L, null)));
        assertThat(check.table.size()).isEqualTo(3);
    }

    @Test
    void ascendingKeysLoseTheirDirectIndex() {
        Check check = new Check(0, new KeyTable());
        for (int from = 0; from < 60_000; from += 2000) {
            check.add(BatchBuilder.of(IntStream.range(from, from + 2000)
                    .mapToObj(row -> Tuple.of(row / 2))
                    .toList()));
        }
        assertThat(check.table.mode()).isEqualTo(KeyTable.Mode.ONE_WORD);
    }

    @Test
    void noNumberIsTakenForNull() {
        for (long wide : new long[] {2, 1L << 40, Long.MIN_VALUE}) {
            Check check = new Check(0, new KeyTable());
            Batch first = Batch.of(3, VectorBuilder.of(0L, wide, null));
            check.add(first);
            KeyPacking packing = KeyPacking.choose(null, Batch.of(0), first, 12);
            RangeField field = (RangeField) packing.fields().get(0);
            long allOnes = field.base() + (-1L >>> (Long.SIZE - field.bits()));
            check.find(Batch.of(1, VectorBuilder.of(allOnes)));
            check.find(Batch.of(2, VectorBuilder.of(allOnes, null)));
            check.add(Batch.of(1, VectorBuilder.of(allOnes)));
        }
    }

    /** Gives the value that a random number stands for. The family is 0 for longs, 1 for text or 2 for doubles. */
    private static IntFunction<Object> values(Random random, int family) {
        int count = new int[] {1, 3, 40, 7000, 1 << 30}[random.nextInt(5)];
        long offset = new long[] {0, 0, -20, 1L << 40, Long.MAX_VALUE - 5}[random.nextInt(5)];
        long step = random.nextInt(5) == 0 ? random.nextLong() : 1;
        String prefix = "é\0".repeat(new int[] {0, 0, 2, 4, 9}[random.nextInt(5)]);
        boolean nulls = random.nextInt(3) == 0;
        return number -> nulls && number % 11 == 1
                ? null
                : switch (family) {
                    case 0 -> offset + step * (number % count);
                    case 1 -> prefix + Integer.toString(number % count, 36).substring(1);
                    case 2 -> Double.longBitsToDouble(offset + step * (number % count));
                    default -> null;
                };
    }

    private static List<Tuple> rows(List<IntFunction<Object>> columns, Random random) {
        int longestRun = random.nextBoolean() ? 1 : 6;
        List<Tuple> rows = new ArrayList<>();
        for (int size = 1 + random.nextInt(random.nextBoolean() ? 10 : 600); rows.size() < size; ) {
            Tuple row = new Tuple(columns.stream()
                    .map(column -> column.apply(random.nextInt(1 << 30)))
                    .toArray());
            rows.addAll(Collections.nCopies(1 + random.nextInt(longestRun), row));
        }
        return rows;
    }

    private static Batch anyForm(List<Tuple> rows, Random random) {
        Batch flat = BatchBuilder.of(rows);
        return switch (random.nextInt(6)) {
            case 0 -> RandomRows.boxed(flat);
            case 1 -> RandomRows.withDictionaries(flat);
            case 2 -> RandomRows.withDictionaries(flat).select(Rows.range(0, flat.size() / 2), flat.size() / 2);
            default -> flat;
        };
    }

    /** A table beside a map. It also checks that a key always has the same hash. */
    private static final class Check {
        final KeyTable table;
        private final int seed;
        private final Map<Tuple, Integer> numbers = new LinkedHashMap<>();
        private final Map<Tuple, Long> hashes = new HashMap<>();
        private final KeyHashes hasher = new KeyHashes();

        Check(int seed, KeyTable table) {
            this.seed = seed;
            this.table = table;
        }

        void clear() {
            table.clear();
            numbers.clear();
        }

        void add(Batch keys) {
            int[] expected = RandomRows.tuples(keys).stream()
                    .mapToInt(row -> numbers.computeIfAbsent(row, absent -> numbers.size()))
                    .toArray();
            assertThat(Arrays.copyOf(table.add(keys), keys.size()))
                    .as("seed %d", seed)
                    .isEqualTo(expected);
            assertThat(RandomRows.tuples(table.keys())).as("seed %d", seed).isEqualTo(List.copyOf(numbers.keySet()));
        }

        void find(Batch keys) {
            List<Tuple> rows = RandomRows.tuples(keys);
            int[] found = new int[keys.size()];
            table.finder().find(keys, found);
            assertThat(Arrays.stream(found).map(number -> Math.max(-1, number)).toArray())
                    .as("seed %d", seed)
                    .isEqualTo(rows.stream()
                            .mapToInt(row -> numbers.getOrDefault(row, -1))
                            .toArray());
            long[] hashed = Arrays.copyOf(hasher.of(keys), keys.size());
            assertThat(hashed)
                    .as("seed %d", seed)
                    .isEqualTo(IntStream.range(0, hashed.length)
                            .mapToLong(row -> hashes.computeIfAbsent(rows.get(row), absent -> hashed[row]))
                            .toArray());
        }
    }
}
