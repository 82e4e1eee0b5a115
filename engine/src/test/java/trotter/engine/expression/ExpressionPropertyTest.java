package trotter.engine.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.engine.expression.Harness.SPAN;
import static trotter.engine.expression.Harness.constant;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import trotter.engine.cast.NumberCasts;
import trotter.engine.vector.Batch;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.ObjectVector;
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
import trotter.language.expression.Matches;
import trotter.language.expression.Negate;
import trotter.language.expression.Not;
import trotter.language.expression.Or;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;
import trotter.language.value.Tuple;
import trotter.language.value.Values;

/** Random expressions give the same values on unboxed columns, on boxed ones, and by a plain reading of the rules. */
class ExpressionPropertyTest {
    private static final int ROWS = 40;
    private static final Object[][] POOLS = {
        {true, false, null},
        {0, 1, -1, 7, Integer.MAX_VALUE, Integer.MIN_VALUE, null},
        {0L, -1L, 3L, Long.MAX_VALUE, Long.MIN_VALUE, null},
        {0f, -0f, 0.1f, 3f, Float.MAX_VALUE, Float.NaN, null},
        {0.0, -0.0, 0.1, -2.5, Double.NaN, Double.NEGATIVE_INFINITY, null},
        {"", "a", "é", "\uFFFD", "😀", "long enough 1", "long enough 2", null}
    };
    private final SplittableRandom random = new SplittableRandom(7);
    private final Harness harness = new Harness();

    @Test
    void loopsAgreeWithTheBoxedWayAndWithJava() {
        for (int round = 0; round < 1500; round++) {
            Vector[] fast = new Vector[POOLS.length];
            Vector[] boxed = new Vector[POOLS.length];
            for (int column = 0; column < POOLS.length; column++) {
                Object[] values = new Object[ROWS];
                Object[] pool = POOLS[column];
                int choices = pool.length - random.nextInt(2);
                Arrays.setAll(values, row -> pool[random.nextInt(choices)]);
                fast[column] = VectorBuilder.of(values);
                boxed[column] = new ObjectVector(ROWS, values);
            }
            Batch rows = Batch.of(ROWS, fast);
            Expression expression = expression(random.nextInt(POOLS.length), 4);
            List<Object> expected = IntStream.range(0, ROWS)
                    .mapToObj(row -> plainly(expression, rows.row(row)))
                    .toList();
            assertThat(harness.run(expression, rows)).as("round %d", round).isEqualTo(expected);
            assertThat(harness.run(expression, Batch.of(ROWS, boxed)))
                    .as("round %d, boxed", round)
                    .isEqualTo(expected);
        }
    }

    @Test
    void comparisonsAgreeWithJavaAtTheEdges() {
        Object[][] pools = {
            {Long.MIN_VALUE, Long.MIN_VALUE + 1, -1L, 0L, 1L, Long.MAX_VALUE - 1, Long.MAX_VALUE},
            {
                Double.NEGATIVE_INFINITY,
                -Double.MAX_VALUE,
                -Double.MIN_VALUE,
                -0.0,
                0.0,
                1.5,
                Double.POSITIVE_INFINITY,
                Double.NaN,
                Double.longBitsToDouble(-1L),
                Double.longBitsToDouble(0xFFF8L << 48)
            },
            IntStream.range(0, 60)
                    .mapToObj(i -> "1995-03-15T10:00".substring(0, i % 17) + joined(i / 34, "\0", "é"))
                    .toArray(),
            IntStream.range(0, 40)
                    .mapToObj(i -> "1995-03-15T1".substring(0, i % 13) + joined(1, "\0", "é"))
                    .toArray()
        };
        for (Object[] pool : pools) {
            Vector values = VectorBuilder.of(pool);
            Type type = constant(pool[0]).type();
            for (int i = 0; i < pool.length; i++) {
                int[] same = new int[pool.length];
                Arrays.fill(same, i);
                Batch flat = Batch.of(pool.length, values, values.gather(same, pool.length));
                Batch coded = Batch.of(
                        pool.length,
                        new DictionaryVector(pool.length, values, Rows.range(0, pool.length)),
                        new DictionaryVector(pool.length, values, same));
                for (Comparison.Operator operator : Comparison.Operator.values()) {
                    for (Expression test : List.of(
                            new Comparison(operator, new Column(0, type), constant(pool[i])),
                            new Comparison(operator, constant(pool[i]), new Column(0, type)),
                            new Comparison(operator, new Column(0, type), new Column(1, type)))) {
                        List<Object> expected = IntStream.range(0, pool.length)
                                .mapToObj(row -> plainly(test, flat.row(row)))
                                .toList();
                        assertThat(harness.run(test, flat)).as("%s", test).isEqualTo(expected);
                        assertThat(harness.run(test, coded)).as("%s", test).isEqualTo(expected);
                    }
                }
            }
        }
    }

    @Test
    void wildcardsAgreeWithJava() {
        for (int round = 0; round < 4000; round++) {
            String pattern = joined(
                            6, "a", "b", "é", ".*", ".*", "\\.", "|", "|", "(a|b)", "(|.*b)", "(a(b|é)|\\))", "(a.*)?")
                    .transform(plain -> random.nextBoolean() ? plain : "(" + plain + ")");
            String text = joined(7, "a", "b", "é", ".", "\n");
            assertThat(harness.run(new Matches(new Column(0, SimpleType.CHARARRAY), constant(pattern), SPAN), text))
                    .as("%s on %s", pattern, text)
                    .containsExactly(Pattern.compile(pattern, Pattern.DOTALL)
                            .matcher(text)
                            .matches());
        }
    }

    @Test
    void wildcardsInAnyCaseAgreeWithJava() {
        for (int round = 0; round < 4000; round++) {
            String pattern = "(?i)" + joined(5, "a", "Z", "@", ".*", ".*", ".*", "\\[", "|", "(A|z)", "\\W", "\u212A");
            String text = round % 4 == 0
                    ? joined(4, "a", "Z", "k", "\u212A", "\n", "\r", "\u0085")
                    : joined(round % 2 == 0 ? 3 : 20, "a", "A", "z", "Z", "@", "`", "[", "{");
            assertThat(harness.run(new Matches(new Column(0, SimpleType.CHARARRAY), constant(pattern), SPAN), text))
                    .as("%s on %s", pattern, text)
                    .containsExactly(Pattern.matches(pattern, text));
        }
    }

    private String joined(int most, String... pieces) {
        return random.ints(random.nextInt(most + 1), 0, pieces.length)
                .mapToObj(i -> pieces[i])
                .collect(Collectors.joining());
    }

    private static Type type(int pool) {
        return Type.of(Values.kindOf(POOLS[pool][0]));
    }

    private Constant literal(int pool) {
        return new Constant(POOLS[pool][random.nextInt(POOLS[pool].length)], type(pool));
    }

    private Expression expression(int pool, int depth) {
        int choice = random.nextInt(9);
        if (depth == 0 || choice == 0) {
            return random.nextInt(4) == 0 ? literal(pool) : new Column(pool, type(pool));
        }
        IntFunction<Expression> child = of -> expression(of, depth - 1);
        int other = random.nextInt(POOLS.length);
        if (choice == 1 || type(pool) == SimpleType.CHARARRAY) {
            return new Conditional(
                    List.of(child.apply(0), child.apply(0)),
                    List.of(child.apply(pool), child.apply(pool), child.apply(pool)),
                    type(pool));
        }
        if (pool > 0) {
            return switch (choice) {
                case 2 -> new Negate(child.apply(pool), SPAN);
                case 3 -> new Cast(child.apply(random.nextInt(5)), type(pool), Cast.Mode.EXPLICIT, SPAN);
                default ->
                    new Arithmetic(
                            Arithmetic.Operator.values()[random.nextInt(4)],
                            child.apply(pool),
                            child.apply(pool),
                            SPAN);
            };
        }
        return switch (choice) {
            case 2 -> new And(List.of(child.apply(0), child.apply(0), child.apply(0)));
            case 3 -> new Or(List.of(child.apply(0), child.apply(0), child.apply(0)));
            case 4 -> new Not(child.apply(0));
            case 5 -> new IsNull(child.apply(other));
            case 6 -> new InList(child.apply(other), List.of(literal(other), literal(other)));
            default ->
                new Comparison(Comparison.Operator.values()[random.nextInt(6)], child.apply(other), child.apply(other));
        };
    }

    private static Object plainly(Expression expression, Tuple row) {
        List<Object> operands = expression.children().stream()
                .map(child -> plainly(child, row))
                .collect(Collectors.toCollection(ArrayList::new));
        if (expression instanceof Column column) {
            return row.get(column.index());
        }
        if (expression instanceof Constant constant) {
            return constant.value();
        }
        if (expression instanceof IsNull) {
            return operands.get(0) == null;
        }
        if (expression instanceof And || expression instanceof Or) {
            return junction(operands, expression instanceof Or);
        }
        if (expression instanceof Conditional) {
            int branch = 0;
            while (branch < 2 && Objects.equals(operands.get(branch), false)) {
                branch++;
            }
            return branch < 2 && operands.get(branch) == null ? null : operands.get(2 + branch);
        }
        if (operands.contains(null)) {
            return null;
        }
        Object first = operands.get(0);
        if (expression instanceof Not) {
            return !(Boolean) first;
        }
        if (expression instanceof Cast cast) {
            return NumberCasts.cast(first, cast.type().kind());
        }
        if (expression instanceof Negate) {
            return arithmetic(Arithmetic.Operator.MULTIPLY, (Number) first, -1);
        }
        if (expression instanceof Arithmetic sum) {
            return arithmetic(sum.operator(), (Number) first, (Number) operands.get(1));
        }
        if (expression instanceof InList list) {
            return junction(
                    list.values().stream()
                            .map(item -> item.value() == null
                                    ? null
                                    : (Object) item.value().equals(first))
                            .collect(Collectors.toCollection(ArrayList::new)),
                    true);
        }
        int order = Values.compare(first, operands.get(1));
        return switch (((Comparison) expression).operator()) {
            case EQUAL -> order == 0;
            case NOT_EQUAL -> order != 0;
            case LESS -> order < 0;
            case LESS_OR_EQUAL -> order <= 0;
            case GREATER -> order > 0;
            case GREATER_OR_EQUAL -> order >= 0;
        };
    }

    private static Object junction(List<Object> operands, boolean decisive) {
        if (operands.contains(decisive)) {
            return decisive;
        }
        return operands.contains(null) ? null : !decisive;
    }

    private static Object arithmetic(Arithmetic.Operator operator, Number left, Number right) {
        if (operator == Arithmetic.Operator.DIVIDE && Double.compare(right.doubleValue(), 0) == 0) {
            return null;
        }
        if (left instanceof Float x) {
            float y = right.floatValue();
            return switch (operator) {
                case ADD -> x + y;
                case SUBTRACT -> x - y;
                case MULTIPLY -> x * y;
                default -> x / y;
            };
        }
        if (left instanceof Double x) {
            double y = right.doubleValue();
            return switch (operator) {
                case ADD -> x + y;
                case SUBTRACT -> x - y;
                case MULTIPLY -> x * y;
                default -> x / y;
            };
        }
        long x = left.longValue();
        long y = right.longValue();
        long result = switch (operator) {
            case ADD -> x + y;
            case SUBTRACT -> x - y;
            case MULTIPLY -> x * y;
            default -> x / y;
        };
        return NumberCasts.cast(result, Values.kindOf(left));
    }
}
