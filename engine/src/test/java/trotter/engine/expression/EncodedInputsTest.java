package trotter.engine.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.engine.expression.Harness.constant;
import static trotter.engine.vector.Boxes.values;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import trotter.engine.vector.Batch;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.LazyVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.expression.And;
import trotter.language.expression.Arithmetic;
import trotter.language.expression.Cast;
import trotter.language.expression.Column;
import trotter.language.expression.Comparison;
import trotter.language.expression.Conditional;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.InList;
import trotter.language.expression.IsNull;
import trotter.language.expression.MakeTuple;
import trotter.language.expression.Matches;
import trotter.language.expression.Not;
import trotter.language.expression.Or;
import trotter.language.expression.TupleField;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;
import trotter.language.source.Span;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Kind;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;
import trotter.language.value.Bytes;
import trotter.language.value.Values;

/**
 * The form of a column, and the slices in which it is evaluated, change no value, no warning, no failure and nothing that
 * a user's function sees.
 */
class EncodedInputsTest {
    private static final int INT = 0;
    private static final int TEXT = 1;
    private static final int UNTYPED = 2;
    private static final int BOOLEAN = 3;
    private static final Type[] TYPES = {SimpleType.INT, SimpleType.CHARARRAY, ByteArrayType.TEXT, SimpleType.BOOLEAN};

    /** The last values cause warnings or failures. Often no row uses them. */
    private static final Object[][] POOLS = {
        {1, 2, -7, 30, null, 0, Integer.MAX_VALUE},
        {"1", "22", "-7", "30", null, "1995-03-15", "x"},
        {bytes("1"), bytes("22"), bytes("-7"), bytes("30"), null, bytes("2.5"), bytes("x")},
        {true, false, null}
    };

    private static final Source SCRIPT = new Source("script.pig", "x".repeat(100_000));

    private enum Form {
        ONE_ROW,
        FLAT,
        LAZY,
        DICTIONARY,
        LAZY_DICTIONARY
    }

    private record Result(List<Object> values, List<Object> seen, Map<String, Long> warnings) {}

    private SplittableRandom random = new SplittableRandom(11);
    private int spans;

    @Test
    void everyFormGivesWhatSingleRowsDo() {
        int warned = 0;
        int failed = 0;
        for (int round = 0; round < 1200; round++) {
            int[][][] ids = ids();
            long seed = random.nextLong();
            // Twins are equal but for their spans, so each must count its own warnings.
            List<Expression> fields = List.of(expression(seed, round % 4), expression(seed, round % 4));
            Expression condition = expression(seed + 1, BOOLEAN);
            Result expected = run(condition, fields, ids, Form.ONE_ROW);
            for (Form form : Form.values()) {
                assertThat(run(condition, fields, ids, form))
                        .as("round %d, %s", round, form)
                        .isEqualTo(expected);
                long batchBytes = random.nextInt(1, 400);
                assertThat(run(condition, fields, ids, form, new Harness(batchBytes)))
                        .as("round %d, %s, %d bytes", round, form, batchBytes)
                        .isEqualTo(expected);
            }
            if (expected != null) {
                Result first = run(condition, fields.subList(0, 1), ids, Form.FLAT);
                Result second = run(condition, fields.subList(1, 2), ids, Form.FLAT);
                Map<String, Long> apart = new TreeMap<>(first.warnings());
                apart.putAll(second.warnings());
                assertThat(expected.warnings()).as("round %d", round).isEqualTo(apart);
            }
            failed += expected == null ? 1 : 0;
            warned += expected != null && !expected.warnings().isEmpty() ? 1 : 0;
        }
        assertThat(warned).isGreaterThan(50);
        assertThat(failed).isGreaterThan(10);
    }

    @Test
    void aDictionaryIsEvaluatedOnceAndUnreadColumnsStayLazy() {
        Vector dictionary = VectorBuilder.of("1", "22");
        Vector unread = new LazyVector(
                (rows, count) -> {
                    throw new AssertionError("read");
                },
                new int[] {0, 1, 2},
                3);
        Column text = new Column(0, SimpleType.CHARARRAY);
        Column other = new Column(1, SimpleType.INT);
        ExpressionCompiler compiler = new Harness().compiler;
        Selector filter = compiler.selector(new Comparison(Comparison.Operator.GREATER, text, constant("1")));
        UnaryOperator<Batch> projection = compiler.projection(List.of(
                new Cast(text, SimpleType.INT, Cast.Mode.EXPLICIT, span()),
                new TupleField(new MakeTuple(List.of(other), Type.of(Kind.TUPLE)), 0, SimpleType.INT)));
        List<Vector> results = new ArrayList<>();
        for (int batch = 0; batch < 2; batch++) {
            Selector.Selection kept =
                    filter.select(Batch.of(3, new DictionaryVector(3, dictionary, new int[] {1, 0, 1}), unread));
            assertThat(kept.rows()).startsWith(0, 2);
            DictionaryVector numbers =
                    (DictionaryVector) projection.apply(kept.batch()).encoded(0);
            assertThat(values(numbers)).containsExactly(22, 22);
            results.add(numbers.dictionary());
        }
        assertThat(results.get(1)).isSameAs(results.get(0));
    }

    private static Result run(Expression condition, List<Expression> fields, int[][][] ids, Form form) {
        return run(condition, fields, ids, form, new Harness());
    }

    /** Filters and then projects. Null if that fails. */
    private static Result run(
            Expression condition, List<Expression> fields, int[][][] ids, Form form, Harness harness) {
        Selector filter = harness.compiler.selector(condition);
        UnaryOperator<Batch> projection = harness.compiler.projection(fields);
        Vector[] dictionaries = Arrays.stream(POOLS).map(VectorBuilder::of).toArray(Vector[]::new);
        List<Object> values = new ArrayList<>();
        try {
            for (int[][] batch : ids) {
                Vector[] columns = new Vector[batch.length];
                Arrays.setAll(columns, i -> column(dictionaries[i % POOLS.length], batch[i], form));
                Batch rows = Batch.of(batch[0].length, columns);
                for (int from = 0, step = form == Form.ONE_ROW ? 1 : rows.size(); from < rows.size(); from += step) {
                    Batch results = projection.apply(
                            filter.select(rows.slice(from, from + step)).batch());
                    for (int row = 0; row < results.size(); row++) {
                        values.add(results.row(row));
                    }
                }
            }
        } catch (ScriptException failure) {
            return null;
        }
        Map<String, Long> warnings = new TreeMap<>();
        harness.task.warnings().byKey().forEach((key, warning) -> warnings.put(key.toString(), warning.count()));
        harness.seen.sort(Values::compare);
        return new Result(values, harness.seen, warnings);
    }

    private static Vector column(Vector dictionary, int[] ids, Form form) {
        Vector coded = new DictionaryVector(ids.length, dictionary, ids);
        return switch (form) {
            case ONE_ROW, FLAT -> coded.flat();
            case DICTIONARY -> coded;
            case LAZY -> new LazyVector(coded.flat()::select, Rows.range(0, ids.length), ids.length);
            case LAZY_DICTIONARY -> new LazyVector(coded::select, Rows.range(0, ids.length), ids.length);
        };
    }

    /** For each batch and column, the place of each row's value in its pool. There are two columns of each type. */
    private int[][][] ids() {
        int[][][] ids = new int[5][2 * POOLS.length][];
        int unused = random.nextInt(3);
        for (int[][] batch : ids) {
            int size = 1 + random.nextInt(9);
            Arrays.setAll(
                    batch,
                    i -> random.ints(size, -random.nextInt(2), POOLS[i % POOLS.length].length - unused)
                            .toArray());
        }
        return ids;
    }

    private Expression expression(long seed, int type) {
        SplittableRandom outer = random;
        random = new SplittableRandom(seed);
        Expression expression = expression(type, 3);
        random = outer;
        return expression;
    }

    private Expression expression(int type, int depth) {
        int choice = random.nextInt(10);
        int below = depth - 1;
        if (depth == 0 || choice == 0 || type == UNTYPED) {
            return random.nextInt(3) == 0 && type != UNTYPED
                    ? literal(type)
                    : new Column(type + (random.nextInt(4) == 0 ? POOLS.length : 0), TYPES[type]);
        } else if (choice == 1) {
            return Harness.watched(expression(type, below));
        } else if (choice == 2) {
            return new Conditional(
                    List.of(expression(BOOLEAN, below)),
                    List.of(expression(type, below), expression(type, below)),
                    TYPES[type]);
        } else if (choice == 9 && type != BOOLEAN) {
            // One node with several users, as a nested alias is.
            Expression shared = Harness.watched(expression(type, below));
            return new Conditional(
                    List.of(expression(BOOLEAN, below), new IsNull(shared)),
                    List.of(shared, literal(type), shared),
                    TYPES[type]);
        } else if (type == TEXT || (type == INT && choice < 6)) {
            Cast.Mode mode = random.nextBoolean() ? Cast.Mode.EXPLICIT : Cast.Mode.IMPLICIT;
            return new Cast(expression(random.nextInt(3), below), TYPES[type], mode, span());
        } else if (type == INT) {
            return new Arithmetic(
                    Arithmetic.Operator.values()[random.nextInt(5)],
                    expression(INT, below),
                    expression(INT, below),
                    span());
        }
        int other = random.nextInt(2);
        return switch (choice) {
            case 3, 4 ->
                new And(List.of(expression(BOOLEAN, below), expression(BOOLEAN, below), expression(BOOLEAN, below)));
            case 5 -> new Not(new Or(List.of(expression(BOOLEAN, below), expression(BOOLEAN, below))));
            case 6 ->
                other == 0
                        ? new IsNull(expression(random.nextInt(4), below))
                        : new InList(expression(INT, below), List.of(literal(INT), literal(INT)));
            case 7 -> new Matches(expression(TEXT, below), constant(other == 0 ? "1|22" : "-.*|[0-9]"), span());
            default ->
                new Comparison(
                        Comparison.Operator.values()[random.nextInt(6)],
                        expression(other, below),
                        expression(other, below));
        };
    }

    private Constant literal(int type) {
        return new Constant(POOLS[type][random.nextInt(POOLS[type].length)], TYPES[type]);
    }

    private Span span() {
        spans++;
        return new Span(SCRIPT, spans, spans + 1);
    }

    private static Bytes bytes(String text) {
        return new Bytes(text.getBytes(StandardCharsets.UTF_8));
    }
}
