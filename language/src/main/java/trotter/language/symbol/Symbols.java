package trotter.language.symbol;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import trotter.language.source.Diagnostic;
import trotter.language.source.Source;
import trotter.language.source.Span;

/**
 * Where each name in a script stands, and what it was resolved to. Substitution, macro expansion and analysis fill it in as
 * they work, so that an editor needs no rules of its own about names.
 */
public final class Symbols {
    /** A use or a definition. Text in a macro's body occurs once for each call. */
    public record Occurrence(Span place, Symbol symbol) {
        public boolean isDefinition() {
            return place.equals(symbol.place());
        }
    }

    private final List<Occurrence> occurrences = new ArrayList<>();
    private final List<Diagnostic> misspellings = new ArrayList<>();

    /** Keeps the error for a parameter that has no value, if a name that has one is so near that this may be a misspelling. */
    public void noteUndefined(Diagnostic error) {
        if (error.replacement() != null) {
            misspellings.add(error.withSeverity(Diagnostic.Severity.WARNING).because(Diagnostic.Cause.UNCHECKED));
        }
    }

    public List<Diagnostic> misspellings() {
        return Collections.unmodifiableList(misspellings);
    }

    public void define(Symbol symbol) {
        use(Objects.requireNonNull(symbol.place()), symbol);
    }

    public void use(Span place, Symbol symbol) {
        occurrences.add(new Occurrence(place, symbol));
    }

    /** In the order of their resolution, so a parameter comes before whatever its value names. */
    public List<Occurrence> all() {
        return Collections.unmodifiableList(occurrences);
    }

    /** Those that hold an offset, or end at it. */
    public List<Occurrence> at(Source source, int offset) {
        return occurrences.stream()
                .filter(each -> each.place().holds(source, offset))
                .toList();
    }

    public Stream<Symbol> definedIn(Source source) {
        return occurrences.stream()
                .filter(each -> each.place().source() == source && each.isDefinition())
                .map(Occurrence::symbol);
    }
}
