package trotter.engine.join;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import trotter.engine.key.KeyHashes;
import trotter.engine.key.Sorter;
import trotter.engine.operator.KeyLayout;
import trotter.engine.operator.OperatorContext;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.RandomRows;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.value.Tuple;

/** Compares joins and key filters with nested loops, on seeded keys that reach each kind of index. */
class HashJoinTest {
    private static final List<IntFunction<Object>> KEYS = List.of(
            key -> key - 5,
            key -> Long.MAX_VALUE - 3L * key,
            key -> key % 2 == 0 ? Long.MIN_VALUE + key : Long.MAX_VALUE - key,
            key -> key * 1_000_003,
            key -> "key " + key,
            key -> key % 3 == 0 ? (Object) (long) key : key % 3 == 1 ? (Object) key : "" + key);

    @Test
    void aJoinGivesTheRowsOfNestedLoopsInAnyMemory() {
        for (int seed = 0; seed < 150; seed++) {
            Random random = new Random(seed);
            IntFunction<Object> keys = KEYS.get(seed % KEYS.size());
            List<Tuple> left = rows(random, keys, random.nextInt(60));
            List<Tuple> right = rows(random, keys, random.nextInt(60));
            boolean keepsLeft = random.nextBoolean();
            boolean keepsRight = random.nextBoolean();
            List<Tuple> expected = nestedLoops(left, right, keepsLeft, keepsRight);
            List<JoinSide> sides = List.of(side(keepsLeft), side(keepsRight));
            List<List<Batch>> inputs = List.of(batches(left, random), batches(right, random));
            String memory = seed % 5 == 0 ? "1" : "100000000";
            assertThat(run(new HashJoin(sides, 1, HashJoin.LARGEST, 0, HashJoin.Mode.UNORDERED), inputs, memory))
                    .as("seed %d", seed)
                    .containsExactlyInAnyOrderElementsOf(expected);

            Batch keyOfEach = BatchBuilder.of(expected.stream()
                    .map(row -> Tuple.of(row.get(row.get(0) == null ? 2 : 0)))
                    .toList());
            assertThat(run(new HashJoin(sides, 1, 0, 0, HashJoin.Mode.ORDERED), inputs, memory))
                    .as("seed %d, in order", seed)
                    .isEqualTo(Arrays.stream(Sorter.serialisedOrder(keyOfEach))
                            .mapToObj(expected::get)
                            .toList());
        }
    }

    @Test
    void aTableThatSeveralThreadsBuildFindsEveryRow() {
        int size = 100_000;
        List<Batch> batches = IntStream.range(0, size / 1000)
                .mapToObj(batch -> BatchBuilder.of(IntStream.range(1000 * batch, 1000 * batch + 1000)
                        .mapToObj(row -> Tuple.of(row * 7 % size, "row " + row))
                        .toList()))
                .toList();
        Prober prober = new Prober(List.of(new JoinTable(batches, side(false), true)), 0, false, 1000, rows -> {
            assertThat(RandomRows.tuples(rows.tail(2)))
                    .isEqualTo(RandomRows.tuples(rows.columns(0, 2)))
                    .hasSize(1000);
            return false;
        });
        assertThat(batches).noneMatch(batch -> prober.probe(batch.columns(0, 1), Batch.of(1000), batch));
    }

    @Test
    void aFilterPassesEveryKeyAndFewOtherValues() {
        for (IntFunction<Object> keys : KEYS) {
            Batch present = BatchBuilder.of(IntStream.range(0, 1000)
                    .mapToObj(key -> Tuple.of(keys.apply(5 * key)))
                    .toList());
            Batch all = BatchBuilder.of(IntStream.range(0, 6000)
                    .mapToObj(key -> Tuple.of(keys.apply(key)))
                    .toList());
            KeyFilter filter = KeyFilter.of(List.of(present), batch -> batch.column(0), Long.MAX_VALUE);
            for (Batch form : List.of(all, RandomRows.boxed(all))) {
                int[] rows = new int[all.size()];
                int count = filter.select(form.column(0), new KeyHashes(), rows);
                assertThat(Arrays.stream(rows, 0, count).filter(row -> row % 5 == 0 && row < 5000))
                        .hasSize(1000);
                assertThat(count).isLessThan(1200);
            }
        }
    }

    private static JoinSide side(boolean preserved) {
        return new JoinSide(new KeyLayout(List.of(0), 0), 2, preserved);
    }

    private static List<Tuple> rows(Random random, IntFunction<Object> keys, int count) {
        int distinct = 1 + random.nextInt(80);
        return IntStream.range(0, count)
                .mapToObj(row -> Tuple.of(keys.apply(random.nextInt(distinct)), row))
                .toList();
    }

    private static List<Batch> batches(List<Tuple> rows, Random random) {
        List<Batch> batches = new ArrayList<>();
        for (int from = 0, to; from < rows.size(); from = to) {
            to = Math.min(rows.size(), from + 1 + random.nextInt(20));
            Batch batch = BatchBuilder.of(rows.subList(from, to));
            batches.add(random.nextBoolean() ? batch : RandomRows.withDictionaries(batch));
        }
        return batches;
    }

    private static List<Tuple> nestedLoops(List<Tuple> left, List<Tuple> right, boolean keepsLeft, boolean keepsRight) {
        List<Tuple> joined = new ArrayList<>();
        for (Tuple one : left) {
            int before = joined.size();
            right.stream()
                    .filter(other -> one.get(0).equals(other.get(0)))
                    .forEach(other -> joined.add(Tuple.of(one.get(0), one.get(1), other.get(0), other.get(1))));
            if (keepsLeft && joined.size() == before) {
                joined.add(Tuple.of(one.get(0), one.get(1), null, null));
            }
        }
        for (Tuple other : right) {
            if (keepsRight && left.stream().noneMatch(one -> one.get(0).equals(other.get(0)))) {
                joined.add(Tuple.of(null, null, other.get(0), other.get(1)));
            }
        }
        return joined;
    }

    private static List<Tuple> run(HashJoin join, List<List<Batch>> inputs, String memory) {
        TaskContext task = TaskContext.alone(
                Settings.DEFAULTS.with(Setting.MEMORY_BYTES.key(), memory).with(Setting.BATCH_ROWS.key(), "7"));
        List<Tuple> joined = new ArrayList<>();
        join.run(inputs, new OperatorContext(task, 0, () -> 0, null, null, null, task.spiller(), null), rows -> {
            joined.addAll(RandomRows.tuples(rows));
            return true;
        });
        return joined;
    }
}
