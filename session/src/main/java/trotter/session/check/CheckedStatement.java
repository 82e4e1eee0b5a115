package trotter.session.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import trotter.formats.Formats;
import trotter.language.analysis.Analyser;
import trotter.language.catalog.FunctionSpec;
import trotter.language.expression.Call;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.plan.Plan;
import trotter.language.plan.Sink;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.syntax.FunctionClause;
import trotter.language.syntax.Name;
import trotter.language.syntax.Operation;
import trotter.language.syntax.Statement;
import trotter.session.command.Commands;
import trotter.session.state.SessionContext;

/** One statement as the detectors of differences see it: its syntax, the plan that it added, and its neighbours. */
final class CheckedStatement {
    private final SyntaxNodes parts;
    private final List<CheckedStatement> script;
    private final int index;
    private final List<Plan> plans = new ArrayList<>();
    private final List<Expression> expressions = new ArrayList<>();
    private final List<Sink> sinks;
    private final List<Transfer> loads = new ArrayList<>();
    private final List<Transfer> stores = new ArrayList<>();
    private final @Nullable Plan input;
    private final SessionContext context;
    private final String folder;
    private final Settings settings;
    private final boolean typesKnown;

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
            return Formats.names().stream().anyMatch(this::uses);
        }

        boolean has(String option) {
            return format.arguments().stream().anyMatch(argument -> argument.contains(option));
        }

        boolean isIn(Transfer other) {
            return (path + "/").startsWith(other.path + "/");
        }
    }

    /**
     * @param script the earlier statements, to which this one and the later ones will be added
     * @param seen the nodes that earlier statements made
     */
    CheckedStatement(
            SyntaxNodes parts,
            @Nullable Plan input,
            List<CheckedStatement> script,
            Analyser analyser,
            List<Sink> sinks,
            Set<Plan> seen,
            SessionContext context,
            boolean typesKnown) {
        this.parts = parts;
        this.script = script;
        this.sinks = sinks;
        this.context = context;
        this.typesKnown = typesKnown;
        index = script.size();
        folder = context.localFolder();
        settings = context.settings();
        this.input = input;
        if (statement() instanceof Statement.Assignment) {
            gather(analyser.plan(null), seen);
        }
        parts.defined().forEach(alias -> gather(analyser.plan(alias), seen));
        sinks.forEach(sink -> gather(sink.input(), seen));
        Set<Expression> found = Collections.newSetFromMap(new IdentityHashMap<>());
        Stream.concat(plans.stream().map(Plan::expressions), sinks.stream().map(Sink::expressions))
                .flatMap(List::stream)
                .forEach(root -> Expressions.any(root, node -> {
                    if (found.add(node)) {
                        expressions.add(node);
                    }
                    return false;
                }));
        parts.all(Operation.Load.class).forEach(load -> loads.add(transfer(load.location(), load.using(), analyser)));
        parts.all(Statement.Store.class)
                .forEach(store -> stores.add(transfer(store.location(), store.using(), analyser)));
    }

    private void gather(@Nullable Plan plan, Set<Plan> seen) {
        if (plan != null && seen.add(plan)) {
            plans.add(plan);
            plan.inputs().forEach(each -> gather(each, seen));
        }
    }

    private Transfer transfer(Name location, @Nullable FunctionClause using, Analyser analyser) {
        return new Transfer(
                path(location.text()),
                using == null ? new FunctionSpec("PigStorage") : analyser.function(using),
                location.span());
    }

    /** A location as it reads from the working folder of this statement. */
    String path(String written) {
        try {
            return written.contains(":/")
                    ? written
                    : context.fileSystems().resolve(written, folder).path();
        } catch (ScriptException noPlace) {
            return written;
        }
    }

    Statement statement() {
        return parts.statement();
    }

    SyntaxNodes parts() {
        return parts;
    }

    /** False if an untyped value may be only the check's guess. */
    boolean typesKnown() {
        return typesKnown;
    }

    /** The first relation that it names. */
    Optional<Plan> input() {
        return Optional.ofNullable(input);
    }

    List<Sink> sinks() {
        return sinks;
    }

    Stream<Transfer> loads() {
        return loads.stream();
    }

    Stream<Transfer> stores() {
        return stores.stream();
    }

    Stream<Transfer> transfers() {
        return Stream.concat(loads(), stores());
    }

    /** As they were at this statement. */
    Settings settings() {
        return settings;
    }

    <T> Stream<T> syntax(Class<T> type) {
        return parts.all(type).stream();
    }

    <T extends Plan> Stream<T> plans(Class<T> type) {
        return plans.stream().filter(type::isInstance).map(type::cast);
    }

    <T extends Expression> Stream<T> expressions(Class<T> type) {
        return expressions.stream().filter(type::isInstance).map(type::cast);
    }

    Stream<Call> calls(String... names) {
        return expressions(Call.class)
                .filter(call -> List.of(names).contains(call.function().spec().name()));
    }

    /** The statement's place, if any item is found. */
    Stream<Span> ifAny(Stream<?> items) {
        return items.limit(1).map(item -> statement().span());
    }

    Stream<CheckedStatement> earlier() {
        return script.subList(0, index).stream();
    }

    Stream<CheckedStatement> later() {
        return script.subList(index + 1, script.size()).stream();
    }

    /** The STOREs that wait in the batch as this statement is read. */
    Stream<Transfer> pending() {
        return IntStream.iterate(index - 1, at -> at >= 0 && !script.get(at).runsBatch(), at -> at - 1)
                .mapToObj(script::get)
                .flatMap(CheckedStatement::stores);
    }

    /** Whether a STORE follows before the batch runs. */
    boolean storeFollows() {
        return later().takeWhile(site -> !site.runsBatch()).anyMatch(site -> !site.stores.isEmpty());
    }

    private boolean runsBatch() {
        Statement statement = statement();
        return statement instanceof Statement.Dump
                || statement instanceof Statement.Show
                || statement instanceof Statement.Illustrate
                || (statement instanceof Statement.RunScript run && run.file() == null)
                || (statement instanceof Statement.Command command && Commands.needsBatchRun(command.kind()));
    }
}
