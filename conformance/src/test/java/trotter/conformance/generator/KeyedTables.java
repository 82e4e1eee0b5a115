package trotter.conformance.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import trotter.conformance.generator.Column.Trait;
import trotter.language.type.Kind;

/**
 * Makes up tables that share their keys, so that joins between them find matches. A field's name starts with its role:
 * one of the {@link #KEYS}, or {@link #DIVISOR}.
 */
final class KeyedTables {
    static final List<String> KEYS = List.of("dense", "dense", "dense", "sparse", "word", "real");

    /** An int that is zero only in rows whose keys are all null, and which so match nothing. */
    static final String DIVISOR = "divisor";

    private static final List<String> ODD_REALS = List.of("0.0", "-0.0", "NaN", "Infinity");

    /** How many different values a key has. */
    final int keys;

    private final Draft draft;
    private final Dice dice;
    private final int firstKey;
    private final int parquetChance;

    KeyedTables(Draft draft) {
        this.draft = draft;
        dice = draft.dice;
        keys = dice.pick(List.of(6, 15, 40, 90));
        firstKey = dice.pick(List.of(0, 0, -5, 1000));
        parquetChance = dice.pick(List.of(0, 0, 50, 100, 100));
    }

    /** What a field's name starts with, whatever relations it has come through. */
    static String role(Column column) {
        return column.text().replaceAll(".*::|\\d+$", "");
    }

    /** @param unique whether no key may repeat */
    Relation load(boolean unique, boolean named) {
        boolean parquet = named && dice.percent(parquetChance);
        int untyped = !named ? 100 : parquet ? 0 : dice.pick(List.of(0, 0, 40));
        List<Column> columns = dice.shuffled(List.of(
                column("dense", dice.percent(60) ? Kind.INT : Kind.LONG, untyped),
                column("sparse", Kind.LONG, untyped),
                column("word", Kind.CHARARRAY, untyped),
                column("real", Kind.DOUBLE, untyped),
                column(DIVISOR, Kind.INT, untyped),
                column("f", Kind.INT, untyped),
                column("f", Kind.CHARARRAY, untyped),
                column("f", Kind.DOUBLE, untyped)));
        String file = dice.name("in");
        List<String> lines = lines(columns, unique);
        draft.files.put(file, lines);
        String schema = columns.stream().map(Column::declaration).collect(Collectors.joining(", ", " AS (", ")"));
        String load = "LOAD '" + file + "'" + (named ? schema : "");
        if (parquet) {
            draft.write("STORE " + draft.assign(load) + " INTO '" + file + ".parquet' USING ParquetStorer()");
            load = "LOAD '" + file + ".parquet' USING ParquetLoader()" + schema;
        }
        return draft.finish(load, columns, named, lines.size() + 1);
    }

    private Column column(String role, Kind kind, int untyped) {
        Column column = Column.of(dice.name(role), kind, Trait.EXACT);
        return dice.percent(untyped) ? column.with(Trait.UNTYPED) : column;
    }

    private List<String> lines(List<Column> columns, boolean unique) {
        int count = dice.percent(15) ? dice.between(0, 3) : dice.between(keys / 3, unique ? keys : 2 * keys + 40);
        int nulls = dice.pick(List.of(0, 0, 5, 20));
        boolean sorted = dice.percent(40);
        List<Integer> numbers = dice.shuffled(IntStream.range(0, Math.max(count, keys))
                        .map(row -> unique ? row : dice.percent(10) ? 1 : dice.below(keys))
                        .boxed()
                        .toList())
                .subList(0, count);
        List<String> lines = new ArrayList<>();
        for (int number : sorted ? numbers.stream().sorted().toList() : numbers) {
            boolean orphan = dice.percent(nulls);
            List<String> cells = new ArrayList<>();
            for (Column column : columns) {
                String role = role(column);
                cells.add(
                        role.equals(DIVISOR)
                                ? "" + (orphan ? 0 : dice.between(1, 5))
                                : dice.percent(nulls) || (orphan && KEYS.contains(role))
                                        ? ""
                                        : cell(column, unique || dice.percent(90) ? number : dice.below(keys)));
            }
            lines.add(String.join("\t", cells));
        }
        return lines;
    }

    private String cell(Column column, int key) {
        return switch (role(column)) {
            case "dense" -> "" + (firstKey + key);
            case "sparse" -> "" + (key - 3) * 7_000_000_019L;
            case "word" -> (key % 3 == 0 ? "a" : key % 3 == 1 ? "b " : "a rather long é ") + key;
            case "real" -> key < ODD_REALS.size() ? ODD_REALS.get(key) : "" + key / 4.0;
            default ->
                switch (column.kind()) {
                    case INT -> column.has(Trait.UNTYPED) && dice.percent(3) ? "1.5" : "" + dice.below(8);
                    case DOUBLE -> "" + dice.below(16) / 4.0;
                    default -> dice.pick("a", "b", "ab", "B", "a b", "10");
                };
        };
    }
}
