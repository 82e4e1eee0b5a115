package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import trotter.language.expression.Column;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.plan.Distinct;
import trotter.language.plan.Filter;
import trotter.language.plan.Group;
import trotter.language.plan.GroupLimit;
import trotter.language.plan.Join;
import trotter.language.plan.Limit;
import trotter.language.plan.Load;
import trotter.language.plan.Plan;
import trotter.language.plan.PlanVisitor;
import trotter.language.plan.Project;
import trotter.language.plan.Query;
import trotter.language.plan.Rank;
import trotter.language.plan.RequiredColumns;
import trotter.language.plan.Sort;
import trotter.language.plan.Stream;
import trotter.language.plan.TopN;
import trotter.language.plan.Union;
import trotter.language.plan.Unnest;
import trotter.language.plan.Window;
import trotter.language.type.Schema;

/**
 * Works out what is read of each relation, down into tuples and bags. A field that nobody reads is never loaded,
 * computed or shuffled. It keeps its position as a column of nulls, which costs nothing, so nothing is renumbered.
 */
final class ColumnPruner implements PlanVisitor<ColumnPruner.Pruned> {
    /**
     * A node, still on its old inputs, and what it reads of each of them.
     *
     * @param holdsRows whether it copies its input's rows, so that unread fields are best dropped first
     */
    record Pruned(Plan plan, List<RequiredColumns> reads, boolean holdsRows) {}

    private final Map<Plan, RequiredColumns> wanted;

    private ColumnPruner(Map<Plan, RequiredColumns> wanted) {
        this.wanted = wanted;
    }

    /**
     * @param wanted starts empty, and is given what is read of each of the query's nodes
     * @param rebuilt starts empty, and is given what replaces each of them
     */
    static Query prune(Query query, Map<Plan, RequiredColumns> wanted, Map<Plan, Plan> rebuilt) {
        ColumnPruner pruner = new ColumnPruner(wanted);
        query.sinks().forEach(sink -> pruner.wanted.put(sink.input(), RequiredColumns.WHOLE));
        List<Plan> nodes = query.nodes();
        Pruned[] pruned = new Pruned[nodes.size()];
        for (int i = nodes.size() - 1; i >= 0; i--) {
            pruned[i] = nodes.get(i).accept(pruner);
            List<Plan> inputs = nodes.get(i).inputs();
            for (int input = 0; input < inputs.size(); input++) {
                pruner.wanted.merge(inputs.get(input), pruned[i].reads().get(input), RequiredColumns::union);
            }
        }

        for (int i = 0; i < pruned.length; i++) {
            List<Plan> inputs = new ArrayList<>();
            for (Plan input : nodes.get(i).inputs()) {
                Plan replacement = Objects.requireNonNull(rebuilt.get(input));
                RequiredColumns reads = pruned[i].reads().get(inputs.size());
                inputs.add(
                        pruned[i].holdsRows() && pruner.givesMore(input, reads)
                                ? narrow(replacement, reads)
                                : replacement);
            }
            rebuilt.put(nodes.get(i), pruned[i].plan().withInputs(inputs));
        }
        return new Query(query.sinks().stream()
                .map(sink -> sink.withInput(Objects.requireNonNull(rebuilt.get(sink.input()))))
                .toList());
    }

    /** Whether a relation may still have values in fields that one reader does not want. */
    private boolean givesMore(Plan plan, RequiredColumns reads) {
        RequiredColumns given = wanted(plan);
        boolean exact =
                plan instanceof Load || (plan instanceof Project project && Inlining.isPossible(project.fields()));
        if (reads.whole()
                || (plan.schema().known()
                        && reads.fields().size() >= plan.schema().size())) {
            return false;
        }
        return !exact || given.whole() || given.fields().size() > reads.fields().size();
    }

    private static Plan narrow(Plan plan, RequiredColumns reads) {
        Schema schema = plan.schema();
        int width = Math.max(
                schema.size(), reads.fields().isEmpty() ? 0 : reads.fields().lastKey() + 1);
        List<Expression> fields = IntStream.range(0, width)
                .<Expression>mapToObj(
                        i -> reads.includes(i) ? new Column(i, schema.typeAt(i)) : new Constant(null, schema.typeAt(i)))
                .toList();
        return new Project(plan, fields, schema, plan.label());
    }

    private RequiredColumns wanted(Plan plan) {
        return Objects.requireNonNull(wanted.get(plan));
    }

    /**
     * Prunes a node that evaluates its expressions on its input rows and passes those rows on. Later nodes read {@code
     * passed} of them.
     */
    private static Pruned passing(Plan plan, RequiredColumns passed, boolean holdsRows) {
        ExpressionPruner expressions = new ExpressionPruner().whole(plan.expressions());
        RequiredColumns reads = passed.union(expressions.required());
        return new Pruned(
                plan.mapExpressions(expressions::prune),
                Collections.nCopies(plan.inputs().size(), reads),
                holdsRows);
    }

    @Override
    public Pruned load(Load plan) {
        return new Pruned(plan.withRequiredColumns(wanted(plan)), List.of(), false);
    }

    @Override
    public Pruned project(Project plan) {
        ExpressionPruner expressions = new ExpressionPruner().fields(plan.fields(), wanted(plan));
        RequiredColumns reads = expressions.required();
        return new Pruned(plan.mapExpressions(expressions::prune), List.of(reads), false);
    }

    @Override
    public Pruned group(Group plan) {
        List<Group.Side> sides = new ArrayList<>();
        List<RequiredColumns> reads = new ArrayList<>();
        int column = plan.keyCount();
        for (Group.Side side : plan.sides()) {
            ExpressionPruner expressions = new ExpressionPruner().whole(side.expressions());
            RequiredColumns bag = side.collects() ? wanted(plan).field(column) : null;
            reads.add(expressions.required().union(bag == null ? RequiredColumns.NO_FIELDS : bag));
            sides.add(side.mapExpressions(expressions::prune));
            column += side.width();
        }
        return new Pruned(
                new Group(sides, plan.schema(), plan.distribution(), plan.label()),
                reads,
                plan.sides().stream().anyMatch(Group.Side::collects));
    }

    @Override
    public Pruned join(Join plan) {
        List<Join.Side> sides = new ArrayList<>();
        List<RequiredColumns> reads = new ArrayList<>();
        int start = 0;
        for (Join.Side side : plan.sides()) {
            int end = start + side.input().schema().size();
            ExpressionPruner keys = new ExpressionPruner().whole(side.keys());
            reads.add(keys.required()
                    .union(plan.schema().known() ? wanted(plan).slice(start, end) : RequiredColumns.WHOLE));
            sides.add(side.mapExpressions(keys::prune));
            start = end;
        }
        return new Pruned(new Join(sides, plan.hint(), plan.schema(), plan.distribution(), plan.label()), reads, true);
    }

    @Override
    public Pruned filter(Filter plan) {
        return passing(plan, wanted(plan), false);
    }

    @Override
    public Pruned unnest(Unnest plan) {
        return passing(plan, wanted(plan).including(plan.columns()), false);
    }

    @Override
    public Pruned sort(Sort plan) {
        return passing(plan, wanted(plan), true);
    }

    @Override
    public Pruned limit(Limit plan) {
        return passing(plan, wanted(plan), false);
    }

    @Override
    public Pruned topN(TopN plan) {
        return passing(plan, wanted(plan), false);
    }

    @Override
    public Pruned rank(Rank plan) {
        return passing(plan, wanted(plan).slice(1, Integer.MAX_VALUE), true);
    }

    @Override
    public Pruned window(Window plan) {
        return passing(plan, wanted(plan).slice(0, plan.input().schema().size()), true);
    }

    @Override
    public Pruned distinct(Distinct plan) {
        return passing(plan, RequiredColumns.WHOLE, false);
    }

    @Override
    public Pruned union(Union plan) {
        return passing(plan, wanted(plan), false);
    }

    @Override
    public Pruned stream(Stream plan) {
        return passing(plan, RequiredColumns.WHOLE, false);
    }

    @Override
    public Pruned groupLimit(GroupLimit plan) {
        return passing(plan, wanted(plan), false);
    }
}
