package trotter.lint;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import trotter.language.plan.Plan;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;
import trotter.language.source.Span;
import trotter.language.syntax.Statement;
import trotter.session.Session;
import trotter.session.analysis.AnalysedStatement;
import trotter.session.analysis.AnalysisPolicy;
import trotter.session.analysis.ScriptAnalysis;
import trotter.session.outcome.ExitCode;
import trotter.session.outcome.Observer;
import trotter.session.register.JarFolders;
import trotter.session.script.ScriptRequest;
import trotter.session.state.SessionContext;

/** Finds the places in an analysed script that touch a {@link Difference} from Apache Pig. */
public final class Linter {
    private Linter() {}

    /** Checks one script as Apache Pig does, and then warns the session's observer of the differences. */
    public static ExitCode check(Session session, ScriptRequest script) {
        Observer observer = session.context().observer();
        HeldDiagnostics held = new HeldDiagnostics(observer);
        session.context().observeWith(held);
        ScriptAnalysis analysis = session.analyse(script, AnalysisPolicy.ONLINE);
        session.context().observeWith(observer);
        List<Diagnostic> needs = analysis.emptyDefaults().isEmpty() ? List.of() : neededValues(session, script);
        if (needs.stream().anyMatch(need -> need.severity() == Diagnostic.Severity.ERROR)) {
            // As after an undefined parameter, other errors would only mislead.
            observer.failed(new ScriptException(needs, null));
            return ExitCode.INVALID;
        }
        needs.forEach(observer::warned);
        held.release();
        Set<String> reported = analysis.diagnostics().stream()
                .map(diagnostic -> String.valueOf(diagnostic.span()))
                .collect(Collectors.toSet());
        ExitCode linted = session.perform(() -> Stream.concat(
                        differences(analysis, statements(analysis)).stream(),
                        MissingParts.in(analysis, session).stream()
                                .filter(part -> !reported.contains(
                                        String.valueOf(part.diagnostic().span()))))
                .forEach(finding -> observer.warned(finding.diagnostic())));
        return analysis.exitCode() == ExitCode.SUCCESS ? linted : analysis.exitCode();
    }

    /**
     * It takes several analyses to tell which empty defaults need a value. Those are offline, so that no backtick runs again and no
     * pipe is read again.
     */
    private static List<Diagnostic> neededValues(Session session, ScriptRequest script) {
        SessionContext context = session.context();
        return new BulkCheck(
                        context.host(),
                        context.settings(),
                        script.parameters(),
                        script.parameterFiles(),
                        new JarFolders(List.of()))
                .neededValues(context.host().folder().resolve(script.name()));
    }

    /** All that a check reports of an offline analysis. It runs no code of the script's, and needs a deep stack. */
    public static List<Finding> findings(ScriptAnalysis analysis) {
        return findings(analysis, statements(analysis));
    }

    /** The same, with the job jars and shipped files that the session does not find. */
    public static List<Finding> findings(ScriptAnalysis analysis, Session session) {
        List<CheckedStatement> statements = statements(analysis);
        List<Finding> findings = findings(analysis, statements);
        findings.addAll(MissingParts.files(statements, session));
        return findings;
    }

    private static List<Finding> findings(ScriptAnalysis analysis, List<CheckedStatement> statements) {
        List<Finding> findings = ofAnalysis(analysis);
        List<Diagnostic> unsupported = new ArrayList<>();
        statements.forEach(statement -> unsupported.addAll(UnsupportedFeatures.in(statement)));
        if (onlyDefines(analysis)) {
            analysis.uncalledMacros()
                    .forEach(body -> body.forEach(
                            statement -> unsupported.addAll(UnsupportedFeatures.in(SyntaxNodes.of(statement)))));
        }
        Set<String> reported =
                analysis.diagnostics().stream().map(Diagnostic::message).collect(Collectors.toSet());
        unsupported.stream()
                .filter(error -> !reported.contains(error.message()))
                .map(Finding::of)
                .forEach(findings::add);
        findings.addAll(differences(analysis, statements));
        for (Span backticks : analysis.skippedBackticks()) {
            findings.add(new Finding(
                    Finding.Kind.NOTE,
                    Diagnostic.warning("this command was not run", backticks)
                            .withNote("pig -check on this script alone runs it")));
        }
        return findings;
    }

    /** The findings that need no detector: what the analysis reported, and the syntax errors in macros that nothing calls. */
    public static List<Finding> ofAnalysis(ScriptAnalysis analysis) {
        List<Finding> findings = new ArrayList<>();
        analysis.diagnostics().forEach(diagnostic -> findings.add(Finding.of(diagnostic)));
        // Other scripts will call the macros of a library, but a script's own unused macro stops nothing.
        Finding.Kind kind = onlyDefines(analysis) ? Finding.Kind.MISTAKE : Finding.Kind.WARNING;
        for (Statement statement :
                analysis.uncalledMacros().stream().flatMap(List::stream).toList()) {
            if (statement instanceof Statement.Invalid invalid) {
                findings.add(new Finding(kind, invalid.diagnostic()));
            }
        }
        return findings;
    }

    static boolean onlyDefines(ScriptAnalysis analysis) {
        return analysis.statements().stream()
                .map(AnalysedStatement::statement)
                .allMatch(statement -> statement instanceof Statement.DefineFunction
                        || statement instanceof Statement.DefineCommand
                        || statement instanceof Statement.Register
                        || statement instanceof Statement.SetProperty);
    }

    /** One finding for each difference and line, however often a macro repeats the line. */
    private static List<Finding> differences(ScriptAnalysis analysis, List<CheckedStatement> statements) {
        List<Difference> differences = Difference.all();
        Set<List<Object>> reported = new HashSet<>();
        List<Finding> found = new ArrayList<>();
        for (Source source : analysis.texts()) {
            WrittenText text = WrittenText.of(source);
            differences.forEach(difference -> difference.findIn(text, found));
        }
        Map<Set<Class<?>>, List<Difference>> byClasses = new HashMap<>();
        for (CheckedStatement statement : statements) {
            byClasses
                    .computeIfAbsent(
                            statement.classes(),
                            classes -> differences.stream()
                                    .filter(each -> each.concerns(classes))
                                    .toList())
                    .forEach(difference -> difference.findIn(statement, found));
            assert differences.stream()
                            .allMatch(each -> each.concerns(statement.classes())
                                    || each.detector()
                                            .apply(statement)
                                            .findAny()
                                            .isEmpty())
                    : "a difference lacks a subject for "
                            + statement.statement().span().text();
        }
        return found.stream()
                .filter(finding -> {
                    Span place = Objects.requireNonNull(finding.diagnostic().span());
                    return reported.add(List.of(
                            finding.diagnostic().message(), place.source().name(), place.line()));
                })
                .toList();
    }

    static List<CheckedStatement> statements(ScriptAnalysis analysis) {
        Set<String> imports = analysis.imports().stream().map(Source::name).collect(Collectors.toSet());
        List<CheckedStatement> all = new ArrayList<>();
        Map<Object, ScriptSoFar> scripts = new IdentityHashMap<>();
        Set<Plan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (AnalysedStatement analysed : analysis.statements()) {
            all.add(scripts.computeIfAbsent(analysed.namespace(), first -> new ScriptSoFar(imports))
                    .add(analysed, seen));
        }
        return all;
    }
}
