package trotter.language.analysis;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import trotter.language.parameter.Placeholders;
import trotter.language.plan.Label;
import trotter.language.plan.Plan;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.syntax.Operation;
import trotter.language.syntax.SchemaClause;
import trotter.language.type.Caster;
import trotter.language.type.TupleType;

/**
 * Translates one statement: it looks up the inputs and collects the errors. Where the statement uses an unresolved type
 * or relation, an error that may follow from that becomes a note that the statement is not checked in full.
 */
final class Translator {
    private final Environment environment;
    private final Span statement;
    private final Set<Diagnostic> errors = new LinkedHashSet<>();
    private final List<RelationErrors> causes = new ArrayList<>();
    private boolean fatal;

    /** The worst among the relations that the statement reads, and where that began. */
    private ResolutionState inputs = ResolutionState.RESOLVED;

    private @Nullable Span origin;

    /** What the statement itself leaves unresolved. */
    private ResolutionState own = ResolutionState.RESOLVED;

    Translator(Environment environment, Span statement) {
        this.environment = environment;
        this.statement = statement;
    }

    Environment environment() {
        return environment;
    }

    /** Translates the definition of a relation. If that fails, a second pass recovers what it can of the schema. */
    Alias define(RelationTarget target, Function<Translator, Relation> work) {
        Relation relation = attempt(() -> work.apply(this));
        if (relation == null) {
            Translator recovery = new Translator(environment, statement);
            relation = environment.recover(() -> recovery.attempt(() -> work.apply(recovery)));
            return new Alias(relation == null ? target.unresolved() : relation, errors(), ResolutionState.FAILED, null);
        }
        ResolutionState worst = own.isWorseThan(inputs) ? own : inputs;
        if (worst == ResolutionState.RESOLVED
                || (worst == ResolutionState.UNRESOLVED_TYPES
                        && Casters.of(new TupleType(relation.schema())) != Caster.UNRESOLVED)) {
            return new Alias(relation, errors(), ResolutionState.RESOLVED, null);
        }
        return new Alias(relation, errors(), worst, worst == inputs ? origin : statement);
    }

    Relation input(Operation operation) {
        if (operation instanceof Operation.Reference reference) {
            return relation(reference.alias(), reference.span());
        }
        RelationTarget target = new RelationTarget(environment.inlineName(), new Label(null, operation.span()), 0);
        return new OperationTranslator(this, target).translate(operation);
    }

    Relation relation(String name, Span span) {
        Alias alias = environment.alias(name);
        if (alias != null) {
            SymbolRecorder symbols = environment.symbols();
            if (symbols != null) {
                symbols.useRelation(span, alias);
            }
            return read(alias);
        }
        if (environment.isRecovering()) {
            return new RelationTarget(name, new Label(name, span), 0).unresolved();
        }
        if (environment.unreadText() != null) {
            inherit(ResolutionState.UNRESOLVED_FIELDS, environment.unreadText());
        }
        throw fatal(NameErrors.noRelation(name, span, environment.aliasNames()).exception());
    }

    /** Makes the statement depend on a relation, and so on its errors and on whatever is unresolved in it. */
    Relation read(Alias alias) {
        if (alias.errors() != null) {
            causes.add(alias.errors());
        }
        if (alias.resolution() != ResolutionState.FAILED) {
            inherit(alias.resolution(), alias.origin());
        } else if (!environment.isRecovering()) {
            throw new AnalysisAborted();
        }
        return alias.relation();
    }

    private void inherit(ResolutionState resolution, @Nullable Span from) {
        if (resolution.isWorseThan(inputs)) {
            inputs = resolution;
            origin = from;
            environment.noteUnresolved();
        }
    }

    /** Records that the statement itself leaves types or fields unresolved. */
    void leavesUnresolved(ResolutionState resolution) {
        own = resolution.isWorseThan(own) ? resolution : own;
    }

    /** An AS clause in which a parameter has no value may really name any fields. */
    void noteDeclared(@Nullable SchemaClause clause) {
        if (clause != null && !environment.placeholders().within(clause.span()).isEmpty()) {
            leavesUnresolved(ResolutionState.UNRESOLVED_FIELDS);
        }
    }

    Scope scope(Relation input) {
        return new Scope(this, input.row(), null, 0);
    }

    /** Marks an error as one that Apache Pig finds while parsing, and so even in a relation that nothing reads. */
    ScriptException fatal(ScriptException error) {
        fatal = true;
        return error;
    }

    /** The result of some work, or null once its errors have been recorded. */
    <T> @Nullable T attempt(Supplier<T> work) {
        try {
            return work.get();
        } catch (ScriptException thrown) {
            for (Diagnostic error : thrown.diagnostics()) {
                Span missing = followsFrom(error);
                errors.add(
                        missing == null
                                ? MacroAliases.asWritten(error)
                                : environment.placeholders().unchecked(missing));
            }
            return null;
        } catch (AnalysisAborted recorded) {
            return null;
        }
    }

    /** The place of the missing thing that may have caused an error, or null if the error stands without it. */
    private @Nullable Span followsFrom(Diagnostic error) {
        Placeholders placeholders = environment.placeholders();
        Diagnostic.Cause cause = error.cause();
        if (cause == Diagnostic.Cause.UNSUPPORTED) {
            return null;
        } else if (error.span() != null && !placeholders.within(error.span()).isEmpty()) {
            return error.span();
        } else if (cause == Diagnostic.Cause.UNKNOWN_NAME
                || (cause == Diagnostic.Cause.UNKNOWN_FIELD && inputs != ResolutionState.UNRESOLVED_FIELDS)) {
            return null;
        }
        return origin == null && (own != ResolutionState.RESOLVED || placeholders.firstUnquoted(statement) != null)
                ? statement
                : origin;
    }

    /** Works on every item before giving up, so that one run finds the errors in all of them. */
    <T, R> List<R> each(List<T> items, Function<T, R> work) {
        List<R> results = new ArrayList<>();
        for (T item : items) {
            R result = attempt(() -> work.apply(item));
            if (result != null) {
                results.add(result);
            }
        }
        if (results.size() < items.size()) {
            throw new AnalysisAborted();
        }
        return results;
    }

    /** For operators that keep their input's schema, which later statements can rely on even if this one is wrong. */
    Relation keepingSchema(Relation input, RelationTarget target, Supplier<Plan> work) {
        return target.like(input, Objects.requireNonNullElse(attempt(work), input.plan()));
    }

    @Nullable
    RelationErrors errors() {
        if (errors.isEmpty() && causes.isEmpty()) {
            return null;
        }
        return new RelationErrors(List.copyOf(errors), List.copyOf(causes), fatal);
    }
}
