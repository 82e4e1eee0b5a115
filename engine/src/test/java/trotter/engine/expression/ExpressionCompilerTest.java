package trotter.engine.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static trotter.engine.expression.Harness.SPAN;
import static trotter.engine.expression.Harness.constant;
import static trotter.engine.expression.Harness.watched;
import static trotter.engine.vector.Boxes.bag;
import static trotter.engine.vector.Boxes.values;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.VectorBuilder;
import trotter.language.expression.Arithmetic;
import trotter.language.expression.BagDistinct;
import trotter.language.expression.BagFilter;
import trotter.language.expression.BagLimit;
import trotter.language.expression.BagProject;
import trotter.language.expression.BagSort;
import trotter.language.expression.Column;
import trotter.language.expression.Comparison;
import trotter.language.expression.Conditional;
import trotter.language.expression.Expression;
import trotter.language.expression.InList;
import trotter.language.expression.MakeTuple;
import trotter.language.expression.MapLookup;
import trotter.language.expression.Matches;
import trotter.language.expression.Negate;
import trotter.language.expression.Not;
import trotter.language.expression.Or;
import trotter.language.expression.ScalarRow;
import trotter.language.expression.SortKey;
import trotter.language.expression.Spread;
import trotter.language.expression.Tail;
import trotter.language.expression.TupleField;
import trotter.language.source.ScriptException;
import trotter.language.type.Kind;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;

class ExpressionCompilerTest {
    private static final Column NUMBER = new Column(0, SimpleType.INT);
    private static final Column TEXT = new Column(0, SimpleType.CHARARRAY);
    private static final Type ROW = Type.of(Kind.TUPLE);
    private static final Expression IS_ZERO = new Comparison(Comparison.Operator.EQUAL, NUMBER, constant(0));
    private final Harness harness = new Harness();

    @Test
    void divisionByZeroIsNullButModuloFails() {
        assertThat(harness.run(new Arithmetic(Arithmetic.Operator.DIVIDE, constant(7), NUMBER, SPAN), 2, 0, null, -2))
                .containsExactly(3, null, null, -3);
        assertThat(harness.run(
                        new Arithmetic(
                                Arithmetic.Operator.DIVIDE, constant(1.0), new Column(0, SimpleType.DOUBLE), SPAN),
                        0.0,
                        -0.0))
                .containsExactly(null, Double.NEGATIVE_INFINITY);
        Expression modulo = new Arithmetic(Arithmetic.Operator.MODULO, constant(7), NUMBER, SPAN);
        assertThatThrownBy(() -> harness.run(modulo, 2, 0)).hasMessage("the right side of % is zero");
        assertThat(harness.run(
                        new Conditional(List.of(IS_ZERO), List.of(constant(-1), modulo), SimpleType.INT),
                        0,
                        2,
                        null,
                        4))
                .containsExactly(-1, 1, null, 3);
    }

    @Test
    void bigNumbersDivideByZeroAsOthersDo() {
        for (Object zero : List.of(BigInteger.ZERO, new BigDecimal("0.00"))) {
            assertThat(harness.run(new Arithmetic(Arithmetic.Operator.DIVIDE, constant(zero), constant(zero), SPAN), 0))
                    .containsExactly((Object) null);
            assertThatThrownBy(() -> harness.run(
                            new Arithmetic(Arithmetic.Operator.MODULO, constant(zero), constant(zero), SPAN), 0))
                    .hasMessage("the right side of % is zero");
        }
    }

    @Test
    void bigNumbersFollowTheirOwnRules() {
        assertThat(harness.run(
                        new Arithmetic(
                                Arithmetic.Operator.MODULO,
                                constant(BigInteger.valueOf(-7)),
                                constant(BigInteger.valueOf(5)),
                                SPAN),
                        0))
                .containsExactly(BigInteger.valueOf(3));
        assertThat(harness.run(
                        new Arithmetic(
                                Arithmetic.Operator.DIVIDE,
                                constant(BigDecimal.valueOf(2)),
                                constant(BigDecimal.valueOf(3)),
                                SPAN),
                        0))
                .containsExactly(new BigDecimal("0.666667"));
    }

    @Test
    void valuesThatBelieTheirTypeLoseNothingSilently() {
        assertThat(harness.run(
                        new Arithmetic(Arithmetic.Operator.ADD, NUMBER, constant(1), SPAN), 1, 3000000000L, "unknown"))
                .containsExactly(2, 3000000001L, null);
        assertThat(harness.task.warnings().all()).hasSize(1);
        assertThat(harness.run(new InList(NUMBER, List.of(constant(1), constant(2))), 1, 2L, "unknown", null))
                .containsExactly(true, true, false, null);
    }

    @Test
    void aFunctionSeesOnlyTheRowsThatReachIt() {
        Expression positive = new Comparison(Comparison.Operator.GREATER, watched(NUMBER), constant(0));
        assertThat(harness.run(new Or(List.of(IS_ZERO, positive)), 0, 4, null, -1))
                .containsExactly(true, true, null, false);
        assertThat(harness.run(new Or(List.of(IS_ZERO, positive)), 0, 0)).containsExactly(true, true);
        assertThat(harness.run(positive, Batch.of(0))).isEmpty();
        assertThat(harness.seen).containsExactly(4, null, -1);
    }

    @Test
    void aSharedNodeIsComputedOnceForEachBatch() {
        Expression shared = watched(NUMBER);
        Expression doubled = shared;
        for (int i = 0; i < 100; i++) {
            doubled = new Arithmetic(Arithmetic.Operator.ADD, doubled, doubled, SPAN);
        }
        Expression lazy = new Conditional(List.of(IS_ZERO), List.of(constant(9), shared), SimpleType.INT);
        UnaryOperator<Batch> projection = harness.compiler.projection(List.of(doubled, lazy));
        assertThat(projection.apply(Batch.of(2, VectorBuilder.of(0, 1))).row(1)).isEqualTo(Tuple.of(0, 1));
        assertThat(projection.apply(Batch.of(1, VectorBuilder.of(2))).row(0)).isEqualTo(Tuple.of(0, 2));
        assertThat(harness.seen).containsExactly(0, 1, 2);
    }

    @Test
    void spreadsFollowEachRowsWidth() {
        Batch ragged = BatchBuilder.of(List.of(Tuple.of("a"), Tuple.of("a", "b", "c")));
        assertThat(harness.run(new MakeTuple(List.of(new Spread(new Tail(1, ROW)), constant("/")), ROW), ragged))
                .containsExactly(Tuple.of("/"), Tuple.of("b", "c", "/"));
        Expression spread = new MakeTuple(List.of(constant(0), new Spread(new Column(0, ROW)), constant(9)), ROW);
        assertThat(harness.run(spread, Tuple.of(1, 2), null))
                .containsExactly(Tuple.of(0, 1, 2, 9), Tuple.of(0, null, 9));
        assertThat(harness.run(spread, Tuple.of(), 5)).containsExactly(Tuple.of(0, 9), Tuple.of(0, 5, 9));
        assertThat(harness.compiler.projection(List.of()).apply(ragged).size()).isEqualTo(2);
    }

    @Test
    void constantsFitBatchesOfAnySize() {
        Tuple value = Tuple.of(1, "a", Bag.of(List.of(Tuple.of(2))), Map.of("k", BigInteger.TEN), null);
        Evaluator evaluator = harness.compiler.compile(constant(value));
        for (int size : new int[] {3, 1, 5}) {
            assertThat(values(evaluator.evaluate(Batch.of(size)))).isEqualTo(Collections.nCopies(size, value));
        }
    }

    @Test
    void aScalarWithSeveralRowsFailsOnlyWhenRead() {
        IntFunction<Expression> scalar =
                rows -> new TupleField(new ScalarRow(rows, "s", null, ROW, SPAN), 0, SimpleType.INT);
        assertThat(harness.run(scalar.apply(0), 1)).containsExactly((Object) null);
        assertThat(harness.run(scalar.apply(1), 1, 2)).containsExactly(5, 5);
        Expression guarded = new Conditional(List.of(IS_ZERO), List.of(scalar.apply(2), NUMBER), SimpleType.INT);
        assertThat(harness.run(guarded, 1)).containsExactly(1);
        assertThatThrownBy(() -> harness.run(guarded, 1, 0)).hasMessageContaining("more than one row");
    }

    @Test
    void mapsAreSearchedByKey() {
        assertThat(harness.run(
                        new MapLookup(new Column(0, Type.of(Kind.MAP)), "a long key", SimpleType.INT),
                        Map.of("a long kez", 1, "a long key", 2),
                        Map.of(),
                        null))
                .containsExactly(2, null, null);
    }

    @Test
    void nestedOperatorsSeeTheBagsRows() {
        Type type = Type.of(Kind.BAG);
        Expression sorted = new BagSort(
                new BagDistinct(new BagFilter(new Column(0, type), new Not(IS_ZERO))),
                List.of(new SortKey(NUMBER, true, SPAN)));
        Expression top =
                new BagProject(new BagLimit(sorted, constant(2L), SPAN), List.of(new Negate(NUMBER, SPAN)), type);
        assertThat(harness.run(top, bag(1, 0, 3, 3, 2), null, bag(0))).containsExactly(bag(-3, -2), bag(), bag());
    }

    @Test
    void aNestedOperatorNamesWhatItGotInPlaceOfABag() {
        assertThatThrownBy(() -> harness.run(new BagDistinct(new Column(0, Type.of(Kind.BAG))), 1))
                .hasMessage("expected a bag, but the value is an int");
    }

    @Test
    void onlyASimpleConstantPatternsDotMatchesALineBreak() {
        Map.of("a.*", true, "a.b", true, "^a.*", false, "\\w.*", false, "a.*?", false, "(?s)a.*", true)
                .forEach((pattern, matches) -> assertThat(
                                harness.run(new Matches(TEXT, constant(pattern), SPAN), "a\nb", null))
                        .as(pattern)
                        .containsExactly(matches, null));
        assertThat(harness.run(new Matches(constant("a\nb"), TEXT, SPAN), "a.*", "a\\sb", null))
                .containsExactly(false, true, null);
    }

    @Test
    void badPatternsAreExplained() {
        assertThatThrownBy(() -> harness.run(new Matches(TEXT, TEXT, SPAN), "(a"))
                .hasMessage("'(a' is not a valid regular expression");
        assertThatThrownBy(() -> harness.run(new Matches(TEXT, constant("(a|bc)*"), SPAN), "abc".repeat(500_000)))
                .isInstanceOf(ScriptException.class)
                .hasMessageContaining("too often");
    }
}
