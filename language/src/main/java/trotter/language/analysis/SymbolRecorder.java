package trotter.language.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.language.parser.Syntax;
import trotter.language.parser.Token;
import trotter.language.source.Span;
import trotter.language.symbol.Symbol;
import trotter.language.symbol.Symbols;
import trotter.language.syntax.Name;
import trotter.language.syntax.NestedAssignment;
import trotter.language.syntax.Statement;
import trotter.language.type.Field;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** Notes the aliases, fields and DEFINEs that analysis resolves as {@link Symbols}. */
final class SymbolRecorder {
    private final Symbols symbols;
    private final Environment environment;
    private final Map<Alias, Symbol> relations = new IdentityHashMap<>();
    private final Map<String, Symbol> functions = new HashMap<>();

    SymbolRecorder(Symbols symbols, Environment environment) {
        this.symbols = symbols;
        this.environment = environment;
    }

    /** Called before the statement's aliases replace any earlier ones of their names. */
    void define(Statement statement, Map<String, Alias> aliases) {
        if (statement instanceof Statement.Assignment assignment && assignment.alias() != null) {
            define(assignment.alias(), statement, aliases);
        } else if (statement instanceof Statement.Split split) {
            split.branches().forEach(branch -> define(branch.alias(), statement, aliases));
            if (split.otherwise() != null) {
                define(split.otherwise().alias(), statement, aliases);
            }
        } else if (statement instanceof Statement.DefineFunction function) {
            define(function.name(), statement, function.function().span());
        } else if (statement instanceof Statement.DefineCommand command) {
            define(command.name(), statement, command.command().span());
        } else if (statement instanceof Statement.Invalid) {
            defineUnparsed(statement, aliases);
        }
    }

    /**
     * A statement that is half typed has no syntax tree, so each of its words that names a relation is taken for it. In a
     * block, a word before {@code =} is taken for a nested alias, which holds from the end of its assignment.
     */
    private void defineUnparsed(Statement statement, Map<String, Alias> aliases) {
        Span whole = statement.span().outermost();
        List<Token> tokens = Syntax.tokens(whole.text());
        Set<String> undefined = new HashSet<>(aliases.keySet());
        Map<String, Symbol> nested = new HashMap<>();
        Symbol assigned = null;
        boolean inBlock = false;
        for (int at = 0; at < tokens.size(); at++) {
            Token token = tokens.get(at);
            Span word = place(token, whole);
            Alias earlier = environment.alias(token.text());
            if (token.kind() != Token.Kind.WORD) {
                inBlock |= token.is("{");
                if (assigned != null && token.is(";")) {
                    nested.put(assigned.name(), assigned);
                }
            } else if (inBlock && at + 1 < tokens.size() && tokens.get(at + 1).is("=")) {
                assigned = new Symbol(Symbol.Role.NESTED_ALIAS, token.text(), word, word, null, "");
                symbols.define(assigned);
            } else if (nested.containsKey(token.text())) {
                symbols.use(word, nested.get(token.text()));
            } else if (undefined.remove(token.text())) {
                define(new Name(token.text(), word), statement, aliases);
            } else if (earlier != null) {
                useRelation(word, earlier);
            }
        }
    }

    private void define(Name name, Statement statement, Map<String, Alias> aliases) {
        Alias alias = Objects.requireNonNull(aliases.get(name.text()));
        List<Span> places = places(name.span(), name.text(), true);
        Span place = places.get(places.size() - 1);
        Span extent = statement.span();
        while (extent.call() != null && !extent.call().equals(place.call())) {
            extent = extent.call();
        }
        Symbol symbol = new Symbol(Symbol.Role.RELATION, name.text(), place, extent, new TupleType(alias.schema()), "");
        relations.put(alias, symbol);
        places.forEach(each -> symbols.use(each, symbol));
    }

    private void define(Name name, Statement statement, Span meaning) {
        Symbol symbol =
                new Symbol(Symbol.Role.FUNCTION, name.text(), name.span(), statement.span(), null, meaning.text());
        functions.put(name.text(), symbol);
        symbols.define(symbol);
    }

    void useRelation(Span place, Alias alias) {
        Symbol symbol = relations.get(alias);
        if (symbol != null) {
            places(place, symbol.name(), false).forEach(each -> symbols.use(each, symbol));
        }
    }

    /** Notes nothing unless DEFINE gave the name. */
    void useFunction(Name name) {
        Symbol symbol = functions.get(name.text());
        if (symbol != null) {
            symbols.use(name.span(), symbol);
        }
    }

    void useField(Span place, Field field) {
        String name = Objects.requireNonNullElse(field.name(), place.text());
        symbols.use(place, new Symbol(Symbol.Role.FIELD, name, null, null, field.type(), ""));
    }

    void useNested(Span place, NestedAssignment assignment, @Nullable Type type) {
        Name alias = assignment.alias();
        Span extent = alias.span().to(assignment.operation().span());
        symbols.use(place, new Symbol(Symbol.Role.NESTED_ALIAS, alias.text(), alias.span(), extent, type, ""));
    }

    /** An alias's place and, if a macro got the alias as an argument or a result, its place in each call on the way. */
    private static List<Span> places(Span place, String name, boolean result) {
        List<Span> places = new ArrayList<>(List.of(place));
        for (Span last = place; last.call() != null && last.text().startsWith("$"); ) {
            List<Span> alike = words(last.call()).stream()
                    .filter(word -> word.text().equals(MacroAliases.asWritten(name, word)))
                    .toList();
            if (alike.isEmpty()) {
                break;
            }
            last = alike.get(result ? 0 : alike.size() - 1);
            places.add(last);
        }
        return places;
    }

    private static List<Span> words(Span text) {
        return Syntax.tokens(text.text()).stream()
                .filter(token -> token.kind() == Token.Kind.WORD)
                .map(word -> place(word, text))
                .toList();
    }

    private static Span place(Token token, Span text) {
        return new Span(text.source(), text.start() + token.start(), text.start() + token.end(), text.call());
    }
}
