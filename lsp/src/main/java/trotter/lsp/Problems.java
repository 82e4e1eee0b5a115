package trotter.lsp;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticRelatedInformation;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic.Replacement;
import trotter.language.source.Span;
import trotter.language.symbol.Symbol;
import trotter.language.symbol.Symbols;
import trotter.lint.Finding;
import trotter.lint.Linter;
import trotter.session.Session;
import trotter.session.analysis.ScriptAnalysis;

/** A document's errors, warnings and differences as an editor shows them, and their quick fixes. */
record Problems(DocumentAnalysis script) {
    /** Runs the linter, and gives one for each problem, however many calls of a macro repeat it. */
    List<Diagnostic> diagnostics(ScriptAnalysis analysis, Session session) {
        List<Finding> findings = new ArrayList<>();
        Path file = script.document().path();
        session.context().alsoLookIn(file == null ? null : String.valueOf(file.getParent()));
        // The analysis has its own errors. From here on, only an internal error of the linter can come.
        session.context()
                .observeWith(bug -> findings.add(Finding.of(bug.diagnostics().get(0))));
        session.perform(() -> findings.addAll(Linter.findings(analysis, session)));
        Set<List<Object>> seen = new HashSet<>();
        return Stream.concat(findings.stream(), misspellings())
                .map(this::diagnostic)
                .filter(each -> seen.add(List.of(each.getRange(), each.getMessage())))
                .toList();
    }

    private Stream<Finding> misspellings() {
        return script.symbols().misspellings().stream().map(Finding::of);
    }

    /** The fixes for the problems on some lines. A difference from Apache Pig has none. */
    List<CodeAction> fixes(Range lines) {
        Map<TextEdit, CodeAction> fixes = new LinkedHashMap<>();
        for (Finding finding :
                Stream.concat(script.errors().stream(), misspellings()).toList()) {
            edit(finding).ifPresent(edit -> {
                Diagnostic problem = diagnostic(finding);
                if (shareALine(lines, problem.getRange()) || shareALine(lines, edit.getRange())) {
                    CodeAction fix = new CodeAction("Change to '" + edit.getNewText() + "'");
                    fix.setKind(CodeActionKind.QuickFix);
                    fix.setDiagnostics(List.of(problem));
                    fix.setEdit(new WorkspaceEdit(Map.of(script.document().uri(), List.of(edit))));
                    fixes.putIfAbsent(edit, fix);
                }
            });
        }
        return List.copyOf(fixes.values());
    }

    private static boolean shareALine(Range one, Range other) {
        return one.getStart().getLine() <= other.getEnd().getLine()
                && other.getStart().getLine() <= one.getEnd().getLine();
    }

    private Diagnostic diagnostic(Finding finding) {
        Span place = finding.diagnostic().span();
        Span shown = shown(place);
        List<String> lines = new ArrayList<>(List.of(finding.diagnostic().message()));
        lines.addAll(finding.diagnostic().details());
        List<DiagnosticRelatedInformation> related = new ArrayList<>();
        if (place != null && place != shown) {
            lines.add("at " + place);
            script.location(place).ifPresent(at -> related.add(new DiagnosticRelatedInformation(at, lines.get(0))));
        } else if (shown.call() != null) {
            script.location(shown.outermost())
                    .ifPresent(at -> related.add(new DiagnosticRelatedInformation(at, "in this call of the macro")));
        }
        Diagnostic diagnostic = new Diagnostic(script.range(shown), String.join("\n", lines), severity(finding), "pig");
        diagnostic.setRelatedInformation(related);
        return diagnostic;
    }

    private static DiagnosticSeverity severity(Finding finding) {
        return switch (finding.kind()) {
            case MISTAKE, UNSUPPORTED -> DiagnosticSeverity.Error;
            case DIFFERENCE, WARNING -> DiagnosticSeverity.Warning;
            case NOTE -> DiagnosticSeverity.Information;
            case UNCHECKED -> DiagnosticSeverity.Hint;
        };
    }

    /** A place in another file is shown at the macro call, IMPORT or {@code run} that led there, or else at the top. */
    private Span shown(@Nullable Span place) {
        if (place == null) {
            return new Span(script.source(), 0, 0);
        } else if (place.source() == script.source()) {
            return place;
        }
        Symbol file = Symbol.script(place.source());
        return shown(
                place.call() != null
                        ? place.call()
                        : script.symbols().all().stream()
                                .filter(each -> each.symbol().equals(file))
                                .map(Symbols.Occurrence::place)
                                .findFirst()
                                .orElse(null));
    }

    /**
     * Finds the text to replace at the problem's place, or else in a macro call that led there. There is no edit if the text
     * is in another file, comes from a parameter's value, or occurs twice.
     */
    private Optional<TextEdit> edit(Finding finding) {
        Replacement replacement = finding.diagnostic().replacement();
        if (replacement == null) {
            return Optional.empty();
        }
        Pattern written = Pattern.compile("(?<![\\w$]|\\$\\{)" + Pattern.quote(replacement.written()) + "(?!\\w)");
        for (Span place = finding.diagnostic().span(); place != null; place = place.call()) {
            List<MatchResult> found = written.matcher(place.text()).results().toList();
            if (found.size() == 1 && place.source() == script.source()) {
                int start = place.start() + found.get(0).start();
                return Optional.of(new TextEdit(
                        script.document()
                                .lines()
                                .range(start, start + replacement.written().length()),
                        replacement.meant()));
            } else if (!found.isEmpty()) {
                break;
            }
        }
        return Optional.empty();
    }
}
