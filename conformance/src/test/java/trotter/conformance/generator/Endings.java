package trotter.conformance.generator;

import java.util.List;
import java.util.function.Supplier;
import trotter.conformance.generator.Column.Trait;
import trotter.language.type.Kind;

/** Makes up results that are stored but not read again, because the generator does not follow their names or types. */
final class Endings {
    private final Draft draft;
    private final Dice dice;
    private final Relation input;
    private final List<Column> references;
    private final Terms terms;

    Endings(Draft draft, Relation input) {
        this.draft = draft;
        this.input = input;
        dice = draft.dice;
        references = input.references(dice);
        terms = new Terms(dice, references);
    }

    void write() {
        String operation = switch (dice.below(9)) {
            case 0, 1 -> generate(terms.any().text());
            case 2 -> generate(choiceOfNested());
            case 3 -> generate(convertedNested());
            case 4 -> generate(bagFunction());
            case 5 -> sameRowsForEveryReader();
            case 6 -> mixedUnion();
            case 7 -> cubeOfAnyKeys();
            default -> limitByScalar();
        };
        Relation result = draft.finish(operation, List.of(), true, 1);
        draft.relations.remove(result);
        draft.outputs.add(result.alias());
    }

    /** The item keeps whatever name Pig gives it. */
    private String generate(String item) {
        return "FOREACH " + input.alias() + " GENERATE " + item + ", "
                + terms.simple(0).text() + " AS " + dice.name("f");
    }

    private Column nested() {
        List<Column> nested = Column.where(references, column -> column.isNested() && !column.has(Trait.UNTYPED));
        return nested.isEmpty() ? terms.nested() : dice.pick(nested);
    }

    private String choiceOfNested() {
        Column value = nested();
        String choice = "(" + terms.condition(0) + " ? " + value.text() + " : " + dice.pick("null", value.text()) + ")";
        return value.is(Kind.MAP) || dice.percent(50) ? choice : "FLATTEN(" + choice + ")";
    }

    private String convertedNested() {
        Column value = nested();
        List<Column> fields = value.fields().stream()
                .map(field -> field.isNested() || field.has(Trait.UNTYPED) || dice.percent(30)
                        ? field
                        : Column.of(
                                "",
                                field.is(Kind.INT)
                                        ? dice.pick(List.of(Kind.LONG, Kind.DOUBLE))
                                        : field.is(Kind.DOUBLE) ? Kind.INT : field.kind()))
                .toList();
        return Column.of(value.text(), value.kind(), fields).cast().text();
    }

    private String bagFunction() {
        Kind kind = dice.pick(List.of(Kind.INT, Kind.CHARARRAY, Kind.DOUBLE));
        Supplier<String> values = () -> String.join(", ", dice.repeat(2, 4, () -> terms.of(kind, 0)));
        String text = terms.of(Kind.CHARARRAY, 0);
        return switch (dice.below(7)) {
            case 0 -> dice.pick("DIFF", "SUBTRACT") + "(TOBAG(" + values.get() + "), TOBAG(" + values.get() + "))";
            case 1 -> "TOP(2, 0, TOBAG(" + values.get() + "))";
            case 2 -> dice.pick("MIN", "MAX", "COUNT") + "(TOBAG(" + values.get() + "))";
            case 3 -> "FLATTEN(STRSPLIT(" + text + ", '[ab ]'" + dice.pick("", ", 2", ", -1") + "))";
            case 4 -> "REGEX_EXTRACT_ALL(" + text + ", '(.)(b)?(.*)')";
            case 5 -> "(TOTUPLE(" + terms.of(kind, 0) + ", 1) == TOTUPLE(" + terms.of(kind, 0) + ", 1) ? 1 : 0)";
            default -> "FLATTEN(" + terms.nested().text() + ")";
        };
    }

    /** Which rows a LIMIT or SAMPLE keeps is open, but all who read it see the same ones. */
    private String sameRowsForEveryReader() {
        String values = draft.assign("FOREACH " + input.alias() + " GENERATE " + terms.of(Kind.INT, 0) + " AS k, "
                + dice.pick("(int)(RANDOM() * 1000)", terms.of(Kind.INT, 0)) + " AS v");
        String chosen = draft.assign(dice.pick(
                "LIMIT " + values + " 5", "SAMPLE " + values + " 0.5", "FILTER " + values + " BY v % 2 == 0"));
        String negated = draft.assign("FOREACH " + chosen + " GENERATE k, -1L * v AS v");
        String other = draft.assign(dice.pick(
                "ORDER " + chosen + " BY v",
                "FOREACH (GROUP " + chosen + " BY k) GENERATE group AS k, SUM(" + chosen + ".v) AS v",
                "FOREACH (GROUP " + chosen + " BY v) GENERATE FLATTEN(" + chosen + ") AS (k, v)"));
        String both = draft.assign("UNION " + negated + ", " + other);
        return "FILTER "
                + draft.assign("FOREACH (GROUP " + both + " BY k) GENERATE group, SUM(" + both + ".v) AS total")
                + " BY total != 0";
    }

    private String mixedUnion() {
        Relation other = draft.load();
        Kind kind = dice.pick(List.of(Kind.INT, Kind.CHARARRAY));
        String left = draft.assign("FOREACH " + input.alias() + " GENERATE "
                + terms.key(kind).text() + " AS k, " + terms.simple(0).text() + " AS mine");
        boolean byName = dice.percent(60);
        String right = draft.assign("FOREACH " + other.alias() + " GENERATE "
                + draft.terms(other).key(kind).text() + " AS k"
                + (byName ? ", " + draft.terms(other).any().text() + " AS theirs" : ""));
        String both = draft.assign("UNION " + (byName ? "ONSCHEMA " : "") + left + ", " + right);
        return "FILTER " + both + " BY $0 IS NOT NULL";
    }

    private String cubeOfAnyKeys() {
        String rows = draft.assign("FOREACH " + input.alias() + " GENERATE " + terms.of(Kind.INT, 0) + " AS v, "
                + terms.key(Kind.CHARARRAY).text() + " AS a, "
                + terms.key(Kind.INT).text() + " AS b, " + terms.of(Kind.CHARARRAY, 0) + " AS t");
        return "FOREACH (CUBE " + rows + " BY " + dice.pick("CUBE(a, b)", "ROLLUP(b, a)", "CUBE(a), ROLLUP(b)")
                + ") GENERATE " + dice.pick("FLATTEN(group)", "group") + ", SUM(cube.v), COUNT_STAR(cube)"
                + dice.pick("", ", AVG(cube.v), MIN(cube.v)", ", MAX(cube.t), COUNT(cube.t)", ", COUNT(cube)");
    }

    private String limitByScalar() {
        String values = draft.assign("FOREACH " + input.alias() + " GENERATE "
                + terms.key(Kind.CHARARRAY).text() + " AS k");
        String size = draft.assign("FOREACH (GROUP " + values + " ALL) GENERATE COUNT_STAR(" + values + ") AS n");
        return "LIMIT " + draft.assign("ORDER " + values + " BY k" + dice.maybe(50, " DESC")) + " (" + size
                + ".n IS NULL ? 1L : " + size + ".n / 3 + 1)";
    }
}
