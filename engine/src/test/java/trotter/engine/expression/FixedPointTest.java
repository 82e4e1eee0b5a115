package trotter.engine.expression;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joda.time.DateTimeZone;
import org.junit.jupiter.api.Test;
import trotter.engine.builtin.Builtins;
import trotter.engine.function.Accumulator;
import trotter.engine.function.Signature;
import trotter.engine.key.KeyHashes;
import trotter.engine.key.KeyTable;
import trotter.engine.task.TaskContext;
import trotter.engine.text.Loss;
import trotter.engine.text.Losses;
import trotter.engine.text.TextValues;
import trotter.engine.text.ValueText;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.RandomRows;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Unit;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.catalog.Binding;
import trotter.language.catalog.FunctionSpec;
import trotter.language.expression.Arithmetic;
import trotter.language.expression.Cast;
import trotter.language.expression.Column;
import trotter.language.expression.Comparison;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.InList;
import trotter.language.setting.Settings;
import trotter.language.source.Span;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;
import trotter.language.value.Values;

/** Unboxed datetimes and bigdecimals give exactly what boxed ones do, with the same zones and scales. */
class FixedPointTest {
    private static final int ROWS = 12;
    private static final Span SPAN = Harness.SPAN;

    private final Random random = new Random(5);
    private final Harness harness = new Harness();

    @Test
    void expressions() {
        for (int round = 0; round < 1500; round++) {
            boolean times = round % 4 == 0;
            Type type = times ? SimpleType.DATETIME : SimpleType.BIGDECIMAL;
            Batch rows = Batch.of(ROWS, column(times), column(times));
            Column first = new Column(0, type);
            Constant constant = new Constant(column(times).get(0), type);
            Expression second = random.nextBoolean() ? new Column(1, type) : constant;
            List<Expression> all = new ArrayList<>(List.of(
                    new Comparison(Comparison.Operator.values()[random.nextInt(6)], first, second),
                    new InList(first, List.of(constant))));
            for (Type to : List.of(SimpleType.DOUBLE, SimpleType.LONG, SimpleType.CHARARRAY)) {
                all.add(new Cast(first, to, Cast.Mode.EXPLICIT, SPAN));
            }
            if (!times) {
                all.add(new Arithmetic(Arithmetic.Operator.values()[random.nextInt(4)], first, second, SPAN));
            }
            for (Expression expression : all) {
                assertThat(harness.run(expression, rows))
                        .as("round %d: %s", round, expression)
                        .isEqualTo(harness.run(expression, RandomRows.boxed(rows)));
            }
        }
    }

    @Test
    void bigdecimalsAreReadAsTheyArePrinted() {
        for (int round = 0; round < 500; round++) {
            Vector column = column(false);
            Vector read =
                    TextValues.read(ValueText.column(column), SimpleType.BIGDECIMAL, DateTimeZone.UTC, new Losses());
            assertThat(values(read)).isEqualTo(values(column));
        }
        Object[] texts = {
            "1.50", "-.5", "7.", "+1", "1e3", "-0.0", "007", "1234567890.123456789", "1.2.3", "-", ".", "1.x"
        };
        Losses losses = new Losses();
        assertThat(values(TextValues.read(
                        (BytesVector) VectorBuilder.of(texts), SimpleType.BIGDECIMAL, DateTimeZone.UTC, losses)))
                .hasToString("[1.50, -0.5, 7, 1, 1E+3, 0.0, 7, 1234567890.123456789, null, null, null, null]");
        assertThat(losses.rows(Loss.UNREADABLE).cardinality()).isEqualTo(4);
    }

    @Test
    void keysMatchAcrossUnitsAndKeepTheirFirstForm() {
        for (int round = 0; round < 1000; round++) {
            boolean times = round % 2 == 0;
            KeyTable table = new KeyTable();
            List<Object> firsts = new ArrayList<>();
            for (int part = random.nextInt(2); part < 2; part++) {
                Vector added = column(times);
                table.add(Batch.of(ROWS, added));
                for (Object value : values(added)) {
                    if (indexOf(firsts, value) < 0) {
                        firsts.add(value);
                    }
                }
            }
            assertThat(values(table.keys().column(0))).isEqualTo(firsts);
            Batch wanted = Batch.of(ROWS, column(times));
            int[] found = new int[ROWS];
            table.finder().find(wanted, found);
            long[] hashes = new KeyHashes().of(wanted);
            long[] keyHashes = new KeyHashes().of(RandomRows.boxed(table.keys()));
            for (int row = 0; row < ROWS; row++) {
                assertThat(Math.max(-1, found[row]))
                        .isEqualTo(indexOf(firsts, wanted.column(0).get(row)));
                assertThat(found[row] < 0 || hashes[row] == keyHashes[found[row]])
                        .isTrue();
            }
        }
    }

    @Test
    void aggregates() {
        for (int round = 0; round < 400; round++) {
            boolean times = round % 4 == 0;
            List<Batch> batches = Stream.generate(() -> Batch.of(ROWS, column(times)))
                    .limit(1 + random.nextInt(3))
                    .toList();
            int[] groups = random.ints(ROWS, 0, 4).toArray();
            for (String name : times ? List.of("MIN", "MAX") : List.of("MIN", "MAX", "SUM", "AVG")) {
                Binding function = new Builtins()
                        .bind(
                                new FunctionSpec(name, List.of()),
                                Schema.of(List.of(
                                        new Field(null, Signature.bagOf(times ? Kind.DATETIME : Kind.BIGDECIMAL)))));
                Supplier<Accumulator> fresh =
                        new Builtins().accumulators(function, SPAN, TaskContext.alone(Settings.DEFAULTS));
                Accumulator partial = fresh.get();
                batches.forEach(rows -> partial.add(rows, groups, 5));
                Accumulator whole = fresh.get();
                whole.merge(partial.states(5), Rows.range(0, 5), 5);
                assertThat(values(whole.results(5)))
                        .as("%s in round %d", name, round)
                        .isEqualTo(IntStream.range(0, 5)
                                .mapToObj(group -> fold(name, batches, groups, group))
                                .toList());
            }
        }
    }

    private static Object fold(String name, List<Batch> batches, int[] groups, int group) {
        List<Object> values = batches.stream()
                .flatMap(rows -> IntStream.range(0, ROWS)
                        .filter(row -> groups[row] == group)
                        .mapToObj(rows.column(0)::get))
                .filter(Objects::nonNull)
                .toList();
        if (values.isEmpty() || name.startsWith("M")) {
            int sign = name.equals("MIN") ? 1 : -1;
            return values.stream()
                    .reduce((best, next) -> sign * Values.compare(next, best) < 0 ? next : best)
                    .orElse(null);
        }
        BigDecimal sum = values.stream().map(BigDecimal.class::cast).reduce(BigDecimal.ZERO, BigDecimal::add);
        return name.equals("SUM") ? sum : sum.divide(BigDecimal.valueOf(values.size()), MathContext.DECIMAL128);
    }

    /** Counts of any size, or few that recur in other units. */
    private Vector column(boolean times) {
        int scale = random.nextInt(random.nextInt(4) == 0 ? 19 : 3);
        Unit unit = times ? new Unit.Microsecond(DateTimeZone.forOffsetHours(scale)) : new Unit.Decimal(scale);
        int shift = random.nextBoolean() ? 62 : random.nextInt(4) * random.nextInt(16);
        long factor = shift == 62 && !times ? Unit.Decimal.powerOfTen(random.nextInt(scale + 1)) : 1;
        Object[] values = new Object[ROWS];
        Arrays.setAll(
                values,
                row -> row > 0 && random.nextInt(6) == 0 ? null : unit.box((random.nextLong() >> shift) * factor));
        Vector column = VectorBuilder.of(values);
        assertThat(FixedPointVector.unitOf(column)).isEqualTo(unit);
        return column;
    }

    private static int indexOf(List<Object> keys, Object value) {
        return IntStream.range(0, keys.size())
                .filter(i -> Values.compare(keys.get(i), value) == 0)
                .findFirst()
                .orElse(-1);
    }

    private static List<Object> values(Vector column) {
        return IntStream.range(0, column.size()).mapToObj(column::get).toList();
    }
}
