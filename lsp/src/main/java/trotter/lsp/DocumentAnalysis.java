package trotter.lsp;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import trotter.language.source.Source;
import trotter.language.source.Span;
import trotter.language.symbol.Symbols;
import trotter.lint.Finding;
import trotter.lint.Linter;
import trotter.session.Session;
import trotter.session.analysis.AnalysisPolicy;
import trotter.session.analysis.ScriptAnalysis;
import trotter.session.script.ScriptRequest;

/**
 * What is wrong with one version of a document, and what its names stand for. It keeps no plan and no session.
 *
 * @param source the document's text, as the spans name it
 * @param others the other files that the script names, as the editor would show them
 */
record DocumentAnalysis(
        Document document,
        Source source,
        List<Finding> findings,
        Symbols symbols,
        Set<String> filesRead,
        Map<Source, Document> others) {
    static DocumentAnalysis of(Session session, ScriptRequest script, Document document, List<Document> open) {
        ScriptAnalysis analysis = session.analyse(script, AnalysisPolicy.UNTRUSTED);
        session.context().cancellation().throwIfRequested();
        List<Finding> findings = new ArrayList<>();
        // The analysis has its own errors. From here on, only an internal error of the linter can come.
        session.context()
                .observeWith(bug -> findings.add(Finding.of(bug.diagnostics().get(0))));
        session.context()
                .alsoLookIn(
                        document.path() == null
                                ? null
                                : String.valueOf(document.path().getParent()));
        session.perform(() -> findings.addAll(Linter.findings(analysis, session)));
        analysis.symbols().misspellings().forEach(hint -> findings.add(Finding.of(hint)));

        Map<Source, Document> others = new IdentityHashMap<>();
        session.scripts().paths().forEach((source, path) -> others.put(source, shown(source, Path.of(path), open)));
        return new DocumentAnalysis(
                document,
                Objects.requireNonNull(script.text()),
                findings,
                analysis.symbols(),
                analysis.filesRead(),
                others);
    }

    private static Document shown(Source source, Path file, List<Document> open) {
        return open.stream()
                .filter(each -> file.equals(each.path()))
                .findFirst()
                .orElseGet(() -> new Document(
                        file.toUri().toString(),
                        file,
                        0,
                        new LineIndex(source.text(), source.text().startsWith("\uFEFF") ? 1 : 0)));
    }

    List<Symbols.Occurrence> at(Position position) {
        return symbols.at(source, document.lines().offset(position));
    }

    /** For a place in this document. */
    Range range(Span place) {
        return document.lines().range(place.start(), place.end());
    }

    /** Empty if the editor cannot open the place's text, as for a script in a jar. */
    Optional<Location> location(Span place) {
        return Optional.ofNullable(place.source() == source ? document : others.get(place.source()))
                .map(file -> new Location(file.uri(), file.lines().range(place.start(), place.end())));
    }
}
