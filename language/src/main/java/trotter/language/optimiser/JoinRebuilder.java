package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import trotter.language.expression.And;
import trotter.language.expression.Column;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.optimiser.JoinSearch.Tree;
import trotter.language.plan.Distribution;
import trotter.language.plan.Filter;
import trotter.language.plan.Join;
import trotter.language.plan.Label;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.RequiredColumns;
import trotter.language.type.Field;
import trotter.language.type.Schema;

/**
 * Makes the plan for a region's new order. Each side of a join has only the columns that are read later, since a pruned
 * column would keep its position in every row above it.
 *
 * @param wanted the columns of the wide row that later steps read
 * @param distribution for every join below the last
 */
record JoinRebuilder(JoinRegion region, BitSet wanted, Distribution distribution) {
    /** A relation, and where each of its columns stands in the wide row. */
    private record Built(Plan plan, List<Integer> columns) {}

    /** A node with the same schema as the region's root, and the same values where they are required. */
    Plan rebuild(Tree tree, Plan root, RequiredColumns required, Distribution last) {
        Built built = build(tree, last);
        UnaryOperator<Expression> restated = JoinRegion.restated(built.columns());
        List<Expression> fields = new ArrayList<>();
        for (Expression field : region.result) {
            fields.add(required.includes(fields.size()) ? restated.apply(field) : new Constant(null, field.type()));
        }
        return new Project(built.plan(), fields, root.schema(), root.label());
    }

    private Built build(Tree tree, Distribution parallel) {
        Tree probe = tree.probe();
        Tree build = tree.build();
        if (probe == null || build == null) {
            JoinRegion.Leaf leaf = region.leaf(tree.leaves());
            return filtered(new Built(leaf.plan(), leaf.positions()), tree.leaves(), 0, 0);
        }
        List<JoinRegion.Equality> equalities =
                region.equalities(Objects.requireNonNull(region.keysBetween(probe.leaves(), build.leaves())));
        List<Join.Side> sides = new ArrayList<>();
        List<Integer> columns = new ArrayList<>();
        for (Tree side : List.of(probe, build)) {
            Built input = narrowed(build(side, distribution), side.leaves());
            UnaryOperator<Expression> restated = JoinRegion.restated(input.columns());
            List<Expression> keys = equalities.stream()
                    .map(equality ->
                            restated.apply(equality.keyOn(side.leaves()).value()))
                    .toList();
            sides.add(new Join.Side(input.plan(), keys, false));
            columns.addAll(input.columns());
        }
        Label label = equalities.get(0).label();
        Built joined = new Built(new Join(sides, Join.Hint.NONE, schema(columns), parallel, label), columns);
        return filtered(joined, tree.leaves(), probe.leaves(), build.leaves());
    }

    private Built filtered(Built input, int leaves, int first, int second) {
        List<JoinRegion.Condition> conditions = region.conditionsAt(leaves, first, second);
        if (conditions.isEmpty()) {
            return input;
        }
        Expression test = JoinRegion.restated(input.columns())
                .apply(And.of(
                        conditions.stream().map(JoinRegion.Condition::test).toList()));
        return new Built(new Filter(input.plan(), test, conditions.get(0).label()), input.columns());
    }

    private Built narrowed(Built input, int leaves) {
        List<Integer> live = region.liveColumns(leaves, wanted).stream().boxed().toList();
        if (live.size() == input.columns().size()) {
            return input;
        }
        List<Expression> fields = new ArrayList<>();
        List<Field> names = new ArrayList<>();
        for (int column : live) {
            int position = input.columns().indexOf(column);
            names.add(input.plan().schema().fields().get(position));
            fields.add(new Column(position, input.plan().schema().typeAt(position)));
        }
        return new Built(
                new Project(input.plan(), fields, Schema.of(names), input.plan().label()), live);
    }

    private Schema schema(List<Integer> columns) {
        return Schema.of(columns.stream().map(region.fields::get).toList());
    }
}
