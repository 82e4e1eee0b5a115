package trotter.engine.cast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static trotter.engine.vector.Boxes.values;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.VectorBuilder;
import trotter.language.setting.Settings;
import trotter.language.source.Source;
import trotter.language.source.Span;
import trotter.language.type.BagType;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Caster;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.type.TupleType;
import trotter.language.type.Type;
import trotter.language.value.Bag;
import trotter.language.value.Bytes;
import trotter.language.value.Tuple;

class CastsTest {
    private static final Span SPAN = new Span(new Source("script.pig", "(int) x"), 0, 7);
    private final TaskContext task = TaskContext.alone(Settings.DEFAULTS);
    private final Casts casts = new Casts(task, SPAN);

    @Test
    void loopsAgreeWithTheBoxedWay() {
        Object[][] columns = {
            {true, false, null},
            {0, -3, Integer.MIN_VALUE, 16777217, null},
            {0L, 3000000000L, -4294967297L, Long.MAX_VALUE, (1L << 53) + (1L << 29) + 1},
            {0.1f, -0.0f, Float.NaN, 1e20f},
            {1.5, null, -2.25, 1e7, -0.0},
            {null, 1.5f, 2.5f},
            {1.99, -1.99, 1e20, -1e300, Double.NaN, 0.0, null}
        };
        for (Object[] column : columns) {
            for (Kind kind : List.of(Kind.BOOLEAN, Kind.INT, Kind.LONG, Kind.FLOAT, Kind.DOUBLE, Kind.BIGDECIMAL)) {
                assertThat(cast(Type.of(kind), column))
                        .isEqualTo(Arrays.stream(column)
                                .map(value -> value == null ? null : NumberCasts.cast(value, kind))
                                .toList());
            }
        }
    }

    @Test
    void eachValueIsCastByItsRealKind() {
        assertThat(cast(SimpleType.INT, 2.75, "41", bytes("7"), null, true, new BigInteger("4294967297"), Tuple.of(1)))
                .containsExactly(2, 41, 7, null, 1, 1, null);
        assertThat(cast(SimpleType.CHARARRAY, 3, 0.1f, new BigDecimal("1.50"), null))
                .containsExactly("3", "0.1", "1.50", null);
        assertThat(cast(SimpleType.BIGDECIMAL, 0.1, 0.1f, Double.NaN))
                .containsExactly(new BigDecimal("0.1"), new BigDecimal("0.10000000149011612"), null);
        assertThat(cast(SimpleType.LONG, cast(SimpleType.DATETIME, 86_400_000L).toArray()))
                .containsExactly(86_400_000L);
    }

    @Test
    void unreadableValuesAreCountedWithOneSample() {
        assertThat(cast(SimpleType.INT, "1", "abc", "", "x")).containsExactly(1, null, null, null);
        assertThat(task.warnings().all()).singleElement().satisfies(warning -> {
            assertThat(warning.count()).isEqualTo(2);
            assertThat(warning.first().label()).contains("abc");
        });
    }

    @Test
    void invalidUtf8Stops() {
        assertThatThrownBy(() -> cast(SimpleType.CHARARRAY, new Bytes(new byte[] {'a', (byte) 0xE9})))
                .hasMessageContaining("not valid UTF-8");
    }

    @Test
    void nestedValuesAreCastFieldByField() {
        Schema pair = Schema.of(List.of(new Field(null, SimpleType.DOUBLE), new Field(null, SimpleType.CHARARRAY)));
        assertThat(cast(new TupleType(pair), Tuple.of(1, 2), Tuple.of(1, 2, 3), null))
                .containsExactly(Tuple.of(1.0, "2"), null, null);
        assertThat(cast(new BagType(pair), Bag.of(List.of(Tuple.of(1, 2))), null))
                .containsExactly(Bag.of(List.of(Tuple.of(1.0, "2"))), null);
        assertThat(cast(new MapType(SimpleType.INT, true), Map.of("a", bytes("01")), Map.of()))
                .containsExactly(Map.of("a", 1), Map.of());
    }

    @Test
    void aLimitedCasterRefusesOnlyRealBytes() {
        Type from = new ByteArrayType(new Caster.Limited(Set.of(), "name a caster"));
        assertThat(casts.castValue(2L, from, SimpleType.INT)).isEqualTo(2);
        assertThatThrownBy(() -> casts.castValue(bytes("2"), from, SimpleType.INT))
                .hasMessage("these bytes cannot be cast to int");
    }

    private List<Object> cast(Type to, Object... values) {
        return values(casts.cast(VectorBuilder.of(values), ByteArrayType.TEXT, to));
    }

    private static Bytes bytes(String text) {
        return new Bytes(text.getBytes(StandardCharsets.UTF_8));
    }
}
