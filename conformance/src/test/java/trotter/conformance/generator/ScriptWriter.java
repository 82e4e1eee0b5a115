package trotter.conformance.generator;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import trotter.conformance.generator.Column.Trait;
import trotter.language.type.Kind;

/** Chooses a script's statements. Most read the one before, so that the optimiser finds neighbours to work on. */
final class ScriptWriter {
    private static final long HEAVIEST_INPUT = 6000;
    private final Dice dice;
    private final Draft draft;
    private final Combinations combinations;
    private final List<Column> scalars = new ArrayList<>();

    ScriptWriter(Dice dice) {
        this.dice = dice;
        draft = new Draft(dice);
        combinations = new Combinations(draft);
    }

    RandomScript write() {
        Relation last = draft.load();
        Set<String> outputs = draft.outputs;
        for (int step = dice.between(2, 7); step > 0; step--) {
            if (last.weight() > HEAVIEST_INPUT || dice.percent(15)) {
                outputs.add(last.alias());
                last = dice.pick(draft.relations.stream()
                        .filter(relation -> relation.weight() <= HEAVIEST_INPUT)
                        .toList());
            }
            last = next(last);
        }
        if (last.weight() <= HEAVIEST_INPUT && dice.percent(35)) {
            new Endings(draft, last).write();
        } else {
            outputs.add(last.alias());
        }
        if (dice.percent(20)) {
            outputs.add(dice.pick(draft.relations).alias());
        }
        return new RandomScript(draft.files, draft.steps, List.of()).storing(List.copyOf(outputs));
    }

    private Relation next(Relation input) {
        boolean grouped = input.columns().get(0).text().equals("group");
        if (input.hasBag() && dice.percent(grouped ? 80 : 35)) {
            return readBags(input);
        }
        return switch (dice.below(27)) {
            case 0, 1, 2, 3 -> filter(input);
            case 4, 5, 6 -> draft.finish(foreach(input).expressions());
            case 7 -> draft.finish(foreach(input).moves());
            case 8, 9 -> draft.finish(foreach(input).flattens());
            case 10, 11, 12 -> readBags(combinations.group(input));
            case 13 -> combinations.group(input);
            case 14 -> readBags(combinations.cogroup(input));
            case 15, 16, 17 -> combinations.join(input);
            case 18 -> dice.percent(50) ? combinations.cross(input) : readBags(combinations.cube(input));
            case 19, 20 -> combinations.union(input);
            case 21 -> distinct(input);
            case 22 -> split(input);
            case 23 -> dice.percent(70) ? scalar(input) : limitedCount(input);
            case 24 -> combinations.ragged(input);
            default -> sort(input);
        };
    }

    private Relation readBags(Relation input) {
        return switch (dice.below(12)) {
            case 0 -> {
                Column bag = dice.pick(Column.where(input.references(dice), column -> column.is(Kind.BAG)));
                String condition = new Terms(dice, List.of(foreach(input).aggregate(bag))).condition(0);
                yield readBags(
                        draft.finish(input.as(draft.assign("FILTER " + input.alias() + " BY " + condition)), false));
            }
            case 1 -> readBags(filter(input));
            case 2, 3 -> draft.finish(foreach(input).flattens());
            case 4, 5, 6, 7 -> draft.finish(foreach(input).nests());
            default -> draft.finish(foreach(input).aggregates());
        };
    }

    private Foreach foreach(Relation input) {
        return new Foreach(dice, input, dice.percent(50) ? scalars : List.of());
    }

    private Relation filter(Relation input) {
        return draft.finishAfter(
                input,
                input.as(draft.assign(
                        "FILTER " + input.alias() + " BY " + draft.terms(input).condition(dice.between(0, 2)))));
    }

    private Relation split(Relation input) {
        List<Relation> parts = dice.repeat(2, 3, () -> input.as(dice.name("r")));
        Relation last = parts.get(parts.size() - 1);
        draft.write("SPLIT " + input.alias() + " INTO "
                + parts.stream()
                        .map(part -> part.alias()
                                + (part == last && dice.percent(50)
                                        ? " OTHERWISE"
                                        : " IF " + draft.terms(input).condition(1)))
                        .collect(Collectors.joining(", ")));
        draft.finish(parts, false);
        return last;
    }

    private Relation scalar(Relation input) {
        Relation all = new Relation(
                draft.assign("GROUP " + input.alias() + " ALL"),
                List.of(Column.of("group", Kind.CHARARRAY), input.bag()),
                true,
                1);
        Relation totals = draft.finish(new Foreach(dice, all, List.of()).aggregates());
        totals.columns().forEach(column -> scalars.add(column.as(totals.alias() + "." + column.text())));
        Column scalar = scalars.get(scalars.size() - 1);
        return dice.percent(40) && scalar.kind() != Kind.DATETIME
                ? draft.finish(
                        input.as(draft.assign("FILTER " + input.alias() + " BY "
                                + draft.terms(input).of(scalar.kind(), 0) + dice.pick(" < ", " >= ") + scalar.text())),
                        false)
                : draft.finish(new Foreach(dice, input, scalars).expressions());
    }

    /** Which rows a LIMIT keeps is open, but not how many. */
    private Relation limitedCount(Relation input) {
        String limited = draft.assign("LIMIT " + input.alias() + " " + dice.between(1, 30));
        String name = dice.name("f");
        return draft.finish(
                "FOREACH (GROUP " + limited + " ALL) GENERATE COUNT_STAR(" + limited + ") AS " + name,
                List.of(Column.of(name, Kind.LONG)),
                true,
                1);
    }

    private Relation distinct(Relation input) {
        Relation keys = input.columns().stream().allMatch(Column::isGroupKey) ? input : keysOf(input);
        return draft.finish(keys.as(draft.assign("DISTINCT " + keys.alias() + draft.parallel())), false);
    }

    /** Some of the columns that can be compared. */
    private Relation keysOf(Relation input) {
        List<Column> values = dice.some(Column.where(input.references(dice), Column::isKey), 3);
        if (values.isEmpty()) {
            values.add(draft.terms(input).key(Kind.INT));
        }
        List<Column> columns =
                values.stream().map(value -> value.as(dice.name("f"))).toList();
        return draft.finish(
                "FOREACH " + input.alias() + " GENERATE " + Column.named(values, columns),
                columns,
                true,
                input.weight());
    }

    private Relation sort(Relation given) {
        boolean unique = given.named()
                && given.columns().stream().anyMatch(column -> column.isKey() && column.has(Trait.UNIQUE));
        Relation input = unique ? given : keysOf(given);
        List<Column> keys = Column.where(input.references(dice), Column::isKey);
        if (dice.percent(25)) {
            return rank(input, " BY " + Foreach.sortKeys(dice, dice.some(keys, 2)) + dice.maybe(50, " DENSE"));
        }
        // Rows that tie must look the same.
        Set<Column> total = new LinkedHashSet<>(dice.some(keys, 2));
        total.addAll(unique ? Column.where(keys, key -> key.has(Trait.UNIQUE)) : keys);
        String order =
                !unique && dice.percent(15) ? dice.pick("*", "* DESC") : Foreach.sortKeys(dice, List.copyOf(total));
        Relation sorted = draft.finish(
                input.as(draft.assign("ORDER " + input.alias() + " BY " + order + draft.parallel())), true);
        return switch (dice.below(8)) {
            case 0 -> rank(sorted, "");
            case 1, 2, 3, 4 -> {
                Relation rows = dice.percent(60) ? sorted : dice.percent(40) ? filter(sorted) : projectInOrder(sorted);
                Relation top = draft.finish(
                        rows.as(draft.assign("LIMIT " + rows.alias() + " " + dice.pick("1", "3", "5", "10", "100"))),
                        true);
                yield dice.percent(15) ? draft.finish(top.as(draft.assign("LIMIT " + top.alias() + " 4")), true) : top;
            }
            default -> sorted;
        };
    }

    private Relation projectInOrder(Relation input) {
        Foreach foreach = foreach(input).expressions();
        return draft.finishAfter(input, foreach.result(draft.assign(foreach.text())));
    }

    private Relation rank(Relation input, String by) {
        List<Column> columns = new ArrayList<>(List.of(Column.of("rank_" + input.alias(), Kind.LONG, Trait.EXACT)));
        columns.addAll(input.columns());
        return draft.finish("RANK " + input.alias() + by, columns, true, input.weight());
    }
}
