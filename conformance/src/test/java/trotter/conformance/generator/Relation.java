package trotter.conformance.generator;

import java.util.ArrayList;
import java.util.List;
import trotter.language.type.Kind;

/**
 * @param named whether it has a schema; if not, its columns are known by position
 * @param weight roughly how many rows it holds, those in bags too
 */
record Relation(String alias, List<Column> columns, boolean named, long weight) {
    /** The columns as a script may write them: by name, by the end of the name, or by position. */
    List<Column> references(Dice dice) {
        List<Column> references = new ArrayList<>();
        for (Column column : columns) {
            String tail = tail(column);
            boolean clear =
                    columns.stream().filter(other -> tail(other).equals(tail)).count() == 1;
            references.add(column.as(
                    !named || dice.percent(12)
                            ? "$" + references.size()
                            : clear && dice.percent(60) ? tail : column.text()));
        }
        return references;
    }

    Relation as(String other) {
        return new Relation(other, columns, named, weight);
    }

    Column bag() {
        List<Column> fields = new ArrayList<>();
        columns.forEach(column -> fields.add(named ? column : column.as("$" + fields.size())));
        return Column.of(alias, Kind.BAG, fields, Column.Trait.NEVER_NULL);
    }

    /** The columns that have one of the roles of {@link KeyedTables}. */
    List<Column> playing(String role) {
        return Column.where(columns, column -> KeyedTables.role(column).equals(role));
    }

    /** A column for each role, as a key of a JOIN or GROUP. */
    List<Column> keys(Dice dice, List<String> roles) {
        return roles.stream()
                .map(role -> dice.pick(playing(role)))
                .map(key -> named ? key : key.as("$" + columns.indexOf(key)))
                .toList();
    }

    /** A field under a new name that tells the same role. */
    static Column renamed(Dice dice, Column field) {
        return field.as(dice.name(KeyedTables.role(field)));
    }

    /** The weight of a join on a key with so many different values. */
    static long joinedWeight(List<Relation> inputs, int keys) {
        double weight = keys;
        for (Relation input : inputs) {
            weight *= Math.max(1, 1.5 * input.weight() / keys);
        }
        return (long) weight;
    }

    boolean hasBag() {
        return columns.stream().anyMatch(column -> column.is(Kind.BAG));
    }

    private static String tail(Column column) {
        return column.text().substring(column.text().lastIndexOf(':') + 1);
    }
}
