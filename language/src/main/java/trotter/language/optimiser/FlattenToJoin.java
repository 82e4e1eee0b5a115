package trotter.language.optimiser;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import trotter.language.expression.BagSort;
import trotter.language.expression.Column;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.TupleField;
import trotter.language.plan.Group;
import trotter.language.plan.Plan;
import trotter.language.plan.Unnest;

/**
 * Runs a COGROUP whose bags are only flattened or aggregated as a join. The flattened sides are joined to each other,
 * and then by a left join to the aggregates of the others. A filter on those makes it a semi-join or an anti-join.
 *
 * <p>The bag of a GROUP that is both flattened and aggregated becomes a join of the input to its own aggregates. That
 * reads the input twice, so it is done only for columnar files.
 */
record FlattenToJoin(ConstantFolding constants) implements Rule {
    @Override
    public String name() {
        return "FlattenToJoin";
    }

    @Override
    public Optional<Plan> rewrite(Plan plan, RuleContext context) {
        if (!(plan instanceof Unnest unnest) || !context.isLarge() || context.isShared(unnest.input())) {
            return Optional.empty();
        }
        GroupChain chain =
                GroupChain.endingAt(unnest.input(), group -> context.mayRegroup(group, group.distribution()), context);
        if (chain == null || !chain.mayLoseGroups(context) || !hasPlainKeys(chain.group())) {
            return Optional.empty();
        }
        Map<Integer, BagPipeline> flattened = new TreeMap<>();
        for (int column : unnest.columns()) {
            Expression bag = chain.fields().get(column);
            BagPipeline pipeline = BagPipeline.of(bag).orElse(null);
            // A script that sorts a bag counts on the order of the flattened rows.
            if (pipeline == null
                    || pipeline.column() < chain.group().keyCount()
                    || pipeline.distinct() != null
                    || !Effects.isHarmless(bag)
                    || Expressions.any(bag, BagSort.class::isInstance)
                    || flattened.put(pipeline.column(), pipeline) != null) {
                return Optional.empty();
            }
        }
        if (!flattened.keySet().equals(chain.group().bagColumns())) {
            return Optional.empty();
        }
        boolean cogroup = chain.group().sides().size() > 1;
        GroupChain apart = cogroup ? chain : withAggregatesApart(unnest, chain, context);
        return apart == null
                ? Optional.empty()
                : new FlattenedJoin(unnest, apart, flattened, cogroup).plan(context, constants);
    }

    /** The same chain on a group that has further sides for the aggregates of its one bag. Null if that would not do. */
    private @Nullable GroupChain withAggregatesApart(Unnest unnest, GroupChain chain, RuleContext context) {
        Group group = chain.group();
        Group.Side side = group.sides().get(0);
        int bag = group.keyCount();
        BagUses uses = chain.bagUses(unnest.columns());
        if (uses.mustBuild(bag)
                || uses.of(bag).isEmpty()
                || !side.keys().stream().allMatch(Effects::isHarmless)
                || RepeatScans.columnarLoad(side.input(), context) == null
                || !IntStream.range(0, bag).allMatch(part -> dropsNullKey(unnest, chain, part, context))) {
            return null;
        }
        context.share(side.input());
        FoldedGroup folded = new FoldedGroup(group, context);
        folded.keep(side, bag);
        folded.fold(side, uses.of(bag));
        return chain.restated(folded);
    }

    /** A GROUP keeps null keys and a join does not, so later steps must be sure to drop them. */
    private boolean dropsNullKey(Unnest unnest, GroupChain chain, int part, RuleContext context) {
        Group.Side side = chain.group().sides().get(0);
        int bag = unnest.columns().get(0);
        List<Expression> item = Objects.requireNonNullElse(
                BagPipeline.of(chain.fields().get(bag)).orElseThrow().last().fields(),
                Expressions.row(side.input().schema()));
        Predicate<Expression> isKey = value -> value instanceof Column column
                ? column.index() < chain.fields().size()
                        && chain.fields().get(column.index()) instanceof Column source
                        && source.index() == part
                : value instanceof TupleField field
                        && field.tuple() instanceof Column tuple
                        && tuple.index() == bag
                        && field.index() < item.size()
                        && Equivalence.same(item.get(field.index()), side.keys().get(part));
        return new LaterSteps(context, constants).dropNulls(unnest, isKey);
    }

    /** Whether each row's own key can stand in for its group's, and is more than a constant. */
    private static boolean hasPlainKeys(Group group) {
        return group.sides().stream()
                .allMatch(side -> !side.keys().stream().allMatch(Constant.class::isInstance)
                        && side.keys().stream().map(Expression::type).allMatch(Equivalence::equalKeysAreSame));
    }
}
