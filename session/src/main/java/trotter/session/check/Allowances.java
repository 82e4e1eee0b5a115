package trotter.session.check;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import trotter.compat.python.PythonFiles;
import trotter.engine.builtin.Builtins;
import trotter.formats.Formats;
import trotter.formats.compression.Codec;
import trotter.language.analysis.Analyser;
import trotter.language.catalog.Catalog;
import trotter.language.parameter.Placeholders;
import trotter.language.plan.Sink;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.syntax.FunctionClause;
import trotter.language.syntax.NestedOperation;
import trotter.language.syntax.Operation;
import trotter.language.syntax.Statement;
import trotter.session.state.SessionContext;

/** Checks a script away from home, where its parameters, jars and inputs may be missing, and says what that left unchecked. */
public final class Allowances implements Examiner, Guesses.Listener {
    private final SessionContext context;
    private final Placeholders standIns = new Placeholders();
    private final Doubts doubts = new Doubts(standIns);
    private final DifferenceFinder differences;
    private final Deque<Doubts.Entry> current = new ArrayDeque<>();
    private final Map<Diagnostic, Boolean> judged = new HashMap<>();
    private final Set<Diagnostic> unchecked = new LinkedHashSet<>();
    /** What is unsupported by its name alone, and so can be found where analysis does not get. */
    private final List<Diagnostic> refusals = new ArrayList<>();

    private final Set<String> absentClasses = new HashSet<>();
    private boolean lacksCode;
    /** Whether text that could not be read may define any name at all. */
    private boolean lacksNames;

    private boolean onlyDefines = true;

    public Allowances(SessionContext context) {
        this.context = context;
        differences = new DifferenceFinder(context);
    }

    public Placeholders standIns() {
        return standIns;
    }

    @Override
    public Catalog catalog(Catalog real) {
        return new Guesses(real, context, this);
    }

    @Override
    public boolean forgivesUnused() {
        return true;
    }

    @Override
    public boolean before(Statement statement, Analyser analyser) {
        current.push(doubts.begin(statement, analyser));
        differences.before(statement, analyser);
        noteRefusals(current.element().parts);
        onlyDefines &= statement instanceof Statement.DefineFunction
                || statement instanceof Statement.DefineCommand
                || statement instanceof Statement.Register
                || statement instanceof Statement.SetProperty;
        if (statement instanceof Statement.Register register && register.language() != null) {
            lacksCode = true;
            lacksNames |= register.namespace() == null;
            PythonFiles.engine(register.language().text(), register.language().span());
            unchecked.add(Diagnostic.warning(
                            "calls of these functions are not checked, since that would run the file",
                            register.path().span())
                    .withNote("pig -check on this script alone runs it"));
            return false;
        }
        return true;
    }

    @Override
    public void after(Statement statement, Analyser analyser, List<Sink> sinks) {
        Doubts.Entry entry = current.pop();
        doubts.end(entry, analyser);
        for (Sink sink : sinks) {
            if (sink.action() instanceof Sink.Store store) {
                noteCodec(store, statement.span());
            }
        }
        differences.add(entry.parts, analyser, sinks, entry.inherited == Doubt.NONE && !entry.guessedResult);
    }

    @Override
    public boolean excuses(Diagnostic mistake) {
        return judged.computeIfAbsent(mistake, this::judge);
    }

    private boolean judge(Diagnostic mistake) {
        Statement statement = current.isEmpty() ? null : current.element().parts.statement();
        if (mistake.cause() == Diagnostic.Cause.UNSUPPORTED) {
            return false;
        } else if (mistake.cause() == Diagnostic.Cause.ABSENT_FILE && statement != null) {
            absent(statement, mistake);
            return true;
        } else if (mistake.cause() == Diagnostic.Cause.UNKNOWN_NAME && lacksNames) {
            return true;
        }
        Span guess = doubts.excuse(mistake);
        if (guess != null && !(statement instanceof Statement.SetProperty)) {
            boolean parameter = !standIns.within(guess).stream().allMatch(Placeholders.Use::quoted);
            unchecked.add(
                    Diagnostic.warning("what depends on this is not checked in full", guess)
                            .withNote(
                                    parameter
                                            ? "give its parameters values with -p or -m"
                                            : "check it where its parameters, input and jars are, or name its fields and their types with AS"));
        }
        return guess != null;
    }

    private void absent(Statement statement, Diagnostic mistake) {
        Span place = Objects.requireNonNullElse(mistake.span(), statement.span());
        if (statement instanceof Statement.Command) {
            return;
        }
        lacksCode = true;
        if (!(statement instanceof Statement.Register)) {
            lacksNames = true;
            doubts.couldNotRead(place);
        }
        unchecked.add(
                Diagnostic.warning(place.text() + " is not on this machine, so what it defines is not checked", place)
                        .withNote(Objects.requireNonNullElse(mistake.label(), "check this script where the file is")));
    }

    @Override
    public boolean mayExist(String name, Diagnostic mistake) {
        boolean likeClass = name.contains(".") && !name.startsWith("org.apache.pig.builtin.");
        boolean unknown = mistake.cause() == Diagnostic.Cause.UNKNOWN_NAME;
        if (unknown && (Placeholders.occurIn(name) || (lacksCode && mistake.label() == null))) {
            return true;
        }
        // Jars also come from the command line, a scheduler or the cluster's class path.
        boolean elsewhere =
                !unknown || lacksCode || (likeClass && (mistake.label() == null || name.startsWith("org.apache.pig.")));
        if (elsewhere && absentClasses.add(name)) {
            unchecked.add(Diagnostic.warning(
                            mistake.message() + ", so its use is not checked",
                            current.element().parts.statement().span())
                    .withLabel(mistake.label())
                    .withNote("check it where its jars and files are; -Dpig.additional.jars=JARS adds jars"));
        }
        return elsewhere;
    }

    @Override
    public void guessedResult() {
        current.element().guessedResult = true;
    }

    @Override
    public void guessedSchema() {
        current.element().guessedSchema = true;
    }

    private void noteRefusals(SyntaxNodes parts) {
        for (FunctionClause clause : parts.all(FunctionClause.class)) {
            String name = clause.name().text();
            Diagnostic refusal =
                    Objects.requireNonNullElseGet(Formats.refusal(name), () -> new Builtins().unknown(name));
            if (refusal.cause() == Diagnostic.Cause.UNSUPPORTED) {
                refusals.add(refusal.orAt(clause.span()));
            }
        }
        parts.all(Operation.Order.class).forEach(order -> noteComparator(order.comparator()));
        parts.all(NestedOperation.Order.class).forEach(order -> noteComparator(order.comparator()));
    }

    /** A run finds out only when it starts to write. */
    private void noteCodec(Sink.Store store, Span span) {
        String storer = store.storer().name();
        try {
            switch (storer.substring(storer.lastIndexOf('.') + 1)) {
                case "PigStorage", "CSVExcelStorage" ->
                    Codec.ofOutput(store.location().written(), context.settings());
                case "JsonStorage" -> Codec.ofHadoop(context.settings());
                default -> {}
            }
        } catch (ScriptException refusal) {
            refusal.diagnostics().stream()
                    .filter(reason -> !Placeholders.occurIn(reason.message()))
                    .forEach(reason -> refusals.add(reason.orAt(span)));
        }
    }

    private void noteComparator(@Nullable FunctionClause comparator) {
        if (comparator != null) {
            refusals.add(Analyser.refusal(comparator));
        }
    }

    /**
     * @param reported the errors and warnings of the check itself
     * @param uncalled the bodies of the script's macros that nothing called
     */
    public ScriptReport report(String name, List<Finding> reported, List<List<Statement>> uncalled) {
        List<Finding> findings = new ArrayList<>(reported);
        for (Statement statement : uncalled.stream().flatMap(List::stream).toList()) {
            if (statement instanceof Statement.Invalid mistake) {
                findings.add(
                        new Finding(onlyDefines ? Finding.Kind.MISTAKE : Finding.Kind.WARNING, mistake.diagnostic()));
            } else if (onlyDefines) {
                noteRefusals(SyntaxNodes.of(statement));
            }
        }
        Set<String> said =
                reported.stream().map(finding -> finding.diagnostic().message()).collect(Collectors.toSet());
        refusals.stream()
                .filter(refusal -> !said.contains(refusal.message()))
                .map(Finding::ofError)
                .forEach(findings::add);
        findings.addAll(differences.findings());
        standIns.commands()
                .forEach(command -> findings.add(new Finding(
                        Finding.Kind.NOTE,
                        Diagnostic.warning("this command was not run", command)
                                .withNote("pig -check on this script alone runs it"))));
        unchecked.forEach(gap -> findings.add(new Finding(Finding.Kind.UNCHECKED, gap)));
        return new ScriptReport(
                name, findings, List.copyOf(standIns.parameters().keySet()), onlyDefines && !uncalled.isEmpty());
    }
}
