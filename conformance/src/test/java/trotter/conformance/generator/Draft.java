package trotter.conformance.generator;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A script as far as it is written. */
final class Draft {
    final Dice dice;
    final Map<String, List<String>> files = new TreeMap<>();
    final List<RandomScript.Step> steps = new ArrayList<>();
    final List<Relation> relations = new ArrayList<>();
    final Set<String> outputs = new LinkedHashSet<>();
    private final StringBuilder unfinished = new StringBuilder();

    Draft(Dice dice) {
        this.dice = dice;
    }

    /** Writes a statement that is part of the next step, and gives its alias. */
    String assign(String operation) {
        String alias = dice.name("r");
        write(alias + " = " + operation);
        return alias;
    }

    void write(String statement) {
        unfinished.append(statement).append(";\n");
    }

    Relation finish(String operation, List<Column> columns, boolean named, long weight) {
        return finish(new Relation(assign(operation), columns, named, weight), false);
    }

    Relation finish(Foreach foreach) {
        return finish(foreach.result(assign(foreach.text())), false);
    }

    Relation finish(Relation relation, boolean sorted) {
        finish(List.of(relation), sorted);
        return relation;
    }

    void finish(List<Relation> made, boolean sorted) {
        steps.add(new RandomScript.Step(made.stream().map(Relation::alias).toList(), unfinished.toString(), sorted));
        unfinished.setLength(0);
        relations.addAll(made);
    }

    Relation load() {
        return load(dice.percent(85));
    }

    Relation load(boolean named) {
        Tables tables = new Tables(dice);
        List<Column> columns = tables.columns(named ? dice.pick(List.of(0, 0, 0, 30, 100)) : 100);
        String file = dice.name("in");
        boolean tabs = dice.percent(80);
        files.put(file, tables.lines(columns, tabs ? "\t" : "|"));
        String schema = " AS (" + columns.stream().map(Column::declaration).collect(Collectors.joining(", ")) + ")";
        return finish(
                "LOAD '" + file + "'" + (tabs ? "" : " USING PigStorage('|')") + (named ? schema : ""),
                columns,
                named,
                files.get(file).size() + 1);
    }

    /** Finishes a statement that keeps the order of its input's rows. */
    Relation finishAfter(Relation input, Relation result) {
        return finish(
                result,
                steps.stream().anyMatch(step -> step.sorted() && step.aliases().contains(input.alias())));
    }

    /** Whether a relation comes straight from a LOAD. */
    boolean isTable(Relation relation) {
        return steps.stream().anyMatch(step -> step.text().contains(relation.alias() + " = LOAD"));
    }

    Terms terms(Relation relation) {
        return new Terms(dice, relation.references(dice));
    }

    String parallel() {
        return dice.maybe(8, " PARALLEL 2");
    }
}
