package trotter.session.check;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import trotter.language.analysis.Analyser;
import trotter.language.parameter.Placeholders;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.syntax.GenerateItem;
import trotter.language.syntax.NestedAssignment;
import trotter.language.syntax.Operation;
import trotter.language.syntax.SchemaClause;
import trotter.language.syntax.Statement;
import trotter.language.syntax.Term;

/** Follows the check's guesses from alias to alias, to tell the mistakes that they may have caused from real ones. */
final class Doubts {
    /** What is guessed about one statement. */
    static final class Entry {
        final SyntaxNodes parts;
        final Collection<Placeholders.Use> uses;
        Doubt inherited = Doubt.NONE;
        boolean guessedResult;
        boolean guessedSchema;
        /** The first guess behind the inputs' doubt. */
        @Nullable
        Span origin;

        Entry(SyntaxNodes parts, Collection<Placeholders.Use> uses) {
            this.parts = parts;
            this.uses = uses;
        }

        boolean hasBareStandIn() {
            return uses.stream().anyMatch(use -> !use.quoted());
        }
    }

    private record State(Doubt doubt, @Nullable Span origin) {}

    private static final String LAST = "@";

    private final Placeholders standIns;
    private final Map<Analyser, Map<String, State>> aliases = new IdentityHashMap<>();
    private final List<Entry> entries = new ArrayList<>();
    /** Text that could not be read, and may define any alias. */
    private @Nullable Span unread;

    Doubts(Placeholders standIns) {
        this.standIns = standIns;
    }

    void couldNotRead(Span place) {
        unread = unread == null ? place : unread;
    }

    Entry begin(Statement statement, Analyser analyser) {
        Entry entry = new Entry(SyntaxNodes.of(statement), standIns.within(statement.span()));
        Map<String, State> known = aliases.computeIfAbsent(analyser, absent -> new HashMap<>());
        entry.parts
                .inputs()
                .forEach(alias -> inherit(
                        entry, known.getOrDefault(alias, new State(unread == null ? Doubt.NONE : Doubt.ALL, unread))));
        entry.parts.all(Operation.Previous.class).forEach(previous -> inherit(entry, known.get(LAST)));
        for (Term.Dereference scalar : entry.parts.all(Term.Dereference.class)) {
            inherit(entry, scalar.base() instanceof Term.Named base ? known.get(base.name()) : null);
        }
        // An untyped value may really be a bag or a tuple, whose fields these would bring out.
        if (entry.inherited == Doubt.TYPES && !keepsNames(entry, GenerateItem::flatten)) {
            entry.inherited = Doubt.ALL;
        }
        entries.add(entry);
        return entry;
    }

    private static void inherit(Entry entry, @Nullable State state) {
        if (state != null && state.doubt().compareTo(entry.inherited) > 0) {
            entry.inherited = state.doubt();
            entry.origin = state.origin();
        }
    }

    void end(Entry entry, Analyser analyser) {
        Statement statement = entry.parts.statement();
        Doubt own = own(entry);
        State state = new State(
                own.or(entry.inherited), own.compareTo(entry.inherited) > 0 ? statement.span() : entry.origin);
        Map<String, State> known = aliases.computeIfAbsent(analyser, absent -> new HashMap<>());
        entry.parts.defined().forEach(alias -> known.put(alias, state));
        if (statement instanceof Statement.Assignment || !entry.parts.defined().isEmpty()) {
            known.put(LAST, state);
        }
        if (entry.parts.defined().stream().anyMatch(Placeholders::occurIn)
                || (statement instanceof Statement.Invalid
                        && entry.hasBareStandIn()
                        && entry.parts.defined().isEmpty())) {
            couldNotRead(statement.span());
        }
    }

    private Doubt own(Entry entry) {
        SyntaxNodes parts = entry.parts;
        if (entry.guessedSchema
                || parts.statement() instanceof Statement.Invalid
                || parts.all(SchemaClause.class).stream()
                        .anyMatch(clause -> !standIns.within(clause.span()).isEmpty())) {
            return Doubt.ALL;
        } else if (!entry.guessedResult && !entry.hasBareStandIn()) {
            return Doubt.NONE;
        }
        Predicate<Span> guessed = span -> standIns.within(span).stream().anyMatch(use -> !use.quoted());
        boolean shapes = parts.all(Operation.GroupInput.class).stream()
                        .anyMatch(input -> entry.guessedResult || guessed.test(input.span()))
                || !parts.all(Operation.Cube.class).isEmpty();
        if (parts.all(Operation.Foreach.class).isEmpty()) {
            return shapes ? Doubt.TYPES : Doubt.NONE;
        }
        return keepsNames(
                        entry,
                        item -> guessed.test(item.span())
                                || (entry.guessedResult && (item.flatten() || item.term() instanceof Term.Invocation)))
                ? Doubt.TYPES
                : Doubt.ALL;
    }

    /** Whether AS names all the items of a GENERATE that are in doubt. */
    private static boolean keepsNames(Entry entry, Predicate<GenerateItem> inDoubt) {
        return entry.parts.all(NestedAssignment.class).isEmpty()
                && entry.parts.all(GenerateItem.class).stream()
                        .noneMatch(item -> item.schema() == null && inDoubt.test(item));
    }

    /** The guess that may have caused a mistake, or null if the mistake is real. */
    @Nullable
    Span excuse(Diagnostic mistake) {
        Span place = mistake.span();
        if (place != null && !standIns.within(place).isEmpty()) {
            return place;
        }
        Entry entry = entryOf(place);
        if (entry == null) {
            return null;
        }
        Span statement = entry.parts.statement().span();
        if (entry.parts.statement() instanceof Statement.Invalid) {
            return entry.uses.stream()
                    .filter(use -> !use.quoted() && (place == null || use.span().start() <= place.start()))
                    .map(Placeholders.Use::span)
                    .findFirst()
                    .orElse(null);
        }
        boolean aboutName = mistake.cause() == Diagnostic.Cause.UNKNOWN_FIELD;
        if (mistake.cause() == Diagnostic.Cause.UNKNOWN_NAME) {
            return null;
        }
        if (entry.inherited == Doubt.ALL || (entry.inherited == Doubt.TYPES && !aboutName)) {
            return entry.origin;
        }
        return (entry.guessedResult || entry.guessedSchema || entry.hasBareStandIn()) && !aboutName ? statement : null;
    }

    /** A mistake may be reported long after its statement. One with a place in no statement belongs to the latest. */
    private @Nullable Entry entryOf(@Nullable Span place) {
        for (int at = entries.size() - 1; at >= 0 && place != null; at--) {
            Span span = entries.get(at).parts.statement().span();
            if (span.source().equals(place.source())
                    && span.start() <= place.start()
                    && place.start() <= span.end()
                    && Objects.equals(span.call(), place.call())) {
                return entries.get(at);
            }
        }
        return entries.isEmpty() ? null : entries.get(entries.size() - 1);
    }
}
