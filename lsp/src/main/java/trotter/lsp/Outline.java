package trotter.lsp;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.SymbolKind;
import trotter.language.source.Span;
import trotter.language.symbol.Symbol;

/** A document's definitions as a tree: a macro holds its parameters and aliases, and a FOREACH those of its block. */
final class Outline {
    private record Definition(Span extent, DocumentSymbol item) {
        /** The aliases of one SPLIT or macro call share their extent, and stand side by side. */
        boolean encloses(Span other) {
            return other.end() <= extent.end() && other.start() > extent.start();
        }
    }

    private Outline() {}

    static List<DocumentSymbol> of(DocumentAnalysis script) {
        // Each call of a macro defines its aliases again.
        Map<Integer, Definition> byPlace = new TreeMap<>();
        script.symbols().definedIn(script.source()).forEach(symbol -> {
            Span place = Objects.requireNonNull(symbol.place());
            Span extent = Objects.requireNonNull(symbol.extent());
            byPlace.putIfAbsent(
                    place.start(),
                    new Definition(
                            extent,
                            new DocumentSymbol(
                                    place.text(),
                                    kind(symbol),
                                    script.range(extent),
                                    script.range(place),
                                    null,
                                    new ArrayList<>())));
        });
        List<DocumentSymbol> top = new ArrayList<>();
        Deque<Definition> around = new ArrayDeque<>();
        for (Definition definition : byPlace.values()) {
            while (!around.isEmpty() && !around.element().encloses(definition.extent())) {
                around.pop();
            }
            (around.isEmpty() ? top : around.element().item().getChildren()).add(definition.item());
            around.push(definition);
        }
        return top;
    }

    private static SymbolKind kind(Symbol symbol) {
        return switch (symbol.role()) {
            case RELATION, NESTED_ALIAS, FIELD -> SymbolKind.Variable;
            case FUNCTION, MACRO -> SymbolKind.Function;
            case PARAMETER -> SymbolKind.Constant;
            case SCRIPT -> SymbolKind.File;
        };
    }
}
