package trotter.lint;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import trotter.formats.BuiltinFormat;
import trotter.formats.file.FileSystems;
import trotter.language.catalog.FunctionSpec;
import trotter.language.expression.Call;
import trotter.language.expression.Column;
import trotter.language.expression.Expression;
import trotter.language.plan.Plan;
import trotter.language.plan.Sink;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.syntax.FunctionClause;
import trotter.language.syntax.Name;
import trotter.language.syntax.Operation;
import trotter.language.syntax.Statement;
import trotter.session.analysis.AnalysedStatement;
import trotter.session.command.GruntCommands;

/** One statement as the detectors of differences see it: its syntax, the plan that it added, and its neighbours. */
final class CheckedStatement {
    private final AnalysedStatement analysed;
    private final SyntaxNodes nodes;
    private final List<CheckedStatement> script;
    private final int index;
    private final List<Plan> plans = new ArrayList<>();
    private final List<Expression> expressions = new ArrayList<>();
    private final List<Sink> sinks;
    private final List<Transfer> loads = new ArrayList<>();
    private final List<Transfer> stores = new ArrayList<>();
    private final List<Transfer> pending;
    private final List<MatchResult> directives;
    private final Map<String, Plan> inputs = new LinkedHashMap<>();
    private final List<RowOrders.Use> orderUses = new ArrayList<>();
    private final List<MacroCall> macroCalls = new ArrayList<>();
    private final Set<Class<?>> classes = new HashSet<>();
    private final Set<String> macroAliases;
    private final boolean imported;
    private @Nullable WrittenText written;

    /**
     * A LOAD or a STORE.
     *
     * @param path absolute, unless it is not on this machine
     */
    record Transfer(String path, FunctionSpec format, Span span) {
        boolean uses(String shortName) {
            return ("." + format.name()).endsWith("." + shortName);
        }

        boolean isBuiltIn() {
            return BuiltinFormat.has(format.name().substring(format.name().lastIndexOf('.') + 1));
        }

        boolean has(String option) {
            return format.arguments().stream().anyMatch(argument -> argument.contains(option));
        }

        boolean isIn(Transfer other) {
            return path.startsWith(other.path)
                    && (path.length() == other.path.length() || path.charAt(other.path.length()) == '/');
        }
    }

    /** @param seen the plan nodes that earlier statements made */
    CheckedStatement(AnalysedStatement analysed, ScriptSoFar earlier, Set<Plan> seen) {
        this.analysed = analysed;
        script = earlier.statements;
        nodes = SyntaxNodes.of(analysed.statement());
        index = script.size();
        pending = index == 0 ? List.of() : script.get(index - 1).pendingAfter();
        nodes.inputs().forEach(alias -> inputs.computeIfAbsent(alias, earlier.plans::get));
        imported = earlier.imports.contains(
                analysed.statement().span().outermost().source().name());
        directives = earlier.directives(analysed.statement().span().outermost().source());
        macroAliases = earlier.macroAliases(nodes);
        sinks = analysed.sinks().stream()
                .filter(sink -> !(sink.action() instanceof Sink.Dump))
                .toList();
        analysed.plans().values().forEach(plan -> gather(plan, seen));
        sinks.forEach(sink -> gather(sink.input(), seen));
        plans.forEach(plan -> orderUses.addAll(earlier.orders.usesIn(plan)));
        Set<Expression> found = Collections.newSetFromMap(new IdentityHashMap<>());
        plans.forEach(plan -> gather(plan.expressions(), found));
        sinks.forEach(sink -> gather(sink.expressions(), found));
        nodes.all(Operation.Load.class).forEach(load -> loads.add(transfer(load.location(), load.using(), earlier)));
        nodes.all(Statement.Store.class)
                .forEach(store -> stores.add(transfer(store.location(), store.using(), earlier)));
        for (Span call = statement().span().call(); call != null; call = call.call()) {
            macroCalls.add(earlier.macroCalls.computeIfAbsent(call, MacroCall::at));
        }
        classes.add(Statement.class);
        for (List<?> all : List.of(nodes.nodes(), plans, expressions, orderUses, macroCalls)) {
            for (Object node : all) {
                if (!(node instanceof Column || node instanceof Name)) {
                    classes.add(node.getClass());
                }
            }
        }
    }

    /** Nested aliases share their nodes. Columns are too many to track, and have nothing inside. */
    private void gather(List<Expression> roots, Set<Expression> found) {
        for (Expression root : roots) {
            if (root instanceof Column || found.add(root)) {
                expressions.add(root);
                gather(root.children(), found);
                gather(root.bodies(), found);
            }
        }
    }

    private void gather(Plan plan, Set<Plan> seen) {
        if (seen.add(plan)) {
            plans.add(plan);
            plan.inputs().forEach(each -> gather(each, seen));
        }
    }

    private Transfer transfer(Name location, @Nullable FunctionClause using, ScriptSoFar earlier) {
        FunctionSpec format = using == null ? new FunctionSpec("PigStorage") : earlier.function(using);
        return new Transfer(path(location.text()), format, location.span());
    }

    /** A location as it reads from the working folder of this statement. */
    String path(String written) {
        try {
            return written.contains(":/")
                    ? written
                    : new FileSystems(List.of())
                            .resolve(written, analysed.folder())
                            .path();
        } catch (ScriptException noPlace) {
            return written;
        }
    }

    /** The classes of its syntax nodes, plans, expressions, uses of an order and macro calls, other than columns and names. */
    Set<Class<?>> classes() {
        return classes;
    }

    /** The calls that it comes from, innermost first. */
    List<MacroCall> macroCalls() {
        return macroCalls;
    }

    Statement statement() {
        return nodes.statement();
    }

    AnalysedStatement analysed() {
        return analysed;
    }

    /** The {@code %declare} and {@code %default} lines of its file, or of its macro call's. Group 1 is the word, and 2 the name. */
    List<MatchResult> directives() {
        return directives;
    }

    SyntaxNodes nodes() {
        return nodes;
    }

    /** False if a value may be untyped only because its type is unresolved. */
    boolean typesKnown() {
        return analysed.resolved();
    }

    /** The first relation that it names. */
    Optional<Plan> input() {
        return nodes.inputs().stream().findFirst().flatMap(this::input);
    }

    Optional<Plan> input(String alias) {
        return Optional.ofNullable(inputs.get(alias));
    }

    /** The relations that it names. */
    Collection<Plan> inputs() {
        return inputs.values();
    }

    WrittenText written() {
        written = written == null ? new WrittenText(statement().span()) : written;
        return written;
    }

    /** Whether it, or the macro call that it comes from, is in an imported file. */
    boolean isImported() {
        return imported;
    }

    /** The relations that its macro has defined or read up to here, both as written and as they were renamed. */
    Set<String> macroAliases() {
        return macroAliases;
    }

    /** The places where its result depends on an accidental order. */
    Stream<Span> orderUses(RowOrders.Dependence dependence) {
        return orderUses.stream().filter(use -> use.dependence() == dependence).map(RowOrders.Use::span);
    }

    List<Sink> sinks() {
        return sinks;
    }

    Stream<Transfer> stores() {
        return stores.stream();
    }

    /** The places of the LOADs that pass a test. */
    Stream<Span> loads(Predicate<Transfer> test) {
        return loads.stream().filter(test).map(Transfer::span);
    }

    Stream<Span> stores(Predicate<Transfer> test) {
        return stores().filter(test).map(Transfer::span);
    }

    Stream<Transfer> transfers() {
        return Stream.concat(loads.stream(), stores());
    }

    /** As they were at this statement. */
    Settings settings() {
        return analysed.settings();
    }

    <T> Stream<T> syntax(Class<T> type) {
        return nodes.all(type).stream();
    }

    <T extends Plan> Stream<T> plans(Class<T> type) {
        return SyntaxNodes.only(type, plans).stream();
    }

    <T extends Expression> Stream<T> expressions(Class<T> type) {
        return SyntaxNodes.only(type, expressions).stream();
    }

    Stream<Call> calls(String... names) {
        return expressions(Call.class)
                .filter(call -> List.of(names).contains(call.function().spec().name()));
    }

    /** The statement's place if there are any items, and otherwise nothing. */
    Stream<Span> ifAny(Stream<?> items) {
        return items.limit(1).map(item -> statement().span());
    }

    /** The statement's place if it added a plan node that passes a test. */
    <T extends Plan> Stream<Span> ifPlan(Class<T> type, Predicate<T> test) {
        return ifAny(plans(type).filter(test));
    }

    Stream<CheckedStatement> earlier() {
        return script.subList(0, index).stream();
    }

    Stream<CheckedStatement> later() {
        return script.subList(index + 1, script.size()).stream();
    }

    /** The STOREs that wait in the batch as this statement is read. */
    Stream<Transfer> pending() {
        return pending.stream();
    }

    private List<Transfer> pendingAfter() {
        return runsBatch()
                ? List.of()
                : stores.isEmpty()
                        ? pending
                        : Stream.concat(stores(), pending()).toList();
    }

    /** Whether a STORE follows before the batch runs. */
    boolean storeFollows() {
        return later().takeWhile(checked -> !checked.runsBatch()).anyMatch(checked -> !checked.stores.isEmpty());
    }

    private boolean runsBatch() {
        return GruntCommands.runsBatch(statement());
    }
}
