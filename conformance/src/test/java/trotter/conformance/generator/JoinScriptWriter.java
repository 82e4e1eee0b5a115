package trotter.conformance.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import trotter.language.type.Kind;

/** Chooses the statements of a script like a warehouse query: a chain of joins and COGROUPs, with filters between. */
final class JoinScriptWriter {
    /** Past this weight, a relation is joined only to those whose keys do not repeat. */
    private static final long HEAVY = 300;

    private static final long HEAVIEST = 3000;

    private final Dice dice;
    private final Draft draft;
    private final KeyedTables tables;
    private final BagIdioms idioms;

    /** Whether tables pass a filter that no sample can measure, so that the planner can only guess their sizes. */
    private final boolean guessed;

    JoinScriptWriter(Dice dice, boolean guessed) {
        this.dice = dice;
        this.guessed = guessed;
        draft = new Draft(dice);
        tables = new KeyedTables(draft);
        idioms = new BagIdioms(draft, tables.keys);
    }

    RandomScript write() {
        Relation last = table(false);
        if (dice.percent(20)) {
            List<String> roles = roles(List.of(last));
            last = idioms.group(last, roles);
            List<Relation> pair = List.of(last, table(true));
            last = roles.stream().anyMatch(role -> pair.get(0).playing(role).isEmpty()) ? last : join(pair, roles);
        }
        for (int step = dice.between(1, 4); step > 0 && last.weight() < HEAVIEST; step--) {
            last = combine(last);
            while (dice.percent(45)) {
                last = dice.percent(65) ? filter(last) : project(last);
            }
        }
        draft.outputs.add((dice.percent(35) ? summary(last, false) : last).alias());
        if (dice.percent(12)) {
            draft.outputs.add(dice.pick(draft.relations).alias());
        }
        return new RandomScript(draft.files, draft.steps, List.of()).storing(List.copyOf(draft.outputs));
    }

    /** A longer chain of only inner joins, which the optimiser may put in any order. */
    RandomScript writeInner() {
        Relation last = table(false);
        for (int step = 0, steps = dice.between(2, 5); step < steps && last.weight() < HEAVIEST; step++) {
            List<Relation> inputs = new ArrayList<>(List.of(last));
            for (int more = dice.percent(20) ? 2 : 1; more > 0; more--) {
                Relation again = dice.pick(draft.relations);
                inputs.add(
                        dice.percent(20) && draft.isTable(again) && last.weight() < HEAVY
                                ? project(again)
                                : table(last.weight() > HEAVY || dice.percent(75)));
            }
            List<String> roles = roles(inputs);
            if (roles.isEmpty()) {
                break;
            }
            List<List<Column>> keys = new ArrayList<>(
                    inputs.stream().map(input -> input.keys(dice, roles)).toList());
            if (step > 0 && roles.equals(List.of("dense")) && dice.percent(30)) {
                keys.set(0, List.of(computedKey(last, keys.get(0).get(0))));
            }
            last = sideBySide(
                    "JOIN " + Combinations.sides(inputs, keys, side -> "") + dice.maybe(15, " USING 'replicated'"),
                    inputs);
            while (dice.percent(35)) {
                last = dice.percent(65) ? filter(last) : project(last);
            }
        }
        draft.outputs.add((dice.percent(50) ? summary(last, false) : last).alias());
        return new RandomScript(draft.files, draft.steps, List.of()).storing(List.copyOf(draft.outputs));
    }

    /** A key that may read two inputs of an earlier join, or that fails on the rows which that join drops. */
    private Column computedKey(Relation joined, Column key) {
        List<Column> divisors = joined.playing(KeyedTables.DIVISOR);
        return key.as(
                divisors.isEmpty() || !joined.named() || dice.percent(50)
                        ? "(" + dice.pick(joined.references(dice)).text() + " IS NOT NULL ? " + key.text() + " : null)"
                        : "7 % " + dice.pick(divisors).text());
    }

    private Relation combine(Relation input) {
        int choice = dice.below(20);
        if (choice < 2) {
            return idioms.group(input, roles(List.of(input)));
        }
        List<Relation> inputs = new ArrayList<>(List.of(input));
        boolean cogroup = choice < 9;
        for (int more = choice < 17 && dice.percent(15) ? 2 : 1; more > 0; more--) {
            inputs.add(cogroup && dice.percent(10) ? tables.load(true, false) : partner(inputs));
        }
        List<Relation> sides = dice.shuffled(inputs);
        List<String> roles = roles(sides);
        return roles.isEmpty()
                ? input
                : cogroup
                        ? idioms.cogroup(sides, roles)
                        : choice == 19 && input.weight() < HEAVY ? cross(sides, roles) : join(sides, roles);
    }

    private Relation table(boolean unique) {
        Relation table = tables.load(unique, true);
        if (guessed && dice.percent(70)) {
            return filter(table, "(RANDOM() < 0 OR " + condition(table) + ")");
        }
        return dice.percent(40) ? filter(table) : table;
    }

    private Relation partner(List<Relation> others) {
        boolean heavy = others.size() > 1 || others.get(0).weight() > HEAVY;
        Relation earlier = dice.pick(draft.relations);
        if (dice.percent(15) && earlier.named() && !roles(List.of(earlier)).isEmpty()) {
            return heavy || earlier.weight() > HEAVY || dice.percent(50) ? summary(earlier, true) : project(earlier);
        }
        return switch (dice.below(8)) {
            case 0 -> summary(table(false), true);
            case 1 -> {
                List<Relation> pair = List.of(table(true), table(true));
                yield join(pair, roles(pair));
            }
            default -> table(heavy || dice.percent(55));
        };
    }

    /** One or two kinds of key that all the relations have. None if they share none. */
    private List<String> roles(List<Relation> inputs) {
        List<String> shared = KeyedTables.KEYS.stream()
                .filter(role ->
                        inputs.stream().noneMatch(input -> input.playing(role).isEmpty()))
                .toList();
        return dice.some(shared, dice.percent(70) ? 1 : 2).stream().distinct().toList();
    }

    private Relation join(List<Relation> inputs, List<String> roles) {
        String outer = inputs.size() > 2 ? "" : dice.pick("", "", "", "", " LEFT", " LEFT", " RIGHT", " FULL");
        List<List<Column>> keys =
                inputs.stream().map(input -> input.keys(dice, roles)).toList();
        String hint = outer.isEmpty() || outer.equals(" LEFT") ? dice.maybe(15, " USING 'replicated'") : "";
        Relation joined = sideBySide(
                "JOIN " + Combinations.sides(inputs, keys, side -> side == 0 ? outer : "")
                        + (hint.isEmpty() && inputs.size() == 2 ? dice.maybe(8, " USING 'skewed'") : hint)
                        + draft.parallel(),
                inputs);
        if (!outer.isEmpty() && dice.percent(50)) {
            int padded = outer.equals(" RIGHT") ? 0 : 1;
            Column key = dice.percent(80)
                    ? keys.get(padded).get(0)
                    : dice.pick(inputs.get(padded).columns());
            return filter(
                    joined, qualified(inputs.get(padded), key) + dice.pick(" IS NULL", " IS NULL", " IS NOT NULL"));
        }
        /* It fails if it runs before the join has dropped the rows without keys. */
        List<Column> divisors = inputs.get(0).playing(KeyedTables.DIVISOR);
        return outer.isEmpty() && divisors.size() == 1 && draft.isTable(inputs.get(0)) && dice.percent(35)
                ? filter(joined, "7 % " + qualified(inputs.get(0), divisors.get(0)) + " > 0")
                : joined;
    }

    private Relation cross(List<Relation> inputs, List<String> roles) {
        Relation left = inputs.get(0);
        Relation right = inputs.get(1);
        if (left.weight() * right.weight() > 2 * HEAVIEST) {
            return join(inputs, roles);
        }
        Relation pairs = sideBySide("CROSS " + left.alias() + ", " + right.alias(), inputs);
        List<String> terms = new ArrayList<>(dice.repeat(0, 1, () -> condition(pairs)));
        for (String role : roles) {
            terms.add(qualified(right, dice.pick(right.playing(role))) + " == "
                    + qualified(left, dice.pick(left.playing(role))));
        }
        return filter(pairs, String.join(" AND ", dice.shuffled(terms)));
    }

    private static String qualified(Relation input, Column column) {
        return input.alias() + "::" + column.text();
    }

    private Relation sideBySide(String operation, List<Relation> inputs) {
        List<Column> columns = new ArrayList<>();
        inputs.forEach(input -> input.columns().forEach(column -> columns.add(column.as(qualified(input, column)))));
        return draft.finish(operation, Column.repeated(columns), true, Relation.joinedWeight(inputs, tables.keys));
    }

    private Relation filter(Relation input) {
        return filter(input, condition(input));
    }

    private Relation filter(Relation input, String condition) {
        String more = dice.percent(25) ? " AND " + condition(input) : "";
        return draft.finish(input.as(draft.assign("FILTER " + input.alias() + " BY " + condition + more)), false);
    }

    private String condition(Relation input) {
        return switch (dice.below(12)) {
            case 0, 1 -> draft.terms(input).condition(dice.between(0, 2));
            case 2, 3, 4 -> {
                List<String> common = dice.repeat(0, 2, () -> term(input));
                yield dice
                        .repeat(2, 3, () -> {
                            List<String> terms = new ArrayList<>(common);
                            terms.addAll(dice.repeat(1, 2, () -> term(input)));
                            return String.join(" AND ", dice.shuffled(terms));
                        })
                        .stream()
                        .collect(Collectors.joining(") OR (", "((", "))"));
            }
            case 5 -> aboveScalar(input);
            default -> term(input);
        };
    }

    /** A test of one field, which a fair share of the rows pass. */
    private String term(Relation input) {
        Column column = dice.pick(input.columns());
        String name = column.text();
        if (column.isNested() || dice.percent(10)) {
            return name + " IS NOT NULL";
        } else if (column.kind() == Kind.CHARARRAY) {
            return name
                    + dice.pick(
                            " MATCHES 'a.*'", " MATCHES 'a|b|a0|b 1|ab'", " != 'a'", " < 'b'", " IN ('a', 'a3', 'b')");
        } else if (!column.kind().isNumber()) {
            return draft.terms(input).condition(0);
        }
        String limit = "" + dice.between(1, KeyedTables.role(column).equals("dense") ? tables.keys : 4);
        return switch (dice.below(6)) {
            case 0 -> "(long)" + name + " % 3 != 1";
            case 1 -> name + " + 1 > " + limit;
            case 2 -> "(" + name + " IS NULL OR " + name + " < " + limit + ")";
            default -> name + dice.pick(" < ", " <= ", " >= ", " != ") + limit;
        };
    }

    private String aboveScalar(Relation input) {
        List<Column> keys = input.playing("dense");
        if (keys.isEmpty()) {
            return term(input);
        }
        Relation rows = dice.percent(50) && input.weight() < HEAVY ? input : tables.load(true, true);
        String mean = draft.assign("FOREACH (GROUP " + rows.alias() + " ALL) GENERATE AVG($1."
                + rows.playing("dense").get(0).text() + ") AS mean");
        return dice.pick(keys).text() + " > " + mean + ".mean";
    }

    /** Keeps some fields, under new names that tell their roles, and computes others. */
    private Relation project(Relation input) {
        List<Column> values = new ArrayList<>(Column.where(input.columns(), column -> dice.percent(75)));
        values.add(dice.pick(input.columns()));
        List<Column> columns = new ArrayList<>(
                values.stream().map(value -> Relation.renamed(dice, value)).toList());
        for (Column value : dice.repeat(0, 2, () -> draft.terms(input).simple(1))) {
            values.add(value);
            columns.add(value.as(dice.name("f")));
        }
        return draft.finish(
                "FOREACH " + input.alias() + " GENERATE " + Column.named(values, columns),
                columns,
                true,
                input.weight());
    }

    /** A row for each key, or else for each value of any field. */
    private Relation summary(Relation input, boolean byKey) {
        Column key = byKey
                ? input.keys(dice, roles(List.of(input))).get(0)
                : draft.terms(input).key();
        Column name = byKey ? Relation.renamed(dice, key) : key.as(dice.name("f"));
        if (dice.percent(20)) {
            String keys = draft.assign("FOREACH " + input.alias() + " GENERATE " + key.text() + " AS " + name.text());
            return draft.finish("DISTINCT " + keys, List.of(name), true, tables.keys);
        }
        Foreach foreach = new Foreach(dice, input, List.of());
        List<Column> values = new ArrayList<>(List.of(key.as("group")));
        List<Column> columns = new ArrayList<>(List.of(name));
        for (Column value : dice.repeat(1, 3, () -> foreach.aggregate(input.bag()))) {
            values.add(value);
            columns.add(value.as(dice.name("f")));
        }
        return draft.finish(
                "FOREACH (GROUP " + input.alias() + " BY " + key.text() + ") GENERATE " + Column.named(values, columns),
                columns,
                true,
                tables.keys);
    }
}
