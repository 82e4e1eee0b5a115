package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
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
    private final RuleContext context;
    private final Map<Plan, Plan> done = new IdentityHashMap<>();

    private Optimiser(List<Rule> rules, Query query) {
        this.rules = rules;
        this.context = new RuleContext(query);
    }

    public static OptimisedQuery optimise(Query query, Settings settings, ConstantFolding constants) {
        List<String> disabled = disabledRules(settings).stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
        boolean off = !settings.flag(Setting.OPTIMISER) || disabled.contains("all");
        Predicate<String> enabled = name -> !off && !disabled.contains(name.toLowerCase(Locale.ROOT));
        Optimiser optimiser = new Optimiser(
                rules(constants).stream()
                        .filter(rule -> enabled.test(rule.name()))
                        .toList(),
                query);
        List<Plan> originals = query.nodes();
        originals.forEach(node -> optimiser.rewrite(node, 0));
        Query rewritten = new Query(query.sinks().stream()
                .map(sink -> sink.withInput(optimiser.rewrite(sink.input(), 0)))
                .toList());
        Map<Plan, Plan> pruned = new IdentityHashMap<>();
        if (enabled.test(PRUNING)) {
            rewritten = ColumnPruner.prune(rewritten, new IdentityHashMap<>(), pruned);
        } else {
            rewritten.nodes().forEach(node -> pruned.put(node, node));
        }
        return new OptimisedQuery(rewritten, optimiser.provenance(originals, rewritten, pruned));
    }

    /** @param pruned maps each node that the rules left to its counterpart in the result */
    private Map<Plan, Provenance> provenance(List<Plan> originals, Query result, Map<Plan, Plan> pruned) {
        Map<Plan, Provenance> provenance = new IdentityHashMap<>();
        for (Plan node : result.nodes()) {
            provenance.put(node, new Provenance(new ArrayList<>(), context.mergedInto(node)));
        }
        for (int original = 0; original < originals.size(); original++) {
            List<Plan> forms = new ArrayList<>(List.of(originals.get(original)));
            for (int i = 0; i < forms.size(); i++) {
                Plan form = Objects.requireNonNull(done.get(forms.get(i)));
                forms.addAll(context.variantsOf(form));
                Provenance survivor = provenance.get(pruned.get(form));
                if (survivor != null) {
                    survivor.originals().add(original);
                }
            }
        }
        return provenance;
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
    public static Map<Plan, RequiredColumns> requiredColumns(Query query) {
        Map<Plan, RequiredColumns> required = new IdentityHashMap<>();
        ColumnPruner.prune(query, required, new IdentityHashMap<>());
        return required;
    }

    /** Rewrites the inputs first, then applies rules here until none fits. */
    private Plan rewrite(Plan plan, int depth) {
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
        boolean changed = false;
        for (Plan input : plan.inputs()) {
            inputs.add(rewrite(input, depth));
            changed |= inputs.get(inputs.size() - 1) != input;
        }
        return changed ? plan.withInputs(inputs) : plan;
    }
}
