package trotter.lsp;

import java.nio.file.Path;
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
import trotter.session.analysis.ScriptAnalysis;
import trotter.session.script.ScriptRequest;

/**
 * What is wrong with one version of a document, and what its names stand for. It keeps no plan and no session.
 *
 * @param source the document's text, as the spans name it
 * @param errors with the warnings, but without the differences from Apache Pig
 * @param others the other files that the script names, as the editor would show them
 */
record DocumentAnalysis(
        Document document,
        Source source,
        List<Finding> errors,
        Symbols symbols,
        Set<String> filesRead,
        Map<Source, Document> others) {
    static DocumentAnalysis of(
            ScriptAnalysis analysis, Session session, ScriptRequest script, Document document, List<Document> open) {
        Map<Source, Document> others = new IdentityHashMap<>();
        session.scripts().paths().forEach((source, path) -> others.put(source, shown(source, Path.of(path), open)));
        return new DocumentAnalysis(
                document,
                Objects.requireNonNull(script.text()),
                Linter.ofAnalysis(analysis),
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
