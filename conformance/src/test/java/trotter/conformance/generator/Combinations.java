package trotter.conformance.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import trotter.conformance.generator.Column.Trait;
import trotter.language.type.Kind;

/** Makes up the statements that bring rows together: GROUP, COGROUP, CUBE, JOIN, CROSS and UNION. */
final class Combinations {
    private static final long MOST_PAIRS = 30_000;
    private final Draft draft;
    private final Dice dice;

    Combinations(Draft draft) {
        this.draft = draft;
        dice = draft.dice;
    }

    Relation group(Relation input) {
        boolean all = dice.percent(15);
        List<Column> keys = dice.percent(70) ? List.of(draft.terms(input).key()) : differentKeys(input);
        Column key = all ? Column.of("group", Kind.CHARARRAY) : groupKey(keys);
        return draft.finish(
                "GROUP " + input.alias() + (all ? " ALL" : by(keys) + draft.parallel()),
                List.of(key, input.bag()),
                true,
                input.weight());
    }

    Relation cogroup(Relation first) {
        List<Relation> inputs = withPartners(first, dice.percent(15) ? 3 : 2, Long.MAX_VALUE);
        List<List<Column>> keys = matchingKeys(inputs);
        List<Column> columns =
                new ArrayList<>(List.of(groupKey(IntStream.range(0, keys.get(0).size())
                                .mapToObj(part -> common(
                                        keys.stream().map(key -> key.get(part)).toList()))
                                .toList())
                        .without(Trait.UNIQUE)));
        inputs.forEach(input -> columns.add(input.bag()));
        return draft.finish(
                "COGROUP " + sides(inputs, keys, side -> dice.maybe(15, " INNER")) + draft.parallel(),
                columns,
                true,
                inputs.stream().mapToLong(Relation::weight).sum());
    }

    /** Only text is a dimension, since a null of any type turns into the text 'unknown'. */
    Relation cube(Relation input) {
        Terms terms = draft.terms(input);
        List<Column> dimensions = dice.repeat(1, 3, () -> Column.of(dice.name("f"), Kind.CHARARRAY));
        Column measure = Column.of(dice.name("f"), Kind.INT);
        String rows = draft.assign("FOREACH " + input.alias() + " GENERATE " + terms.of(Kind.INT, 0) + " AS "
                + measure.text()
                + dimensions.stream()
                        .map(dimension -> ", " + terms.of(Kind.CHARARRAY, dice.below(2)) + " AS " + dimension.text())
                        .collect(Collectors.joining()));
        String operations = dimensions.size() == 3 && dice.percent(50)
                ? "CUBE(" + dimensions.get(0).text() + "), ROLLUP(" + Column.list(dimensions.subList(1, 3)) + ")"
                : dice.pick("CUBE(", "ROLLUP(") + Column.list(dimensions) + ")";
        List<Column> fields = new ArrayList<>(dimensions);
        fields.add(measure);
        Column key =
                dimensions.size() == 1 ? dimensions.get(0).as("group") : Column.of("group", Kind.TUPLE, dimensions);
        return draft.finish(
                "CUBE " + rows + " BY " + operations,
                List.of(key, Column.of("cube", Kind.BAG, fields, Trait.NEVER_NULL)),
                true,
                input.weight() << dimensions.size());
    }

    Relation join(Relation first) {
        String outer = dice.pick("", "", "", " LEFT OUTER", " LEFT", " RIGHT OUTER", " FULL OUTER");
        List<Relation> inputs = withPartners(first, outer.isEmpty() && dice.percent(20) ? 3 : 2, MOST_PAIRS).stream()
                .map(this::withSchema)
                .toList();
        String sides = sides(inputs, matchingKeys(inputs), side -> side == 0 ? outer : "");
        String hint = outer.contains("RIGHT") || outer.contains("FULL") ? "" : dice.maybe(25, " USING 'replicated'");
        if (hint.isEmpty() && inputs.size() == 2) {
            hint = dice.maybe(50, " USING 'skewed'");
        }
        return sideBySide("JOIN " + sides + hint, inputs, 4);
    }

    Relation cross(Relation first) {
        List<Relation> inputs = withPartners(first, 2, MOST_PAIRS / 10).stream()
                .map(this::withSchema)
                .toList();
        return sideBySide(
                "CROSS " + inputs.get(0).alias() + ", " + inputs.get(1).alias(), inputs, 1);
    }

    Relation union(Relation first) {
        if (dice.percent(40)) {
            String second = dice.percent(12)
                    ? first.alias()
                    : draft.assign("FILTER " + first.alias() + " BY "
                            + draft.terms(first).condition(1));
            return draft.finish(
                    "UNION " + first.alias() + ", " + second + dice.maybe(5, ", " + first.alias()),
                    first.columns().stream()
                            .map(column -> column.without(Trait.UNIQUE))
                            .toList(),
                    first.named(),
                    first.weight() * 2);
        }
        boolean byName = dice.percent(40);
        List<Column> columns = dice.repeat(1, 4, () -> Column.of(dice.name("f"), dice.pick(Tables.SIMPLE_KINDS)));
        List<Relation> inputs = withPartners(first, dice.between(2, 3), Long.MAX_VALUE);
        List<String> aliases = new ArrayList<>();
        for (Relation input : inputs) {
            Terms terms = draft.terms(input);
            List<Column> given = byName && !aliases.isEmpty() ? dice.some(columns, 4) : columns;
            boolean narrow = aliases.isEmpty() && !byName;
            aliases.add(draft.assign("FOREACH " + input.alias() + " GENERATE "
                    + given.stream()
                            .map(column -> terms.of(
                                            narrow && (column.is(Kind.LONG) || column.is(Kind.DOUBLE))
                                                    ? Kind.INT
                                                    : column.kind(),
                                            dice.below(2))
                                    + " AS " + column.text())
                            .collect(Collectors.joining(", "))));
        }
        return draft.finish(
                "UNION " + (byName ? "ONSCHEMA " : "") + String.join(", ", aliases),
                columns,
                true,
                inputs.stream().mapToLong(Relation::weight).sum());
    }

    /** Statements whose rows have no schema and may vary in width. Only the leading fields are known. */
    Relation ragged(Relation other) {
        Relation input = draft.load(false);
        List<Column> leading =
                Column.repeated(input.columns().subList(0, input.columns().size() - 1));
        String alias = input.alias();
        String key = draft.terms(input).key(Kind.INT).text();
        String operation = switch (dice.below(other.weight() * input.weight() > MOST_PAIRS ? 4 : 7)) {
            case 0 ->
                "FOREACH (GROUP " + alias + " BY " + key + ") GENERATE FLATTEN(" + alias + "), COUNT_STAR(" + alias
                        + ")";
            case 1 ->
                "FOREACH " + alias + " GENERATE "
                        + dice.pick("*, $1", "$0, $1 ..", ".. $1, $2 ..", "$0 .. $8, TOTUPLE(*)");
            case 2 -> "UNION " + alias + ", " + draft.assign("FOREACH " + alias + " GENERATE $0 .., 'more'");
            case 3 ->
                "FOREACH (GROUP " + alias + " BY " + key + ") { rows = DISTINCT " + alias
                        + "; GENERATE FLATTEN(rows); }";
            case 4 ->
                "FOREACH (COGROUP " + alias + " BY " + key + ", " + other.alias() + " BY "
                        + draft.terms(other).of(Kind.INT, 0) + ") GENERATE FLATTEN($1), COUNT($2)";
            default ->
                "JOIN " + alias + " BY " + key + ", " + other.alias() + " BY "
                        + draft.terms(other).of(Kind.INT, 0) + dice.maybe(30, " USING 'replicated'");
        };
        // The fields beyond the leading ones may hold bags, so they are stored but never compared.
        Relation rows = draft.finish(
                new Relation(draft.assign(operation), leading, false, input.weight() * (1 + other.weight() / 4)),
                false);
        draft.relations.remove(rows);
        draft.outputs.add(rows.alias());
        return draft.finish(new Foreach(dice, rows, List.of()).expressions());
    }

    private Relation sideBySide(String operation, List<Relation> inputs, int selectivity) {
        List<Column> columns = new ArrayList<>();
        long weight = selectivity;
        for (Relation input : inputs) {
            input.columns().forEach(column -> columns.add(column.as(input.alias() + "::" + column.text())));
            weight = Math.max(weight, Math.max(input.weight(), weight * input.weight() / selectivity));
        }
        return draft.finish(operation, Column.repeated(columns), true, weight);
    }

    private Relation withSchema(Relation input) {
        return input.named() ? input : draft.finish(new Foreach(dice, input, List.of()).moves());
    }

    /** Different relations, which may share their sources, and whose weights multiply to no more than a limit. */
    private List<Relation> withPartners(Relation first, int count, long limit) {
        List<Relation> inputs = new ArrayList<>(List.of(first));
        long product = first.weight();
        while (inputs.size() < count) {
            Relation partner = dice.percent(40) ? draft.load() : dice.pick(draft.relations);
            if (partner.weight() > limit / product) {
                partner = draft.finish(
                        "FOREACH (GROUP " + partner.alias() + " ALL) GENERATE (int)COUNT_STAR($1) % 3 AS few",
                        List.of(Column.of("few", Kind.INT)),
                        true,
                        1);
            } else if (inputs.contains(partner)) {
                partner = draft.finish(new Foreach(dice, partner, List.of()).moves());
            }
            inputs.add(partner);
            product *= partner.weight();
        }
        return dice.shuffled(inputs);
    }

    private List<List<Column>> matchingKeys(List<Relation> inputs) {
        List<Kind> kinds = dice.some(
                List.of(Kind.INT, Kind.CHARARRAY, dice.percent(50) ? Kind.LONG : Kind.DOUBLE),
                dice.percent(70) ? 1 : 2);
        return inputs.stream()
                .map(input -> kinds.stream()
                        .map(kind -> {
                            Column key = draft.terms(input)
                                    .key(
                                            kind == Kind.LONG && input != inputs.get(0) && dice.percent(50)
                                                    ? Kind.INT
                                                    : kind);
                            return key.has(Trait.UNTYPED) && kind == Kind.LONG ? key.cast() : key;
                        })
                        .toList())
                .toList();
    }

    static Column common(List<Column> keys) {
        return keys.stream()
                .filter(key -> !key.has(Trait.UNTYPED))
                .findFirst()
                .orElse(keys.get(0))
                .without(Trait.EXACT);
    }

    private List<Column> differentKeys(Relation input) {
        List<Column> keys = dice.some(Column.where(input.references(dice), Column::isGroupKey), 3);
        return keys.isEmpty() ? List.of(draft.terms(input).key()) : keys;
    }

    private static Column groupKey(List<Column> keys) {
        return keys.size() == 1
                ? keys.get(0).as("group").with(Trait.UNIQUE)
                : Terms.positional(Column.of("group", Kind.TUPLE, Column.repeated(keys)));
    }

    static String sides(List<Relation> inputs, List<List<Column>> keys, IntFunction<String> option) {
        return IntStream.range(0, inputs.size())
                .mapToObj(i -> inputs.get(i).alias() + by(keys.get(i)) + option.apply(i))
                .collect(Collectors.joining(", "));
    }

    private static String by(List<Column> keys) {
        return " BY " + (keys.size() == 1 ? keys.get(0).text() : "(" + Column.list(keys) + ")");
    }
}
