package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import trotter.language.expression.And;
import trotter.language.expression.Call;
import trotter.language.expression.Column;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.Matches;
import trotter.language.optimiser.JoinRegion.Condition;
import trotter.language.optimiser.JoinRegion.Equality;
import trotter.language.optimiser.JoinRegion.KeyPart;
import trotter.language.optimiser.JoinRegion.Leaf;
import trotter.language.plan.Filter;
import trotter.language.plan.Join;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.type.Field;

/** Finds how far a region of inner joins reaches down from a node, and takes it apart. */
final class JoinFlattener {
    /** The search for an order takes three times as long for each further leaf. */
    private static final int MOST_LEAVES = 10;

    /** How many steps may lie between two joins, which keeps the cost of a long script linear. */
    private static final int REACH = 8;

    private final JoinRegion region = new JoinRegion();
    private final Predicate<Plan> shared;

    /** The leaves that are found, and one for each side that is still to be taken apart. */
    private int promised = 1;

    /** Whether fields that are computed from one another have grown too large to be written out. */
    private boolean grown;

    private JoinFlattener(Predicate<Plan> shared) {
        this.shared = shared;
    }

    /**
     * Returns null if the region's expressions would be too large.
     *
     * @param root one for which {@link #topJoin} gives a join
     */
    static @Nullable JoinRegion flatten(Plan root, Predicate<Plan> shared) {
        JoinFlattener flattener = new JoinFlattener(shared);
        flattener.region.result.addAll(flattener.add(root));
        flattener.region.addImplied();
        return flattener.grown ? null : flattener.region;
    }

    /** The join that a node is or reads through steps that can be moved, if a region can start there. Otherwise null. */
    static @Nullable Join topJoin(Plan root, Predicate<Plan> shared) {
        Plan plan = root;
        for (int step = 0; step < REACH && !(plan instanceof Join); step++) {
            boolean movable = plan instanceof Filter
                    || (plan instanceof Project project
                            && project.schema().size() == project.fields().size()
                            && Inlining.isPossible(project.fields())
                            && project.fields().stream().allMatch(JoinFlattener::isCheap));
            if (!movable
                    || shared.test(plan.inputs().get(0))
                    || !plan.expressions().stream().allMatch(Effects::isHarmless)) {
                return null;
            }
            plan = plan.inputs().get(0);
        }
        return plan instanceof Join join && isMovable(join) ? join : null;
    }

    /** A computed field moves above the last join, where there may be many more rows. */
    private static boolean isCheap(Expression field) {
        return !Expressions.any(
                field,
                node -> node instanceof Call
                        || node instanceof Matches
                        || !node.bodies().isEmpty());
    }

    private static boolean isMovable(Join join) {
        return join.schema().known()
                && join.hint() != Join.Hint.SKEWED
                && join.sides().size() <= MOST_LEAVES
                && join.sides().stream()
                        .allMatch(side -> !side.preserved() && !side.keys().isEmpty())
                && Effects.isPure(join);
    }

    /** Takes a node apart, and returns its columns. */
    private List<Expression> add(Plan plan) {
        if (plan instanceof Join join) {
            return addJoin(join);
        }
        int before = region.all();
        List<Expression> input = add(plan.inputs().get(0));
        UnaryOperator<Expression> restated = Inlining.of(input);
        if (!(plan instanceof Filter filter)) {
            List<Expression> fields = plan.expressions().stream().map(restated).toList();
            grown |= !fields.stream().allMatch(Equivalence::isSmall);
            return fields;
        }
        for (Expression conjunct : And.conjuncts(filter.condition())) {
            Expression test = restated.apply(conjunct);
            region.conditions.add(new Condition(
                    test, JoinRegion.columnsOf(test), leavesOf(test, region.all() & ~before), filter.label()));
        }
        return input;
    }

    private List<Expression> addJoin(Join join) {
        promised += join.sides().size() - 1;
        List<Expression> columns = new ArrayList<>();
        List<Integer> sets = new ArrayList<>();
        List<List<KeyPart>> earlier = new ArrayList<>();
        for (Join.Side side : join.sides()) {
            int before = region.all();
            Plan input = side.input();
            Join lower = shared.test(input) ? null : topJoin(input, shared);
            List<Expression> own = lower != null && promised + lower.sides().size() - 1 <= MOST_LEAVES
                    ? add(input)
                    : addLeaf(
                            input,
                            join.schema()
                                    .fields()
                                    .subList(columns.size(), join.schema().size()));
            int set = region.all() & ~before;
            List<KeyPart> parts = new ArrayList<>();
            for (Expression part : side.keys()) {
                KeyPart key = key(Inlining.of(own).apply(part), set, new Statistics.Key(input, part));
                for (List<KeyPart> other : earlier) {
                    region.equalities.add(new Equality(other.get(parts.size()), key, false, join.label()));
                }
                parts.add(key);
            }
            earlier.add(parts);
            sets.add(set);
            columns.addAll(own);
        }
        region.joins.add(join);
        region.sides.add(sets);
        return columns;
    }

    private List<Expression> addLeaf(Plan plan, List<Field> named) {
        BitSet own = new BitSet();
        own.set(region.fields.size(), region.fields.size() + plan.schema().size());
        region.leaves.add(new Leaf(plan, own));
        List<Expression> columns = new ArrayList<>();
        for (int i = 0; i < plan.schema().size(); i++) {
            columns.add(new Column(region.fields.size(), plan.schema().typeAt(i)));
            region.fields.add(new Field(named.get(i).name(), plan.schema().typeAt(i)));
        }
        return columns;
    }

    /** Gives one object for a column that several joins use, which links their equalities. */
    private KeyPart key(Expression value, int side, Statistics.Key written) {
        int needed = Effects.isHarmless(value) ? leavesOf(value, side) : side;
        for (KeyPart key : region.keys) {
            if (key.leaves() == needed && Equivalence.same(key.value(), value)) {
                return key;
            }
        }
        Leaf leaf = region.leaf(needed);
        Statistics.Key source = Integer.bitCount(needed) > 1
                ? written
                : new Statistics.Key(
                        leaf.plan(), JoinRegion.restated(leaf.positions()).apply(value));
        region.keys.add(new KeyPart(value, JoinRegion.columnsOf(value), needed, source));
        return region.keys.get(region.keys.size() - 1);
    }

    /** The leaves that an expression reads, or the given ones if it reads none. */
    private int leavesOf(Expression expression, int otherwise) {
        BitSet read = JoinRegion.columnsOf(expression);
        int set = 0;
        for (int leaf = 0; leaf < region.leaves.size(); leaf++) {
            set |= region.leaves.get(leaf).columns().intersects(read) ? 1 << leaf : 0;
        }
        return set == 0 ? otherwise : set;
    }
}
