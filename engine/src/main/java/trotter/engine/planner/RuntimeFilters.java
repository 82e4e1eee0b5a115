package trotter.engine.planner;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.engine.join.BuildSide;
import trotter.engine.join.FilterByKeys;
import trotter.engine.join.RuntimeFilter;
import trotter.engine.vector.NumberVector;
import trotter.language.expression.Cast;
import trotter.language.expression.Column;
import trotter.language.expression.Expression;
import trotter.language.optimiser.Effects;
import trotter.language.optimiser.Inlining;
import trotter.language.plan.Distinct;
import trotter.language.plan.Filter;
import trotter.language.plan.Group;
import trotter.language.plan.Join;
import trotter.language.plan.Load;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.Query;
import trotter.language.plan.Union;
import trotter.language.plan.Unnest;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Kind;
import trotter.language.type.Type;

/**
 * Decides where the keys of a join's build side filter its other sides: as early as the key's column can be followed
 * through steps that may see fewer rows. A join calls {@link #place} before those sides are planned.
 */
final class RuntimeFilters {
    /** No more filters than this pass through one node. In a long chain of joins, each would otherwise filter every other. */
    private static final int MOST_PASSING = 16;

    /** @param redundant whether the join itself would drop the same rows as cheaply */
    private record Placed(int input, RuntimeFilter filter, boolean redundant) {}

    private final StageGraph graph;
    private final boolean enabled;
    private final Map<Plan, Integer> readers = new IdentityHashMap<>();

    private final Map<Plan, Integer> passing = new IdentityHashMap<>();

    /** By the node whose input they filter. */
    private final Map<Plan, List<Placed>> placed = new IdentityHashMap<>();

    private final Map<Plan, List<RuntimeFilter>> ranges = new IdentityHashMap<>();
    private final Set<Plan> reduced = Collections.newSetFromMap(new IdentityHashMap<>());

    RuntimeFilters(Query query, StageGraph graph, boolean enabled) {
        this.graph = graph;
        this.enabled = enabled;
        query.sinks().forEach(sink -> readers.merge(sink.input(), 1, Integer::sum));
        query.nodes().forEach(node -> node.inputs().forEach(input -> readers.merge(input, 1, Integer::sum)));
    }

    boolean isEnabled() {
        return enabled;
    }

    /**
     * Filters one side of a join by the keys of another.
     *
     * @param probes whether the side goes on to be looked up in that same build side, with no shuffle
     */
    void place(Join join, int index, BuildSide build, boolean probes) {
        List<Expression> keys = join.sides().get(index).keys();
        if (join.sides().get(index).preserved() || !Effects.arePure(keys)) {
            return;
        }
        for (int part = 0; part < keys.size(); part++) {
            Cast cast = keys.get(part) instanceof Cast key && isCheap(key) ? key : null;
            if ((cast == null ? keys.get(part) : cast.operand()) instanceof Column column) {
                before(join, index, new RuntimeFilter(build, part, column, cast, false), probes && keys.size() == 1);
            }
        }
    }

    /** The GROUP whose keys are those of a side, if a filter would reach it. It may be far larger than the side is. */
    @Nullable
    Group groupsBehind(Join.Side side) {
        List<Expression> keys = side.keys();
        Plan node = side.input();
        while ((node instanceof Filter || node instanceof Project) && !isShared(node)) {
            keys = node instanceof Project project && Inlining.isPossible(project.fields())
                    ? keys.stream().map(Inlining.of(project.fields())).toList()
                    : keys;
            node = node.inputs().get(0);
        }
        return node instanceof Group group
                        && !isShared(group)
                        && keys.stream()
                                .allMatch(key -> key instanceof Column column && column.index() < group.keyCount())
                ? group
                : null;
    }

    /** Such a cast never fails, calls no user's code, and gives one result for equal keys. The decimals 1.5 and 1.50 would give two. */
    private static boolean isCheap(Cast cast) {
        Type from = cast.operand().type();
        return (NumberVector.holds(from.kind()) || from.equals(ByteArrayType.TEXT))
                && (NumberVector.holds(cast.type().kind()) || cast.type().kind() == Kind.CHARARRAY);
    }

    /** Filters one input of a node, or else the inputs of that input. */
    private void before(Plan reader, int index, RuntimeFilter filter, boolean redundant) {
        Plan input = reader.inputs().get(index);
        if (isShared(input)
                || passing.merge(input, 1, Integer::sum) > MOST_PASSING
                || !Effects.isPure(input)
                || !passDown(input, filter, redundant)) {
            add(reader, new Placed(index, filter, redundant));
            Plan source = input instanceof Filter own && !isShared(own) && Effects.isPure(own.condition())
                    ? own.input()
                    : input;
            if (source instanceof Load && !isShared(source)) {
                ranges.computeIfAbsent(source, absent -> new ArrayList<>()).add(filter);
                reduced.add(input);
                reduced.add(source);
            }
            return;
        }
        reduced.add(input);
        if (input instanceof Group
                || (input instanceof Join join && join.sides().stream().anyMatch(Join.Side::preserved))) {
            // The filters before it may rest, so a key that fails may have lost only some of its rows.
            add(reader, new Placed(index, filter.asStrict(), false));
        }
    }

    /** Returns false if the filter must stay after the node. */
    private boolean passDown(Plan node, RuntimeFilter filter, boolean redundant) {
        int column = filter.column().index();
        if (node instanceof Project project) {
            if (column >= project.fields().size()
                    || !Inlining.isPossible(project.fields())
                    || !(project.fields().get(column) instanceof Column source)) {
                return false;
            }
            before(
                    node,
                    0,
                    filter.on(source.index()),
                    redundant
                            && project.fields().stream()
                                    .allMatch(field -> field.children().isEmpty()));
            return true;
        } else if (node instanceof Filter own) {
            // A LOAD's own filter goes first, since it often reads only a dictionary.
            if (own.input() instanceof Load) {
                return false;
            }
            before(node, 0, filter, redundant);
            return true;
        } else if (node instanceof Distinct
                || node instanceof Union
                || (node instanceof Unnest unnest && !unnest.columns().contains(column))) {
            for (int i = 0; i < node.inputs().size(); i++) {
                // A UNION's stages may end before the join, and then only this filter makes a scan wait for its range.
                before(node, i, filter, false);
            }
            return true;
        } else if (node instanceof Group group) {
            return column < group.keyCount()
                    && toEverySide(
                            node,
                            group.sides().stream()
                                    .map(side -> side.keys().get(column))
                                    .toList(),
                            filter);
        }
        return node instanceof Join join && intoJoin(join, filter);
    }

    private boolean intoJoin(Join join, RuntimeFilter filter) {
        int column = filter.column().index();
        for (int i = 0; join.schema().known() && i < join.sides().size(); i++) {
            Join.Side side = join.sides().get(i);
            if (column >= side.input().schema().size()) {
                column -= side.input().schema().size();
            } else if (join.isPadded(i)) {
                return false;
            } else {
                int part = side.keys()
                        .indexOf(new Column(column, side.input().schema().typeAt(column)));
                if (part >= 0) {
                    return toEverySide(
                            join,
                            join.sides().stream()
                                    .map(each -> each.keys().get(part))
                                    .toList(),
                            filter);
                }
                before(join, i, filter.on(column), false);
                return true;
            }
        }
        return false;
    }

    /** @param keys what each input has for the filter's column */
    private boolean toEverySide(Plan node, List<Expression> keys, RuntimeFilter filter) {
        for (int i = 0; i < keys.size(); i++) {
            if (keys.get(i) instanceof Column column) {
                before(node, i, filter.on(column.index()), false);
            }
        }
        return keys.stream().anyMatch(Column.class::isInstance);
    }

    private boolean isShared(Plan node) {
        return readers.getOrDefault(node, 0) > 1;
    }

    private void add(Plan reader, Placed filter) {
        // The latest comes from the nearest join, which the join order has made the most selective.
        placed.computeIfAbsent(reader, absent -> new ArrayList<>()).add(0, filter);
    }

    /** The flow of one input of a node, after the filters that were placed there. */
    Flow apply(Plan reader, int index, Flow input) {
        List<Placed> here = placed.getOrDefault(reader, List.of()).stream()
                .filter(each -> each.input == index
                        && (each.filter.strict()
                                || !graph.awaits(each.filter.build().exchange(), input)))
                .toList();
        return here.stream().allMatch(Placed::redundant)
                ? input
                : graph.then(
                        input,
                        new FilterByKeys(here.stream().map(Placed::filter).toList()),
                        List.of(),
                        reader.label());
    }

    RuntimeFilter.@Nullable Ranges ranges(Load load) {
        List<RuntimeFilter> filters = ranges.get(load);
        return filters == null ? null : new RuntimeFilter.Ranges(List.copyOf(filters));
    }

    /** Whether a node may give fewer rows than the script says. */
    boolean reduces(Plan node) {
        return reduced.contains(node);
    }
}
