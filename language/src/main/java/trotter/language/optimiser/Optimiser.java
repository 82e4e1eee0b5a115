package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import trotter.language.plan.Plan;
import trotter.language.plan.Query;
import trotter.language.plan.RequiredColumns;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;

/** Rewrites a query so that it does less work and gives the same rows. */
public final class Optimiser {
    private static final String PRUNING = "ColumnMapKeyPrune";

    /** How far one rewrite is followed down the plan, which keeps the cost of a long script linear. */
    private static final int REACH = 24;

    private final List<Rule> rules;
    private final Consumers consumers;
    private final Map<Plan, Plan> done = new IdentityHashMap<>();

    private Optimiser(List<Rule> rules, Query query) {
        this.rules = rules;
        this.consumers = new Consumers(query);
    }

    /** Optimises, and tells what became of each node. */
    public static OptimisedQuery optimise(Query query, Settings settings, ConstantFolding constants) {
        Map<Plan, Plan> equivalents = new IdentityHashMap<>();
        List<Plan> originals = query.nodes();
        List<String> disabled = disabledRules(settings).stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
        if (!settings.flag(Setting.OPTIMISER) || disabled.contains("all")) {
            originals.forEach(node -> equivalents.put(node, node));
            return new OptimisedQuery(query, equivalents);
        }
        Predicate<String> enabled = name -> !disabled.contains(name.toLowerCase(Locale.ROOT));
        Optimiser optimiser = new Optimiser(
                rules(constants).stream()
                        .filter(rule -> enabled.test(rule.name()))
                        .toList(),
                query);
        originals.forEach(node -> optimiser.rewrite(node, 0));
        Query rewritten = new Query(query.sinks().stream()
                .map(sink -> sink.withInput(optimiser.rewrite(sink.input(), 0)))
                .toList());
        Map<Plan, Plan> kept = new IdentityHashMap<>();
        if (enabled.test(PRUNING)) {
            rewritten = ColumnPruner.prune(rewritten, new IdentityHashMap<>(), kept);
        } else {
            rewritten.nodes().forEach(node -> kept.put(node, node));
        }
        for (Plan original : originals) {
            Plan equivalent = kept.get(optimiser.done.get(original));
            if (equivalent != null) {
                equivalents.put(original, equivalent);
            }
        }
        return new OptimisedQuery(rewritten, equivalents);
    }

    private static List<Rule> rules(ConstantFolding constants) {
        return List.of(
                new SimplifyExpressions(constants),
                new MergeProjections(),
                new FoldAggregates(),
                new InferGroupLimit(),
                new PushFilter(),
                new MergeFilters(),
                new PushPredicatesToLoad(),
                new PushLimit());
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
                "AddForEach",
                "FilterAboveForeach",
                "FilterLogicExpressionSimplifier",
                "GroupByConstParallelSetter",
                "PartitionFilterOptimizer",
                "PushDownForEachFlatten",
                "SplitFilter"));
        rules(expression -> Optional.empty()).forEach(rule -> names.add(rule.name()));
        return names;
    }

    /** What is read of each node, by identity. */
    public static Map<Plan, RequiredColumns> needs(Query query) {
        Map<Plan, RequiredColumns> needs = new IdentityHashMap<>();
        ColumnPruner.prune(query, needs, new IdentityHashMap<>());
        return needs;
    }

    /** Rewrites the inputs first, then applies rules here until none fits. */
    private Plan rewrite(Plan plan, int depth) {
        Plan result = done.get(plan);
        if (result == null) {
            result = withRewrittenInputs(plan, depth);
            consumers.replace(plan, result);
            for (int i = 0; i < rules.size() && depth < REACH; i++) {
                Optional<Plan> replacement = rules.get(i).rewrite(result, consumers);
                if (replacement.isPresent()) {
                    consumers.replace(result, replacement.get());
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
        boolean changed = false;
        for (Plan input : plan.inputs()) {
            inputs.add(rewrite(input, depth));
            changed |= inputs.get(inputs.size() - 1) != input;
        }
        return changed ? plan.withInputs(inputs) : plan;
    }
}
