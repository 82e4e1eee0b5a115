package trotter.language.explain;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import trotter.language.catalog.FunctionSpec;
import trotter.language.expression.And;
import trotter.language.expression.Call;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.Spread;
import trotter.language.optimiser.Optimiser;
import trotter.language.plan.Cogroup;
import trotter.language.plan.Distinct;
import trotter.language.plan.Distribution;
import trotter.language.plan.Filter;
import trotter.language.plan.Group;
import trotter.language.plan.GroupLimit;
import trotter.language.plan.Join;
import trotter.language.plan.Label;
import trotter.language.plan.Limit;
import trotter.language.plan.Load;
import trotter.language.plan.NativeJob;
import trotter.language.plan.Plan;
import trotter.language.plan.PlanVisitor;
import trotter.language.plan.Project;
import trotter.language.plan.Query;
import trotter.language.plan.Rank;
import trotter.language.plan.RequiredColumns;
import trotter.language.plan.Sink;
import trotter.language.plan.Sort;
import trotter.language.plan.Stream;
import trotter.language.plan.TopN;
import trotter.language.plan.Union;
import trotter.language.plan.Unnest;
import trotter.language.plan.Window;
import trotter.language.source.Span;

/** Puts each node and sink into words: first a line like a statement, then remarks. */
final class ExplainWriter implements PlanVisitor<List<String>> {

    private final ExecutionEstimate estimate;
    private final Map<Plan, RequiredColumns> required;
    private final Map<Plan, Integer> numbers = new IdentityHashMap<>();
    private final Map<Integer, Integer> scalarNumbers = new HashMap<>();
    private final Map<Integer, Integer> jobNumberOfLoad = new HashMap<>();

    private final ExplainNames names = new ExplainNames();
    private final List<ExplainEntry> steps = new ArrayList<>();
    private final boolean oneScript;

    private ExplainWriter(ExecutionEstimate estimate) {
        this.estimate = estimate;
        Query query = estimate.query();
        required = Optimiser.requiredColumns(query);
        Set<String> scripts = new HashSet<>();
        query.nodes().forEach(node -> scripts.add(node.label().span().source().name()));
        query.sinks().stream()
                .filter(sink -> !(sink.action() instanceof Sink.Dump))
                .forEach(sink -> scripts.add(sink.label().span().source().name()));
        oneScript = scripts.size() == 1;
    }

    /** The steps, each after those that it reads. */
    static List<ExplainEntry> steps(ExecutionEstimate estimate, List<NativeJob> jobs) {
        ExplainWriter writer = new ExplainWriter(estimate);
        for (Sink sink : estimate.query().sinks()) {
            writer.addSink(sink);
            jobs.stream().filter(job -> job.input().id() == sink.id()).forEach(writer::addJob);
        }
        return writer.steps;
    }

    private static String partitionBy(Sink.Store store) {
        List<String> names = store.partitionBy().stream()
                .map(field -> String.valueOf(store.schema().fields().get(field).name()))
                .toList();
        return names.isEmpty() ? "" : " PARTITION BY (" + String.join(", ", names) + ")";
    }

    private void addSink(Sink sink) {
        addNode(sink.input());
        String input = number(sink.input());
        if (sink.action() instanceof Sink.Store store) {
            add(
                    sink.label(),
                    List.of(sink.input()),
                    List.of(),
                    List.of("STORE " + input + " INTO "
                            + ExpressionText.quoted(store.location().written()) + using(store.storer())
                            + partitionBy(store)));
        } else if (sink.action() instanceof Sink.Assert check) {
            add(
                    sink.label(),
                    List.of(sink.input()),
                    sink.expressions(),
                    List.of("ASSERT " + input + " BY " + names.row(sink.input()).of(check.condition())));
        } else if (sink.action() instanceof Sink.Scalar) {
            scalarNumbers.put(
                    sink.id(), add(sink.label(), List.of(sink.input()), List.of(), List.of("SCALAR " + input)));
        }
    }

    /** Adds a MAPREDUCE job. The entry for its STORE must have been added. */
    private void addJob(NativeJob job) {
        String line =
                "MAPREDUCE " + ExpressionText.quoted(job.jar().text()) + " `" + String.join(" ", job.arguments()) + "`";
        jobNumberOfLoad.put(job.result().id(), add(job.result().label(), List.of(steps.size()), List.of(line)));
    }

    private void addNode(Plan plan) {
        if (!numbers.containsKey(plan)) {
            plan.inputs().forEach(this::addNode);
            names.add(plan);
            Integer job = plan instanceof Load load ? jobNumberOfLoad.get(load.id()) : null;
            numbers.put(
                    plan,
                    job == null
                            ? add(plan.label(), plan.inputs(), plan.expressions(), plan.accept(this))
                            : add(plan.label(), List.of(job), plan.accept(this)));
        }
    }

    private int add(Label label, List<Plan> inputs, List<Expression> expressions, List<String> lines) {
        List<Integer> read = new ArrayList<>(inputs.stream().map(numbers::get).toList());
        Expressions.scalars(expressions).forEach(id -> read.add(scalarNumbers.get(id)));
        return add(label, read, lines);
    }

    private int add(Label label, List<Integer> read, List<String> lines) {
        Span span = label.span();
        String place = (oneScript ? "" : span.source().name() + ":") + span.line();
        steps.add(new ExplainEntry(steps.size() + 1, label.shownAlias(), place, read, lines));
        return steps.size();
    }

    private String number(Plan plan) {
        return "#" + numbers.get(plan);
    }

    private String numbers(List<Plan> plans) {
        return plans.stream().map(this::number).collect(Collectors.joining(", "));
    }

    private static String using(FunctionSpec spec) {
        return spec.name().equals("PigStorage") && spec.arguments().isEmpty()
                ? ""
                : spec.arguments().stream()
                        .map(ExpressionText::quoted)
                        .collect(Collectors.joining(", ", " USING " + spec.name() + "(", ")"));
    }

    private static String parallel(Distribution distribution) {
        return distribution.parallel() > 0 ? " PARALLEL " + distribution.parallel() : "";
    }

    private String keys(Plan input, List<Expression> keys) {
        String list = names.row(input).list(keys);
        return " BY " + (keys.size() == 1 ? list : "(" + list + ")");
    }

    @Override
    public List<String> load(Load plan) {
        List<String> lines = new ArrayList<>(
                List.of("LOAD " + ExpressionText.quoted(plan.location().written()) + using(plan.loader())));
        Long bytes = estimate.inputBytes().get(plan.id());
        String fields = plan.requiredColumns().fields().keySet().stream()
                .map(names.row(plan)::name)
                .collect(Collectors.joining(", "));
        boolean all = plan.requiredColumns().whole()
                || (plan.schema().known()
                        && plan.requiredColumns().fields().size()
                                >= plan.schema().size());
        lines.add((bytes == null ? "" : size(bytes) + "; ") + "reads "
                + (all ? "every field" : fields.isEmpty() ? "no field" : "only " + fields));
        if (!plan.predicates().isEmpty()) {
            lines.add("may skip rows unless " + names.row(plan).of(And.of(plan.predicates())));
        }
        return lines;
    }

    private static String size(long bytes) {
        int power = Math.max(0, 63 - Long.numberOfLeadingZeros(bytes)) / 10;
        return power == 0
                ? bytes + " bytes"
                : String.format(Locale.ROOT, "%.1f %cB", bytes / Math.pow(1024, power), "KMGTPE".charAt(power - 1));
    }

    @Override
    public List<String> filter(Filter plan) {
        return List.of("FILTER " + number(plan.input()) + " BY "
                + names.row(plan.input()).of(plan.condition()));
    }

    @Override
    public List<String> project(Project plan) {
        RequiredColumns read = required.getOrDefault(plan, RequiredColumns.WHOLE);
        boolean placed = plan.fields().stream().noneMatch(Spread.class::isInstance);
        List<String> items = new ArrayList<>();
        Map<Expression, String> calls = new IdentityHashMap<>();
        for (int i = 0; i < plan.fields().size(); i++) {
            Expression field = plan.fields().get(i);
            boolean pruned =
                    placed && !read.includes(i) && field instanceof Constant constant && constant.value() == null;
            if (!pruned) {
                // A call that several fields share is made once.
                String value = calls.getOrDefault(field, names.row(plan.input()).of(field));
                String name = placed && i < plan.schema().size()
                        ? plan.schema().fields().get(i).name()
                        : null;
                if (name != null && field instanceof Call) {
                    calls.putIfAbsent(field, name);
                }
                items.add(name == null || name.equals(value) ? value : value + " AS " + name);
            }
        }
        return List.of("FOREACH " + number(plan.input()) + " GENERATE "
                + (items.isEmpty() ? "no field" : String.join(", ", items)));
    }

    @Override
    public List<String> unnest(Unnest plan) {
        return List.of("FLATTEN "
                + plan.columns().stream().map(names.row(plan.input())::name).collect(Collectors.joining(", ")) + " OF "
                + number(plan.input()));
    }

    @Override
    public List<String> group(Group plan) {
        List<String> sides = new ArrayList<>();
        List<String> lines = new ArrayList<>();
        for (Group.Side side : plan.sides()) {
            List<Expression> keys = side.keys().stream()
                    .filter(key -> !Cogroup.isNullOwner(key))
                    .toList();
            sides.add(number(side.input())
                    + (keys.stream().allMatch(Constant.class::isInstance) ? " ALL" : keys(side.input(), keys)));
            String of = plan.sides().size() > 1 ? " of " + number(side.input()) : "";
            lines.add(
                    side.collects()
                            ? "builds bags" + of
                            : side.aggregates().isEmpty()
                                    ? "keeps only the keys" + of
                                    : "folds " + String.join(", ", names.aggregates(side)) + of
                                            + " without building bags");
        }
        lines.add(0, "GROUP " + String.join(", ", sides) + parallel(plan.distribution()));
        return lines;
    }

    @Override
    public List<String> join(Join plan) {
        List<Join.Side> sides = plan.sides();
        List<String> lines = new ArrayList<>();
        if (sides.get(0).keys().isEmpty()) {
            lines.add("CROSS " + numbers(plan.inputs()) + parallel(plan.distribution()));
        } else {
            List<String> parts = new ArrayList<>(sides.stream()
                    .map(side -> number(side.input()) + keys(side.input(), side.keys()))
                    .toList());
            boolean left = sides.get(0).preserved();
            boolean right = sides.get(sides.size() - 1).preserved();
            parts.set(
                    0,
                    parts.get(0)
                            + (left && right ? " FULL OUTER" : left ? " LEFT OUTER" : right ? " RIGHT OUTER" : ""));
            lines.add("JOIN " + String.join(", ", parts)
                    + (plan.hint() == Join.Hint.NONE
                            ? ""
                            : " USING '" + plan.hint().name().toLowerCase(Locale.ROOT) + "'")
                    + parallel(plan.distribution()));
        }
        JoinMethod method = estimate.joinMethods().get(plan);
        if (method != null) {
            lines.addAll(describe(plan, method));
        }
        return lines;
    }

    private List<String> describe(Join plan, JoinMethod method) {
        List<Plan> sides = new ArrayList<>(plan.inputs());
        List<String> lines = new ArrayList<>();
        if (method instanceof JoinMethod.Adaptive adaptive) {
            lines.add("runs " + number(sides.get(adaptive.measured()))
                    + " first, and holds it in memory if it is small; otherwise:");
            lines.addAll(describe(plan, adaptive.fallback()));
        } else if (method instanceof JoinMethod.Broadcast broadcast) {
            Plan flowing = sides.remove(broadcast.streamed());
            lines.add("holds " + numbers(sides) + " in memory, and looks up each row of " + number(flowing));
        } else if (method instanceof JoinMethod.Shuffle shuffle) {
            lines.add("partitions every side by key, then joins each partition");
            if (shuffle.spread()) {
                lines.add("samples " + number(sides.get(0))
                        + ", spreads its hot keys over several tasks, and copies their rows of "
                        + number(sides.get(1)) + " to each");
            }
        }
        return lines;
    }

    @Override
    public List<String> sort(Sort plan) {
        return List.of("ORDER " + number(plan.input()) + " BY "
                + names.row(plan.input()).order(plan.keys()) + parallel(plan.distribution()));
    }

    @Override
    public List<String> limit(Limit plan) {
        return List.of(
                "LIMIT " + number(plan.input()) + " " + names.row(plan.input()).of(plan.count()));
    }

    @Override
    public List<String> topN(TopN plan) {
        return List.of(
                "ORDER " + number(plan.input()) + " BY "
                        + names.row(plan.input()).order(plan.keys()) + " LIMIT " + plan.count(),
                "keeps the leading rows without sorting the rest");
    }

    @Override
    public List<String> groupLimit(GroupLimit plan) {
        return List.of(
                "SHORTLIST " + number(plan.input()) + keys(plan.input(), plan.groupKeys()),
                "drops rows that cannot be among the first " + plan.count() + " of their group by "
                        + names.row(plan.input()).order(List.of(plan.key())));
    }

    @Override
    public List<String> rank(Rank plan) {
        return List.of("RANK " + number(plan.input())
                + (plan.keys().isEmpty() ? "" : " BY " + names.row(plan.input()).order(plan.keys()))
                + (plan.dense() ? " DENSE" : ""));
    }

    @Override
    public List<String> window(Window plan) {
        ExpressionText row = names.row(plan.input());
        return List.of(
                "WINDOW " + number(plan.input())
                        + (plan.partitionKeys().isEmpty() ? "" : " PARTITION BY " + row.list(plan.partitionKeys()))
                        + (plan.orderKeys().isEmpty()
                                ? ""
                                : " ORDER BY "
                                        + row.order(plan.orderKeys().stream()
                                                .map(Window.Key::plain)
                                                .toList())),
                "adds " + String.join(", ", names.calls(plan)));
    }

    @Override
    public List<String> distinct(Distinct plan) {
        return List.of("DISTINCT " + number(plan.input()) + parallel(plan.distribution()));
    }

    @Override
    public List<String> union(Union plan) {
        return List.of("UNION " + numbers(plan.inputs()));
    }

    @Override
    public List<String> stream(Stream plan) {
        return List.of(
                "STREAM " + number(plan.input()) + " THROUGH `" + plan.command().line() + "`");
    }
}
