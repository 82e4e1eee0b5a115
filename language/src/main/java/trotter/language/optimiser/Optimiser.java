package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import trotter.language.plan.Plan;
import trotter.language.plan.Query;
import trotter.language.plan.RequiredColumns;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;

/**
 * Rewrites a query so that it does less work and gives the same rows. The size of the input is known only once its
 * loaders have been told what to read, so large input gets a second phase, which goes on from the first.
 */
public final class Optimiser {
    /** The engine's planner places these filters, but they are turned off as a rule is. */
    public static final String RUNTIME_FILTERS = "RuntimeFilters";

    private static final String PRUNING = "ColumnMapKeyPrune";

    /** How far one rewrite is followed down the plan, which keeps the cost of a long script linear. */
    private static final int REACH = 48;

    private final List<String> disabled;
    private final boolean off;
    private final ConstantFolding constants;
    private final RuleContext context = new RuleContext();
    private final List<Plan> originals;

    /** For each pass so far, what it made of each node that it met. */
    private final List<Map<Plan, Plan>> passes = new ArrayList<>();

    /** The result of those passes, with its columns not yet pruned. */
    private Query query;

    public Optimiser(Query query, Settings settings, ConstantFolding constants) {
        this.disabled = disabledRules(settings).stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
        this.off = !settings.flag(Setting.OPTIMISER) || disabled.contains("all");
        this.constants = constants;
        this.originals = query.nodes();
        this.query = query;
    }

    /** The first phase, which keeps the order of all rows. */
    public OptimisedQuery optimise() {
        pass(rules(constants));
        pass(List.of(new PushPredicatesToSharedLoad()));
        return result();
    }

    /** The second phase, for input so large that only ORDER promises an order. */
    public OptimisedQuery optimiseLarge(Statistics statistics) {
        context.setLarge(statistics);
        pass(rules(constants));
        pass(lateRules(constants));
        boolean reordered = pass(ReorderJoins.NAME, ReorderJoins::rewrite);
        if (pass(RepeatScans.NAME, RepeatScans::rewrite) || reordered) {
            pass(List.of(
                    new MergeProjections(),
                    new MergeFilters(),
                    new PushFilter(new SimplifyOuterJoins(constants)),
                    new PushPredicatesToLoad()));
        }
        pass(List.of(new DeferFields()));
        return result();
    }

    public boolean isEnabled(String name) {
        return !off && !disabled.contains(name.toLowerCase(Locale.ROOT));
    }

    private void pass(List<Rule> rules) {
        context.startPass(query);
        Pass pass =
                new Pass(rules.stream().filter(rule -> isEnabled(rule.name())).toList());
        query.nodes().forEach(node -> pass.rewrite(node, 0));
        query = new Query(query.sinks().stream()
                .map(sink -> sink.withInput(pass.rewrite(sink.input(), 0)))
                .toList());
        passes.add(pass.done);
    }

    /** Runs a pass that walks the query by itself, and returns whether it changed anything. */
    private boolean pass(String name, BiFunction<Query, RuleContext, Map<Plan, Plan>> rewrite) {
        if (!isEnabled(name)) {
            return false;
        }
        context.startPass(query);
        Map<Plan, Plan> done = rewrite.apply(query, context);
        boolean changed = query.sinks().stream().anyMatch(sink -> done.get(sink.input()) != sink.input());
        query = new Query(query.sinks().stream()
                .map(sink -> sink.withInput(Objects.requireNonNull(done.get(sink.input()))))
                .toList());
        passes.add(done);
        return changed;
    }

    /** The node itself if these are its inputs already. */
    static Plan withInputs(Plan plan, List<Plan> inputs) {
        List<Plan> own = plan.inputs();
        for (int i = 0; i < own.size(); i++) {
            if (own.get(i) != inputs.get(i)) {
                return plan.withInputs(inputs);
            }
        }
        return plan;
    }

    private OptimisedQuery result() {
        Map<Plan, Plan> pruned = new IdentityHashMap<>();
        Query result = query;
        if (isEnabled(PRUNING)) {
            result = ColumnPruner.prune(query, new IdentityHashMap<>(), pruned);
        } else {
            query.nodes().forEach(node -> pruned.put(node, node));
        }
        return new OptimisedQuery(result, provenance(result, pruned));
    }

    /** @param pruned maps each node that the rules left to its counterpart in the result */
    private Map<Plan, Provenance> provenance(Query result, Map<Plan, Plan> pruned) {
        Map<Plan, Provenance> provenance = new IdentityHashMap<>();
        for (Plan node : result.nodes()) {
            provenance.put(node, new Provenance(new ArrayList<>(), context.mergedInto(node)));
        }
        for (int original = 0; original < originals.size(); original++) {
            List<Plan> forms = List.of(originals.get(original));
            for (Map<Plan, Plan> done : passes) {
                forms = formsAfter(done, forms);
            }
            for (Plan form : forms) {
                Provenance survivor = provenance.get(pruned.get(form));
                if (survivor != null) {
                    survivor.originals().add(original);
                }
            }
        }
        return provenance;
    }

    /** The nodes that have the same rows as the given ones after a pass. */
    private List<Plan> formsAfter(Map<Plan, Plan> done, List<Plan> before) {
        List<Plan> pending = new ArrayList<>(before);
        List<Plan> after = new ArrayList<>();
        Set<Plan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (int i = 0; i < pending.size(); i++) {
            Plan form = done.get(pending.get(i));
            if (form != null && seen.add(form)) {
                after.add(form);
                pending.addAll(context.variantsOf(form));
            }
        }
        return after;
    }

    private static List<Rule> rules(ConstantFolding constants) {
        return List.of(
                new SimplifyExpressions(constants),
                new MergeProjections(),
                new FoldAggregates(),
                new InferGroupLimit(),
                new SkipDistinctSort(),
                new FactorConditions(),
                new MergeFilters(),
                new SimplifyOuterJoins(constants),
                new PushFilter(new SimplifyOuterJoins(constants)),
                new InferJoinKeys(),
                new AntiJoin(constants),
                new FlattenToJoin(constants),
                new PushPredicatesToLoad(),
                new PushLimit());
    }

    /** These make the best of the groups that the other rules have left. */
    private static List<Rule> lateRules(ConstantFolding constants) {
        return List.of(new RestrictCogroup(constants), new NarrowBags(), new AggregateBeforeCube());
    }

    public static List<String> disabledRules(Settings settings) {
        return Arrays.stream(settings.text(Setting.DISABLED_RULES).split(","))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** The names that may be disabled. They include Apache Pig's for rules that have no counterpart here. */
    public static List<String> ruleNames() {
        List<String> names = new ArrayList<>(List.of(
                "All",
                PRUNING,
                RUNTIME_FILTERS,
                ReorderJoins.NAME,
                RepeatScans.NAME,
                DeferFields.NAME,
                "AddForEach",
                "FilterAboveForeach",
                "GroupByConstParallelSetter",
                "PartitionFilterOptimizer",
                "PushDownForEachFlatten",
                "SplitFilter"));
        ConstantFolding none = expression -> Optional.empty();
        rules(none).forEach(rule -> names.add(rule.name()));
        lateRules(none).forEach(rule -> names.add(rule.name()));
        return names;
    }

    /** What is read of each node, by identity. */
    public static Map<Plan, RequiredColumns> requiredColumns(Query query) {
        Map<Plan, RequiredColumns> required = new IdentityHashMap<>();
        ColumnPruner.prune(query, required, new IdentityHashMap<>());
        return required;
    }

    /** One walk over the query with a list of rules. */
    private final class Pass {
        private final List<Rule> rules;
        private final Map<Plan, Plan> done = new IdentityHashMap<>();

        Pass(List<Rule> rules) {
            this.rules = rules;
        }

        /** Rewrites the inputs first, then applies rules here until none fits. */
        Plan rewrite(Plan plan, int depth) {
            Plan result = done.get(plan);
            if (result == null) {
                result = withRewrittenInputs(plan, depth);
                context.replace(plan, result);
                for (int i = 0; i < rules.size() && depth < REACH; i++) {
                    Optional<Plan> replacement = rules.get(i).rewrite(result, context);
                    if (replacement.isPresent()) {
                        context.replace(result, replacement.get());
                        result = rewrite(replacement.get(), depth + 1);
                        break;
                    }
                }
                done.put(plan, result);
                done.put(result, result);
            }
            return result;
        }

        private Plan withRewrittenInputs(Plan plan, int depth) {
            List<Plan> inputs = new ArrayList<>();
            for (Plan input : plan.inputs()) {
                inputs.add(rewrite(input, depth));
            }
            return withInputs(plan, inputs);
        }
    }
}
