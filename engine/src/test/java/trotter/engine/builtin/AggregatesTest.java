package trotter.engine.builtin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static trotter.engine.vector.Boxes.bag;
import static trotter.engine.vector.Boxes.values;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.joda.time.DateTimeZone;
import org.junit.jupiter.api.Test;
import trotter.engine.cast.Casts;
import trotter.engine.function.Accumulator;
import trotter.engine.function.Signature;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.catalog.Binding;
import trotter.language.catalog.FunctionSpec;
import trotter.language.setting.Settings;
import trotter.language.type.Kind;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;
import trotter.language.value.Bag;
import trotter.language.value.Bytes;
import trotter.language.value.Timestamp;
import trotter.language.value.Tuple;

class AggregatesTest {
    private static final int GROUPS = 40;

    private final Random random = new Random(11);

    @Test
    void foldingInPartsGivesWhatFoldingBagsGives() {
        for (Kind kind : List.of(
                Kind.INT,
                Kind.LONG,
                Kind.FLOAT,
                Kind.DOUBLE,
                Kind.BIGINTEGER,
                Kind.BIGDECIMAL,
                Kind.BYTEARRAY,
                Kind.CHARARRAY,
                Kind.DATETIME)) {
            boolean adds = kind != Kind.CHARARRAY && kind != Kind.DATETIME;
            for (String name :
                    adds ? List.of("COUNT", "COUNT_STAR", "MIN", "MAX", "SUM", "AVG") : List.of("MIN", "MAX")) {
                compare(Calls.bind(name, Signature.bagOf(kind)), kind);
            }
        }
        compare(
                new Builtins()
                        .bind(
                                new FunctionSpec("BuildBloom", List.of("murmur", "10", "0.01")),
                                Calls.schema(Type.of(Kind.BAG))),
                null);
    }

    @Test
    void extremesReachTheEndsOfTheRange() {
        Vector bags = VectorBuilder.of(bag(Long.MIN_VALUE), bag(Long.MAX_VALUE), bag(-1L, 1L), bag(), null);
        assertThat(Calls.apply(Calls.bind("MAX", Signature.bagOf(Kind.LONG)), bags))
                .containsExactly(Long.MIN_VALUE, Long.MAX_VALUE, 1L, null, null);
        assertThat(Calls.apply(Calls.bind("MIN", Signature.bagOf(Kind.LONG)), bags))
                .containsExactly(Long.MIN_VALUE, Long.MAX_VALUE, -1L, null, null);
    }

    @Test
    void valuesMayBeOfAnotherKindThanDeclared() {
        Binding sum = Calls.bind("SUM", Signature.bagOf(Kind.BYTEARRAY));
        assertThat(Calls.apply(sum, VectorBuilder.of(bag(1, "2.5", 3L, null)))).containsExactly(6.5);
        assertThat(Calls.apply(sum, new NullVector(1))).containsExactly((Object) null);
        assertThatThrownBy(() ->
                        Calls.apply(Calls.bind("SUM", Signature.bagOf(Kind.INT)), VectorBuilder.of(bag(1, "unknown"))))
                .hasMessage("SUM needs an int, but got the chararray 'unknown'");
    }

    @Test
    void countRowsIsTheBindingOfCountStar() {
        Type bag = Signature.bagOf(Kind.INT);
        assertThat(Calls.bind("COUNT_STAR", bag)).isEqualTo(Binding.countRows(bag));
    }

    /** Without a kind, the values are ints and never null. */
    private void compare(Binding function, Kind kind) {
        Supplier<Accumulator> fresh =
                new Builtins().accumulators(function, Calls.SPAN, TaskContext.alone(Settings.DEFAULTS));
        List<List<Tuple>> bags = IntStream.range(0, GROUPS)
                .<List<Tuple>>mapToObj(group -> new ArrayList<>())
                .toList();
        Accumulator whole = fresh.get();
        for (int part = 0; part < 4; part++) {
            int[] groups = random.ints(part * 20L, 0, GROUPS).toArray();
            List<Tuple> rows = new ArrayList<>();
            for (int group : groups) {
                rows.add(Tuple.of(
                        (kind != null && random.nextInt(4) == 0) ? null : valueOf(kind == null ? Kind.INT : kind)));
                bags.get(group).add(rows.get(rows.size() - 1));
            }
            Accumulator partial = fresh.get();
            partial.add(BatchBuilder.of(rows), groups, GROUPS);
            Vector states = partial.states(GROUPS);
            whole.merge(
                    part % 2 == 0
                            ? states
                            : new ObjectVector(GROUPS, values(states).toArray()),
                    Rows.range(0, GROUPS),
                    GROUPS);
        }
        Vector results = whole.results(GROUPS);
        if (function.isLongSum()) {
            assertThat(values(results).stream()
                            .map(total -> total == null ? null : new BigInteger(total.toString()))
                            .toList())
                    .isEqualTo(bags.stream().map(AggregatesTest::exactSum).toList());
            results = new Casts(TaskContext.alone(Settings.DEFAULTS), Calls.SPAN)
                    .cast(results, SimpleType.LONG, SimpleType.LONG);
        }
        assertThat(values(results))
                .as("%s of %s", function.spec().name(), kind)
                .isEqualTo(Calls.apply(
                        function, VectorBuilder.of(bags.stream().map(Bag::of).toArray())));
    }

    private static BigInteger exactSum(List<Tuple> rows) {
        return rows.stream()
                .map(row -> (Long) row.fields()[0])
                .filter(Objects::nonNull)
                .map(BigInteger::valueOf)
                .reduce(BigInteger::add)
                .orElse(null);
    }

    private Object valueOf(Kind kind) {
        int number = random.nextInt(200) - 100;
        return switch (kind) {
            case LONG -> Long.valueOf(random.nextLong());
            case FLOAT -> Float.valueOf(number / 4f);
            case DOUBLE -> Double.valueOf(number / 4.0);
            case BIGINTEGER -> BigInteger.valueOf(number);
            case BIGDECIMAL -> BigDecimal.valueOf(number, 2);
            case BYTEARRAY -> new Bytes(Integer.toString(number).getBytes(StandardCharsets.UTF_8));
            case CHARARRAY -> Integer.toString(number);
            case DATETIME -> Timestamp.ofMicros(number, DateTimeZone.UTC);
            default -> Integer.valueOf(number);
        };
    }
}
