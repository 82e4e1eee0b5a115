package trotter.engine.operator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import trotter.engine.builtin.Builtins;
import trotter.engine.exchange.BlockEncoder;
import trotter.engine.exchange.Exchange;
import trotter.engine.expression.ExpressionCompiler;
import trotter.engine.spill.BlockStore;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.RandomRows;
import trotter.language.catalog.FunctionSpec;
import trotter.language.expression.Column;
import trotter.language.plan.AggregateCall;
import trotter.language.setting.Settings;
import trotter.language.source.Source;
import trotter.language.source.Span;
import trotter.language.type.BagType;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.value.Tuple;

/** Groups enough rows for partial aggregation and a shuffle to change their ways, and compares with a plain map. */
class GroupingTest {
    private static final int ROWS = 150_000;
    private static final int MANY_ROWS = 900_000;
    private static final int MANY_KEYS = 120_000;
    private static final Span SPAN = new Span(new Source("test.pig", "f(x)"), 0, 4);

    @Test
    void fewGroups() {
        assertThat(check(row -> "k" + row % 5)).isLessThan(100);
    }

    @Test
    void groupsThatOutgrowTheirLanes() {
        assertThat(check(row -> (long) (row % (1 + row / 1000)))).isLessThan(1000);
    }

    @Test
    void sortedKeysAreFlushedEarlyAndStillAggregated() {
        assertThat(check(row -> row / 3 * 1_000_003L)).isBetween(ROWS / 3, ROWS / 2);
    }

    @Test
    void keysThatDoNotRepeatBypassTheTable() {
        // The keys repeat once the table has been given up.
        assertThat(check(row -> Math.min(row, 100_000) * 1_000_003L)).isGreaterThan(ROWS - 2000);
    }

    @Test
    void textThatOutgrowsTheSharedDictionary() {
        check(row -> row % 97 == 0 ? null : "a text of some length " + row / 2);
    }

    @Test
    void keysThatChangeTheirKind() {
        check(row -> row < ROWS / 2 ? "k" + row % 50 : row % 3 == 0 ? Integer.valueOf(row % 7) : "k" + row % 60);
    }

    @Test
    void manyGroupsThatRepeatAreAggregatedByPartition() {
        assertThat(check(MANY_ROWS, GroupingTest::scatteredKey)).isBetween(MANY_KEYS + 1, 2 * MANY_KEYS);
    }

    @Test
    void rowsThatWaitByPartitionOutliveTheirPacking() {
        // A number among the texts ends the packing of keys into words.
        check(MANY_ROWS, row -> row == MANY_ROWS - 5000 ? Long.valueOf(7) : row % 101 == 0 ? null : scatteredKey(row));
    }

    /** One in a hundred is too long for two words. */
    private static Object scatteredKey(int row) {
        int key = new SplittableRandom(row).nextInt(MANY_KEYS);
        return key % 100 == 0 ? "a key of some length " + key : "key " + key;
    }

    /** Checks SUM, AVG and COUNT of one column. Returns how many rows were shuffled. */
    private static int check(IntFunction<Object> keyOfRow) {
        return check(ROWS, keyOfRow);
    }

    private static int check(int rowCount, IntFunction<Object> keyOfRow) {
        TaskContext task = TaskContext.alone(Settings.DEFAULTS);
        Builtins functions = new Builtins();
        OperatorContext context = new OperatorContext(
                task,
                0,
                () -> 0,
                functions,
                new ExpressionCompiler(functions, task, id -> Batch.of(0)),
                new BlockStore(task.spiller()),
                task.spiller(),
                new BlockEncoder());
        Schema bag =
                Schema.of(List.of(new Field(null, new BagType(Schema.of(List.of(new Field(null, SimpleType.LONG)))))));
        List<AggregateCall> calls = new ArrayList<>();
        for (String name : List.of("SUM", "AVG", "COUNT")) {
            calls.add(new AggregateCall(
                    functions.bind(new FunctionSpec(name), bag), List.of(new Column(1, SimpleType.LONG)), null, SPAN));
        }
        Exchange exchange = new Exchange(0, 5, false);
        KeyLayout layout = KeyLayout.leading(1);
        Operator shuffle = new ShuffleRows(exchange, new Partitioning.ByHash(layout), 0).open(context, rows -> true);
        int[] shuffled = {0};
        Operator partial = new PartialAggregation(List.of(new Column(0, ByteArrayType.TEXT)), calls, false)
                .open(context, rows -> {
                    shuffled[0] += rows.size();
                    return rows.size() == 0
                            || shuffle.accept(RandomRows.withDictionaries(rows)
                                    .columns(0, 1)
                                    .beside(rows.tail(1)));
                });

        Map<Object, long[]> totals = new HashMap<>();
        for (int from = 0; from < rowCount; from += 1500) {
            List<Tuple> rows = new ArrayList<>();
            for (int row = from; row < from + 1500; row++) {
                Long value = row % 13 == 0 ? null : Long.valueOf(row);
                rows.add(Tuple.of(keyOfRow.apply(row), value));
                long[] total = totals.computeIfAbsent(keyOfRow.apply(row), key -> new long[2]);
                total[0] += value == null ? 0 : value;
                total[1] += value == null ? 0 : 1;
            }
            partial.accept(BatchBuilder.of(rows));
        }
        partial.finish();
        shuffle.finish();

        Map<Object, Tuple> expected = new HashMap<>();
        totals.forEach((key, total) -> expected.put(
                key,
                total[1] == 0
                        ? Tuple.of(key, null, null, 0L)
                        : Tuple.of(key, total[0], (double) total[0] / total[1], total[1])));
        FinalAggregation merge =
                new FinalAggregation(List.of(new FinalAggregation.Side(exchange, layout, false, calls)), false);
        for (int piece = 0; piece < merge.pieces(); piece++) {
            merge.read(piece, context, rows -> {
                for (Tuple row : RandomRows.tuples(rows)) {
                    assertThat(row.equals(expected.remove(row.get(0))))
                            .as("%s", row)
                            .isTrue();
                }
                return true;
            });
        }
        assertThat(expected).isEmpty();
        return shuffled[0];
    }
}
