package trotter.conformance.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import trotter.conformance.generator.Column.Trait;
import trotter.language.type.Kind;

/** Makes up one FOREACH: its nested block, if any, and what it generates. */
final class Foreach {
    private final Dice dice;
    private final Relation input;
    private final List<Column> references;
    private final List<Column> scalars;
    private final Terms terms;
    private final List<String> block = new ArrayList<>();
    private final List<String> items = new ArrayList<>();
    private final List<Column> columns = new ArrayList<>();
    private long weight;
    private boolean repeatsRows;

    Foreach(Dice dice, Relation input, List<Column> scalars) {
        this.dice = dice;
        this.input = input;
        // A field hides a relation of its name.
        this.scalars =
                Column.where(scalars, scalar -> input.columns().stream().noneMatch(column -> hides(column, scalar)));
        references = input.references(dice);
        terms = termsOver(references);
        weight = input.weight();
    }

    String text() {
        String generate = "GENERATE " + String.join(", ", items);
        return "FOREACH " + input.alias()
                + (block.isEmpty()
                        ? " " + generate
                        : " {\n  " + String.join(";\n  ", block) + ";\n  " + generate + ";\n}");
    }

    Relation result(String alias) {
        return new Relation(alias, repeatsRows ? Column.repeated(columns) : List.copyOf(columns), true, weight);
    }

    /** Only picks fields, which lets filters and other projections through. */
    Foreach moves() {
        if (input.named() && dice.percent(30)) {
            int from = dice.below(references.size());
            int to = dice.between(from, references.size() - 1);
            boolean open = to == references.size() - 1 && dice.percent(60);
            items.add(
                    open && from == 0
                            ? "*"
                            : (from == 0 ? "" : references.get(from).text()) + " .. "
                                    + (open ? "" : references.get(to).text()));
            columns.addAll(input.columns().subList(from, to + 1));
        } else {
            keep(dice.some(references, 5));
        }
        return this;
    }

    Foreach expressions() {
        if (dice.percent(75)) {
            moves();
        }
        if (dice.percent(12)) {
            Column value = terms.simple(1);
            Column alias = value.as(nested(value.text()));
            add(alias);
            add(new Terms(dice, List.of(alias)).simple(1));
        }
        dice.repeat(1, 4, terms::any).forEach(this::add);
        return this;
    }

    Foreach flattens() {
        keep(dice.some(Column.where(references, column -> !column.is(Kind.BAG)), 3));
        List<Column> nested = Column.where(references, column -> column.isNested() && !column.has(Trait.UNTYPED));
        for (Column column : nested.isEmpty() || dice.percent(20)
                ? List.of(terms.nested())
                : dice.some(nested, weight < 100 ? 2 : 1)) {
            flatten(
                    column.is(Kind.BAG) && dice.percent(30)
                            ? projected(column, dice.some(column.fields(), 2))
                            : column);
        }
        if (dice.percent(30)) {
            add(terms.any());
        }
        return this;
    }

    Foreach aggregates() {
        keepKeys();
        for (Column bag : dice.repeat(1, 4, () -> dice.pick(bags()))) {
            add(aggregate(bag));
        }
        return this;
    }

    Foreach nests() {
        keepKeys();
        List<Column> bags = new ArrayList<>(bags());
        for (int chain = dice.between(1, 2); chain > 0; chain--) {
            Column bag = dice.pick(bags);
            for (int step = dice.between(1, 3); step > 0; step--) {
                bag = nestedOperator(bag);
                bags.add(bag);
            }
            switch (dice.below(9)) {
                case 0 -> add(bag);
                case 3 -> add(joined(bag));
                case 4 ->
                    add(Column.of(
                            "COUNT_STAR(" + nested("LIMIT " + bag.text() + " " + dice.between(1, 5)) + ")", Kind.LONG));
                case 1, 2 -> {
                    if (repeatsRows && weight > 200) {
                        add(bag);
                    } else {
                        flatten(bag);
                    }
                }
                default -> {
                    add(aggregate(bag));
                    add(aggregate(dice.pick(bags)));
                }
            }
        }
        return this;
    }

    private Column nestedOperator(Column bag) {
        List<Column> keys = Column.where(bag.fields(), Column::isKey);
        Terms inner = termsOver(bag.fields());
        Column made = bag.with(Trait.NEVER_NULL);
        switch (dice.below(keys.isEmpty() ? 3 : 9)) {
            case 0, 1 -> {
                return made.as(nested("FILTER " + bag.text() + " BY " + inner.condition(1)));
            }
            case 2 -> {
                List<Column> values = dice.some(bag.fields(), 2);
                values.addAll(dice.repeat(0, 2, () -> inner.simple(1)));
                List<Column> fields =
                        values.stream().map(value -> value.as(dice.name("f"))).toList();
                String generated = Column.named(values, fields);
                return Column.of(
                        nested("FOREACH " + bag.text() + " GENERATE " + generated), Kind.BAG, fields, Trait.NEVER_NULL);
            }
            case 3, 4 -> {
                Column picked = projected(bag, dice.some(keys, 2));
                return picked.with(Trait.NEVER_NULL)
                        .as(nested("DISTINCT " + (dice.percent(50) ? picked.text() : nested(picked.text()))));
            }
            case 5 -> {
                return made.as(nested("ORDER " + bag.text() + " BY " + sortKeys(dice, dice.some(keys, 2))));
            }
            case 6 -> {
                Column other = dice.pick(bags());
                if (weight > 60 || other.text().equals(bag.text())) {
                    return nestedOperator(bag);
                }
                weight *= 8;
                List<Column> fields = Column.repeated(List.of(dice.pick(keys), dice.pick(other.fields())));
                String left = nested(projected(bag, fields.subList(0, 1)).text());
                String right = nested(projected(other, fields.subList(1, 2)).text());
                return Terms.positional(Column.of(nested("CROSS " + left + ", " + right), Kind.BAG, fields));
            }
            default -> {
                return top(made, keys);
            }
        }
    }

    /** Shows the order of a sorted bag, which comparing the bag itself would not. */
    private Column joined(Column bag) {
        List<Column> keys = Column.where(bag.fields(), field -> field.isKey() && !field.has(Trait.UNTYPED));
        if (keys.isEmpty()) {
            return aggregate(bag);
        }
        Column picked = projected(bag, dice.some(keys, 2));
        String sorted = nested("ORDER " + nested(picked.text()) + " BY " + sortKeys(dice, picked.fields()));
        return Column.of("REPLACE(BagToString(" + sorted + ", '_'), '^_+', '')", Kind.CHARARRAY);
    }

    /** Rows that tie would be kept by chance, so the order is made total. */
    private Column top(Column bag, List<Column> keys) {
        List<Column> order = dice.some(keys, 2);
        List<Column> unique = Column.where(keys, key -> key.has(Trait.UNIQUE));
        Column rows = bag;
        if (unique.isEmpty()) {
            Column picked = projected(bag, order);
            rows = picked.as(nested(picked.text()));
            order = rows.fields();
        } else if (!order.contains(unique.get(0))) {
            order.add(unique.get(0));
        }
        String sorted = nested("ORDER " + rows.text() + " BY " + sortKeys(dice, order));
        return rows.as(nested("LIMIT " + sorted + " " + dice.between(1, 4)));
    }

    static String sortKeys(Dice dice, List<Column> keys) {
        return keys.stream()
                .map(key -> key.text() + dice.pick("", "", " ASC", " DESC", " DESC"))
                .collect(Collectors.joining(", "));
    }

    Column aggregate(Column bag) {
        Column field = dice.pick(bag.fields());
        String argument = "(" + bag.text() + "." + field.text() + ")";
        boolean untyped = field.has(Trait.UNTYPED);
        boolean whole = field.is(Kind.INT) || field.is(Kind.LONG);
        boolean big = field.is(Kind.BIGINTEGER) || field.is(Kind.BIGDECIMAL);
        boolean number =
                field.kind().isNumber() && (!untyped || field.kind() == Kind.INT || field.kind() == Kind.DOUBLE);
        int choice = dice.below(10);
        if (choice < 3 && number && (whole || big || field.has(Trait.EXACT))) {
            return new Column(
                    "SUM" + argument,
                    whole ? Kind.LONG : big ? field.kind() : Kind.DOUBLE,
                    List.of(),
                    field.has(Trait.EXACT) ? Set.of(Trait.EXACT) : Set.of());
        } else if (choice < 4 && number && (field.is(Kind.INT) || field.has(Trait.EXACT))) {
            return Column.of("AVG" + argument, big ? Kind.BIGDECIMAL : Kind.DOUBLE);
        } else if (choice < 7 && field.isKey() && (number || field.is(Kind.CHARARRAY) || field.is(Kind.DATETIME))) {
            return Column.of(dice.pick("MIN", "MAX") + argument, untyped ? Kind.DOUBLE : field.kind());
        } else if (choice == 7 && bag.has(Trait.NEVER_NULL)) {
            return Column.of("(IsEmpty(" + bag.text() + ") ? -1L : COUNT" + argument + " * 2)", Kind.LONG);
        }
        // COUNT looks at the first field, which is the same in any order of the rows.
        String function = bag.has(Trait.NEVER_NULL) ? dice.pick("COUNT", "COUNT", "COUNT_STAR", "SIZE") : "COUNT";
        return Column.of(function + (dice.percent(35) ? argument : "(" + bag.text() + ")"), Kind.LONG, Trait.EXACT);
    }

    private List<Column> bags() {
        return Column.where(references, column -> column.is(Kind.BAG));
    }

    private void keepKeys() {
        Column first = references.get(0);
        if (first.is(Kind.TUPLE) && dice.percent(70)) {
            flatten(first);
        } else if (!first.is(Kind.BAG) && dice.percent(90)) {
            add(first);
        }
    }

    private static Column projected(Column bag, List<Column> fields) {
        List<Column> kept = new ArrayList<>();
        fields.forEach(field -> kept.add(field.text().startsWith("$") ? field.as("$" + kept.size()) : field));
        return new Column(
                bag.text() + "." + (fields.size() == 1 ? fields.get(0).text() : "(" + Column.list(fields) + ")"),
                Kind.BAG,
                kept,
                bag.traits());
    }

    private void keep(List<Column> picked) {
        for (Column reference : picked) {
            if (input.named() && dice.percent(70)) {
                items.add(reference.text());
                columns.add(input.columns().get(references.indexOf(reference)));
            } else {
                add(reference);
            }
        }
    }

    private void add(Column value) {
        Column named = value.as(dice.name("f"));
        boolean widens = value.is(Kind.INT) && dice.percent(6);
        items.add(value.text() + " AS " + named.text() + (widens ? ":long" : ""));
        columns.add(widens ? Column.of(named.text(), Kind.LONG) : named);
    }

    private void flatten(Column value) {
        boolean byPosition =
                value.fields().stream().anyMatch(field -> field.text().startsWith("$"));
        if (value.is(Kind.MAP)
                || (byPosition
                        && !value.text().contains(".")
                        && value.fields().stream().allMatch(field -> field.has(Trait.UNTYPED))
                        && value.is(Kind.BAG))) {
            flattenUnnamed(value);
            return;
        }
        List<Column> fields = Column.repeated(value.fields());
        if (!byPosition
                && value.text().matches("[a-z]\\d+")
                && references.contains(value)
                && dice.percent(50)
                && columns.stream().noneMatch(column -> column.text().contains("::"))
                && input.columns().get(references.indexOf(value)).text().equals(value.text())) {
            items.add("FLATTEN(" + value.text() + ")");
            fields.forEach(field -> columns.add(field.as(value.text() + "::" + field.text())));
        } else {
            List<Column> named =
                    fields.stream().map(field -> field.as(dice.name("f"))).toList();
            items.add("FLATTEN(" + value.text() + ") AS (" + Column.list(named) + ")");
            columns.addAll(named);
        }
        if (value.is(Kind.BAG)) {
            weight *= repeatsRows ? Math.max(2, weight / 4) : 2;
            repeatsRows = true;
        }
    }

    /** Rows without a schema vary in width, so only one of their fields is flattened. */
    private void flattenUnnamed(Column value) {
        List<Column> fields = new ArrayList<>();
        if (value.is(Kind.MAP)) {
            fields.add(Column.of(dice.name("f"), Kind.CHARARRAY));
        }
        fields.add(value.fields().get(0).as(dice.name("f")));
        items.add("FLATTEN(" + value.text() + (value.is(Kind.BAG) ? ".$0" : "") + ") AS (" + Column.list(fields) + ")");
        columns.addAll(fields);
        weight *= repeatsRows ? Math.max(2, weight / 4) : 2;
        repeatsRows = true;
    }

    private static boolean hides(Column column, Column scalar) {
        return ("::" + column.text())
                        .endsWith(
                                "::" + scalar.text().substring(0, scalar.text().indexOf('.')))
                || column.fields().stream().anyMatch(field -> hides(field, scalar));
    }

    private String nested(String definition) {
        String alias = dice.name("n");
        block.add(alias + " = " + definition);
        return alias;
    }

    private Terms termsOver(List<Column> fields) {
        List<Column> visible = new ArrayList<>(fields);
        visible.addAll(scalars);
        return new Terms(dice, visible);
    }
}
