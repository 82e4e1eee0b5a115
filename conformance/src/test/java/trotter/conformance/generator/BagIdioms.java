package trotter.conformance.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import trotter.conformance.generator.Column.Trait;
import trotter.language.type.Kind;

/** Makes up the ways in which scripts use GROUP and COGROUP as semi-joins, anti-joins and joins with aggregates. */
final class BagIdioms {
    private final Draft draft;
    private final Dice dice;
    private final int keyCount;

    /** @param keyCount how many different values a key has */
    BagIdioms(Draft draft, int keyCount) {
        this.draft = draft;
        this.keyCount = keyCount;
        dice = draft.dice;
    }

    Relation group(Relation input, List<String> roles) {
        return roles.isEmpty() ? input : cogroup(List.of(input), roles);
    }

    Relation cogroup(List<Relation> inputs, List<String> roles) {
        List<List<Column>> keys =
                inputs.stream().map(input -> input.keys(dice, roles)).toList();
        String groups = draft.assign("COGROUP "
                + Combinations.sides(inputs, keys, side -> dice.maybe(inputs.size() > 1 ? 12 : 0, " INNER"))
                + draft.parallel());
        List<Column> bags = inputs.stream().map(Relation::bag).toList();
        Foreach foreach = new Foreach(dice, inputs.get(0), List.of());

        /* Some bags are flattened, and the filters mostly test the others. */
        List<Integer> sides =
                dice.shuffled(IntStream.range(0, inputs.size()).boxed().toList());
        int flattened = Math.min(sides.size(), dice.pick(List.of(0, 1, 1, 1, 1, 2)));
        List<Integer> others = flattened == sides.size() ? sides : sides.subList(flattened, sides.size());
        IntSupplier tested = () -> dice.pick(dice.percent(80) ? others : sides);
        for (int step = dice.between(0, 3); step > 0; step--) {
            if (dice.percent(65)) {
                groups = draft.assign("FILTER " + groups + " BY " + test(bags.get(tested.getAsInt()), foreach)
                        + dice.maybe(25, dice.pick(" AND ", " AND ", " OR ") + test(dice.pick(bags), foreach)));
            } else {
                groups = withFilteredBag(groups, bags);
            }
        }

        List<String> items = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        if (flattened == 0 || dice.percent(40)) {
            IntStream.range(0, roles.size())
                    .mapToObj(part -> Combinations.common(
                                    keys.stream().map(key -> key.get(part)).toList())
                            .as(dice.name(roles.get(part))))
                    .forEach(columns::add);
            items.add("FLATTEN(group) AS (" + Column.list(columns) + ")");
        }
        for (int side : sides.subList(0, flattened)) {
            items.add(flatten(inputs.get(side), columns));
        }
        for (Column value : dice.repeat(0, 2, () -> aggregate(bags.get(tested.getAsInt()), foreach))) {
            columns.add(value.as(dice.name("f")));
            items.add(value.text() + " AS " + columns.get(columns.size() - 1).text());
        }
        List<Relation> paired =
                sides.subList(0, flattened).stream().map(inputs::get).toList();
        return draft.finish(
                "FOREACH " + groups + " GENERATE " + String.join(", ", items),
                Column.repeated(columns),
                true,
                Relation.joinedWeight(paired, keyCount));
    }

    private String test(Column bag, Foreach foreach) {
        String count = dice.pick("COUNT(", "COUNT_STAR(", "SIZE(") + bag.text() + ")";
        return switch (dice.below(8)) {
            case 0, 1 -> dice.maybe(60, "NOT ") + "IsEmpty(" + bag.text() + ")";
            case 2, 3, 4 -> count + dice.pick(" > 0", " > 0", " == 0", " != 0", " >= 2", " < 2");
            case 5 ->
                dice.percent(50) ? "group IS NOT NULL" : distinctCount(bag).text() + dice.pick(" > 1", " == 1");
            default -> new Terms(dice, List.of(foreach.aggregate(bag))).condition(0);
        };
    }

    private Column aggregate(Column bag, Foreach foreach) {
        return dice.percent(15) ? distinctCount(bag) : foreach.aggregate(bag);
    }

    private Column distinctCount(Column bag) {
        List<Column> keys = Column.where(bag.fields(), Column::isKey);
        return Column.of(
                "COUNT(org.apache.pig.builtin.Distinct(" + bag.text() + "."
                        + (keys.isEmpty() ? "$0" : dice.pick(keys).text()) + "))",
                Kind.LONG,
                Trait.EXACT);
    }

    /** A FOREACH that drops rows from one of the bags, and keeps their names. */
    private String withFilteredBag(String groups, List<Column> bags) {
        Column chosen = dice.pick(bags);
        return draft.assign("FOREACH " + groups + " { kept = FILTER " + chosen.text() + " BY "
                + new Terms(dice, chosen.fields()).condition(0) + "; GENERATE group, "
                + bags.stream()
                        .map(bag -> (bag == chosen ? "kept AS " : "") + bag.text())
                        .collect(Collectors.joining(", "))
                + "; }");
    }

    /** Returns the item that flattens an input's bag or some of its fields, and adds their columns. */
    private String flatten(Relation input, List<Column> columns) {
        boolean whole = input.named() && dice.percent(70);
        List<Column> fields = input.bag().fields();
        List<Integer> all = IntStream.range(0, fields.size()).boxed().toList();
        List<Integer> picked = whole ? all : dice.some(all, 5);
        List<Column> named = picked.stream()
                .map(field -> Relation.renamed(dice, input.columns().get(field)))
                .toList();
        columns.addAll(named);
        return "FLATTEN(" + input.alias()
                + (whole
                        ? ""
                        : ".(" + Column.list(picked.stream().map(fields::get).toList()) + ")")
                + ") AS (" + Column.list(named) + ")";
    }
}
