package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.language.catalog.Binding;
import trotter.language.expression.And;
import trotter.language.expression.BagSort;
import trotter.language.expression.Call;
import trotter.language.expression.Column;
import trotter.language.expression.Comparison;
import trotter.language.expression.Conditional;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.MakeTuple;
import trotter.language.expression.Not;
import trotter.language.expression.Or;
import trotter.language.expression.Tail;
import trotter.language.type.BagType;
import trotter.language.type.Kind;
import trotter.language.type.TupleType;

/** Finds which of a group's bags are only ever aggregated, and by which calls. */
final class BagUses {
    /** A call that can be computed while grouping. IsEmpty and SIZE become a count of the rows. */
    record Use(Call call, BagPipeline pipeline) {}

    private final Set<Integer> bags;
    private final boolean oneSide;
    private final List<Use> uses = new ArrayList<>();
    private final Set<Integer> built = new HashSet<>();

    private final Set<Expression> seen = Collections.newSetFromMap(new IdentityHashMap<>());

    /** @param oneSide whether the group has one input, so that no bag is empty */
    BagUses(Set<Integer> bags, boolean oneSide) {
        this.oneSide = oneSide;
        this.bags = bags;
    }

    /** @param always whether it is evaluated for every group; if not, only a call that cannot fail is folded */
    void add(Expression expression, boolean always) {
        if (!seen.add(expression)) {
            return;
        }
        if (expression instanceof Call call
                && folds(call)
                && (always
                        || !call.function().has(Binding.Trait.AGGREGATE)
                        || call.function().has(Binding.Trait.TOTAL))) {
            Optional<BagPipeline> pipeline = call.arguments().size() == 1
                    ? pipeline(call, call.arguments().get(0), always)
                    : pipelineOfAll(call, always);
            if (pipeline.isPresent()) {
                uses.add(new Use(call, pipeline.get()));
                return;
            }
        }
        if (expression instanceof Column column) {
            built.add(column.index());
        } else if (expression instanceof Tail) {
            built.addAll(bags);
        }
        boolean lazy = expression instanceof And || expression instanceof Or || expression instanceof Conditional;
        List<Expression> children = expression.children();
        for (int i = 0; i < children.size(); i++) {
            add(children.get(i), always && (i == 0 || !lazy));
        }
    }

    boolean mustBuild(int column) {
        return built.contains(column);
    }

    boolean needsDistinct(int column) {
        return of(column).stream().anyMatch(use -> use.pipeline().distinct() != null);
    }

    List<Use> of(int column) {
        return uses.stream().filter(use -> use.pipeline().column() == column).toList();
    }

    static boolean isEmptyTest(Call call) {
        return call.function().has(Binding.Trait.PURE)
                && call.function().spec().name().equals("IsEmpty");
    }

    /** The call of IsEmpty or of a count, if the condition says no more than that its result is false or is not zero. */
    static @Nullable Call nonEmptyTest(Expression condition) {
        if (condition instanceof Not not && not.operand() instanceof Call call && isEmptyTest(call)) {
            return call;
        }
        if (condition instanceof Comparison test
                && test.left() instanceof Call call
                && test.right() instanceof Constant bound
                && call.function().has(Binding.Trait.PURE)
                && List.of("COUNT", "COUNT_STAR", "SIZE")
                        .contains(call.function().spec().name())) {
            boolean positive = switch (test.operator()) {
                case GREATER, NOT_EQUAL -> Long.valueOf(0).equals(bound.value());
                case GREATER_OR_EQUAL -> Long.valueOf(1).equals(bound.value());
                default -> false;
            };
            return positive ? call : null;
        }
        return null;
    }

    private Optional<BagPipeline> pipeline(Call call, Expression bag, boolean always) {
        boolean mayNeedOrder =
                !call.function().has(Binding.Trait.PURE) && Expressions.any(bag, BagSort.class::isInstance);
        return bag.type().kind() != Kind.BAG || mayNeedOrder
                ? Optional.empty()
                : BagPipeline.of(bag)
                        .filter(found -> bags.contains(found.column()) && (always || Effects.isHarmless(bag)));
    }

    /**
     * For an aggregate with several arguments, which must be constants or fields of one bag that is never empty. Each
     * row is projected to those arguments.
     */
    private Optional<BagPipeline> pipelineOfAll(Call call, boolean always) {
        List<Expression> fields = new ArrayList<>();
        int column = -1;
        for (Expression argument : call.arguments()) {
            if (argument instanceof Constant && argument.type().kind() != Kind.BAG) {
                fields.add(argument);
                continue;
            }
            BagPipeline pipeline = pipeline(call, argument, always).orElse(null);
            if (pipeline == null
                    || pipeline.distinct() != null
                    || pipeline.last().filter() != null
                    || (column >= 0 && column != pipeline.column())
                    || !(argument.type() instanceof BagType type)
                    || !type.schema().known()) {
                return Optional.empty();
            }
            column = pipeline.column();
            List<Expression> picked = pipeline.last().fields();
            fields.add(new MakeTuple(
                    picked == null ? Expressions.row(type.schema()) : picked, new TupleType(type.schema())));
        }
        return column < 0 || !oneSide || !call.function().has(Binding.Trait.AGGREGATE)
                ? Optional.empty()
                : Optional.of(new BagPipeline(column, null, new BagPipeline.Steps(null, fields)));
    }

    private static boolean folds(Call call) {
        Binding function = call.function();
        return !call.arguments().isEmpty()
                && (function.has(Binding.Trait.AGGREGATE)
                        || (function.has(Binding.Trait.PURE)
                                && List.of("IsEmpty", "SIZE", "BagSize")
                                        .contains(function.spec().name())));
    }
}
