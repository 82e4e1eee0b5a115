package trotter.lint;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import trotter.formats.file.FileSystems;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.syntax.CommandClause;
import trotter.language.syntax.CommandKind;
import trotter.language.syntax.Name;
import trotter.language.syntax.Operation;
import trotter.language.syntax.Statement;
import trotter.session.Session;
import trotter.session.analysis.ScriptAnalysis;

/** Finds what a run needs and analysis never asks for: job jars, shipped files and file systems. It connects to nothing. */
final class MissingParts {
    private static final Pattern SCHEME = Pattern.compile("(?i)(?:^|[,{'])\\s*(?!file:)([a-z][a-z0-9+.-]*):/");

    private final Session session;
    private final Set<String> schemes = new HashSet<>();
    private final List<Finding> findings = new ArrayList<>();

    private MissingParts(Session session) {
        this.session = session;
    }

    static List<Finding> in(ScriptAnalysis analysis, Session session) {
        MissingParts parts = new MissingParts(session);
        FileSystems fileSystems = session.context().fileSystems();
        fileSystems.restrict(FileSystems.Access.READ_LOCAL);
        try {
            Linter.statements(analysis).forEach(parts::check);
        } finally {
            fileSystems.restrict(FileSystems.Access.FULL);
        }
        return parts.findings;
    }

    /** Only the job jars and shipped files. To look for a file system, Hadoop may load a class that the script names. */
    static List<Finding> files(List<CheckedStatement> statements, Session session) {
        MissingParts parts = new MissingParts(session);
        statements.stream()
                .filter(checked -> checked.classes().contains(Operation.Native.class)
                        || checked.classes().contains(CommandClause.class))
                .forEach(parts::checkFiles);
        return parts.findings;
    }

    private void checkFiles(CheckedStatement checked) {
        checked.syntax(Operation.Native.class).forEach(job -> require(job.jar(), "give -jars a folder that holds it"));
        checked.syntax(CommandClause.class)
                .flatMap(command -> Stream.ofNullable(command.ship()).flatMap(List::stream))
                .forEach(file -> require(file, "check this script where the file is"));
    }

    private void check(CheckedStatement checked) {
        checkFiles(checked);
        checked.transfers()
                .forEach(transfer -> checkSchemes(transfer.path(), transfer.span(), transfer.isBuiltIn(), checked));
        checked.syntax(Statement.Command.class)
                .filter(command -> command.kind() != CommandKind.SH)
                .flatMap(command -> command.words().stream())
                .forEach(word -> checkSchemes(word.text(), word.span(), true, checked));
    }

    private void require(Name file, String advice) {
        try {
            session.newDriver().registrations().localFiles(file.text());
        } catch (ScriptException missing) {
            findings.add(Finding.of(Diagnostic.unchecked(
                    file.span().text() + " is not on this machine, and a run needs it", file.span(), advice)));
        }
    }

    /** @param isFile false if a user's loader may have a scheme of its own, such as {@code jdbc:} */
    private void checkSchemes(String location, Span span, boolean isFile, CheckedStatement checked) {
        for (MatchResult match : SCHEME.matcher(location).results().toList()) {
            String scheme = match.group(1).toLowerCase(Locale.ROOT);
            try {
                if (!schemes.contains(scheme)
                        && !session.context().hadoop().has(scheme, checked.settings())
                        && isFile) {
                    throw FileSystems.unknownScheme("", scheme);
                }
            } catch (ScriptException missing) {
                schemes.add(scheme);
                findings.add(new Finding(
                        Finding.Kind.UNCHECKED,
                        missing.diagnostics()
                                .get(0)
                                .withSeverity(Diagnostic.Severity.WARNING)
                                .orAt(span)));
            }
        }
    }
}
