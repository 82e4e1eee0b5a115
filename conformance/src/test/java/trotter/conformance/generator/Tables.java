package trotter.conformance.generator;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import trotter.conformance.generator.Column.Trait;
import trotter.language.type.Kind;

/** Makes up input files, with nulls, skew, odd text and nested values. */
final class Tables {
    static final List<Kind> SIMPLE_KINDS = List.of(
            Kind.INT,
            Kind.INT,
            Kind.INT,
            Kind.INT,
            Kind.LONG,
            Kind.LONG,
            Kind.CHARARRAY,
            Kind.CHARARRAY,
            Kind.CHARARRAY,
            Kind.CHARARRAY,
            Kind.DOUBLE,
            Kind.DOUBLE,
            Kind.FLOAT,
            Kind.BOOLEAN,
            Kind.DATETIME,
            Kind.BIGINTEGER,
            Kind.BIGDECIMAL);
    private static final List<String> WORDS = List.of(
            "a",
            "b",
            "ab",
            "B",
            "a b",
            "10",
            "9",
            "é",
            "abcdefgh",
            "abcdefghi",
            " a",
            "b ",
            "straße",
            "中文",
            "x😀y",
            "null",
            "1.5",
            "true",
            "the quick brown fox and the lazy dog",
            "the quick brown fox and the lazy cat",
            "a.b*c",
            "it's",
            "a\\b",
            "A:b;c");

    private final Dice dice;

    Tables(Dice dice) {
        this.dice = dice;
    }

    /** @param untyped the chance in percent that a column is left a bytearray */
    List<Column> columns(int untyped) {
        List<Column> columns = new ArrayList<>(List.of(simple(Kind.INT), simple(Kind.CHARARRAY)));
        columns.addAll(dice.repeat(1, 5, () -> column(2)));
        columns.add(simple(Kind.INT).with(Trait.UNIQUE));
        return dice.shuffled(columns).stream()
                .map(column -> dice.percent(untyped) ? column.with(Trait.UNTYPED) : column)
                .toList();
    }

    List<String> lines(List<Column> columns, String delimiter) {
        int size = dice.below(100);
        int count = size < 2
                ? 0
                : size < 12 ? dice.between(1, 4) : size < 90 ? dice.between(8, 45) : size < 98 ? 300 : 2500;
        int nulls = dice.pick(List.of(0, 10, 10, 25, 60));
        int spread = Math.max(dice.pick(List.of(3, 8, 30)), count / dice.between(1, 20));
        boolean ragged = dice.percent(25);
        List<String> lines = new ArrayList<>();
        for (int row = 0; row < count; row++) {
            List<String> cells = new ArrayList<>();
            for (Column column : columns) {
                cells.add(
                        column.has(Trait.UNIQUE)
                                ? "" + (row * 7919 % count)
                                : dice.percent(nulls) ? "" : cell(column, spread));
            }
            if (ragged && dice.percent(15)) {
                cells.add("extra");
            } else if (ragged
                    && dice.percent(15)
                    && !columns.get(columns.size() - 1).has(Trait.UNIQUE)) {
                cells.remove(cells.size() - 1);
            }
            lines.add(String.join(delimiter, cells));
        }
        return lines;
    }

    private Column simple(Kind kind) {
        return Column.of(dice.name("f"), kind, Trait.EXACT);
    }

    private Column column(int depth) {
        return switch (dice.below(depth == 0 ? 1 : depth == 1 ? 20 : 11)) {
            case 1 -> Column.of(dice.name("t"), Kind.TUPLE, dice.repeat(2, 3, () -> column(depth - 1)));
            case 2 -> Column.of(dice.name("b"), Kind.BAG, dice.repeat(1, 3, () -> column(depth - 1)));
            case 3 -> {
                Column value = simple(dice.pick(List.of(Kind.INT, Kind.CHARARRAY, Kind.DOUBLE)));
                yield Column.of(
                        dice.name("m"), Kind.MAP, List.of(dice.percent(40) ? value.with(Trait.UNTYPED) : value));
            }
            default -> simple(dice.pick(SIMPLE_KINDS));
        };
    }

    private String cell(Column column, int spread) {
        if (dice.percent(4) && (column.kind() == Kind.INT || column.kind() == Kind.LONG)) {
            return column.has(Trait.UNTYPED)
                    ? dice.pick("+5", "1.5", "1e3", "007")
                    : dice.pick("x", " 12 ", "1.9", "-", "2147483647", "-2147483648");
        } else if (dice.percent(3) && (column.is(Kind.DOUBLE) || column.is(Kind.FLOAT))) {
            return dice.pick("NaN", "Infinity", "-Infinity", "x", "1e3", "-0.0");
        }
        return value(column, spread);
    }

    private String value(Column column, int spread) {
        int number = dice.skewed(spread) * (dice.percent(15) ? -1 : 1);
        return switch (column.kind()) {
            case BOOLEAN -> dice.pick("true", "false", "TRUE");
            case INT -> "" + (dice.percent(5) ? number * 1000 : number);
            case LONG -> "" + (dice.percent(10) && column.is(Kind.LONG) ? number * 3_000_000_000L : number);
            case FLOAT, DOUBLE -> "" + number / (dice.percent(50) ? 4.0 : 1.0);
            case BIGINTEGER -> number + dice.maybe(number == 0 ? 0 : 20, "00000000000000000000");
            case BIGDECIMAL -> BigDecimal.valueOf(number * 25L, 2).toString();
            case DATETIME ->
                Instant.ofEpochMilli(1_709_164_800_000L + number / 2 * 1_234_567_890L)
                        .plusNanos(number % 2 * 1000L)
                        .toString();
            case TUPLE -> row(column.fields(), spread);
            case BAG -> "{" + String.join(",", dice.repeat(0, 4, () -> row(column.fields(), spread))) + "}";
            case MAP ->
                dice.some(List.of("a", "b", "c"), 3).stream()
                        .filter(key -> dice.percent(90))
                        .map(key -> key + "#" + value(column.fields().get(0), spread))
                        .collect(Collectors.joining(",", "[", "]"));
            default -> WORDS.get(Math.abs(number) % WORDS.size()) + (Math.abs(number) < WORDS.size() ? "" : number);
        };
    }

    private String row(List<Column> fields, int spread) {
        return fields.stream()
                .map(field -> !field.isNested()
                                && !field.is(Kind.BIGINTEGER)
                                && !field.is(Kind.BIGDECIMAL)
                                && dice.percent(10)
                        ? ""
                        : value(field, spread))
                .collect(Collectors.joining(",", "(", ")"));
    }
}
