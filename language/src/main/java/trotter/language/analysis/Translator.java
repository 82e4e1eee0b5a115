package trotter.language.analysis;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import trotter.language.plan.Label;
import trotter.language.plan.Plan;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.syntax.Operation;

/** The work on one statement: it finds the inputs and gathers the mistakes. */
final class Translator {
    private final Environment environment;
    private final Set<Diagnostic> mistakes = new LinkedHashSet<>();
    private final List<RelationErrors> causes = new ArrayList<>();
    private boolean fatal;

    Translator(Environment environment) {
        this.environment = environment;
    }

    Environment environment() {
        return environment;
    }

    Alias define(Supplier<Relation> work) {
        Relation relation = attempt(work);
        return new Alias(relation, failure());
    }

    Relation translate(Operation operation, String name, Span statement) {
        Label label = new Label(name.equals(Environment.UNNAMED) ? null : name, statement);
        return new Operations(this, new Target(name, label, 0)).translate(operation);
    }

    Relation input(Operation operation) {
        if (operation instanceof Operation.Reference reference) {
            return relation(reference.alias(), reference.span());
        }
        Target target = new Target(environment.inlineName(), new Label(null, operation.span()), 0);
        return new Operations(this, target).translate(operation);
    }

    Relation relation(String name, Span span) {
        Alias alias = environment.alias(name);
        if (alias == null) {
            throw fatal(
                    NameErrors.noRelation(name, span, environment.aliasNames()).exception());
        }
        inherit(alias);
        if (alias.relation() == null) {
            throw new AnalysisAborted();
        }
        return alias.relation();
    }

    /** Makes the failure of something that the statement reads its own. */
    void inherit(Alias alias) {
        if (alias.failure() != null) {
            causes.add(alias.failure());
        }
    }

    Scope scope(Relation input) {
        return new Scope(this, input.row(), null, 0);
    }

    /** Marks a mistake as one that Apache Pig finds while parsing, and so even in a relation that nothing reads. */
    ScriptException fatal(ScriptException mistake) {
        fatal = true;
        return mistake;
    }

    /** The result of some work, or null once its mistakes have been noted. */
    <T> @Nullable T attempt(Supplier<T> work) {
        try {
            return work.get();
        } catch (ScriptException mistake) {
            mistake.diagnostics().forEach(found -> mistakes.add(MacroAliases.asWritten(found)));
            return null;
        } catch (AnalysisAborted noted) {
            return null;
        }
    }

    /** Works on every item before giving up, so that one run finds all their mistakes. */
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
    Relation keepingSchema(Relation input, Target target, Supplier<Plan> work) {
        Plan plan = attempt(work);
        return target.like(input, plan == null ? input.plan() : plan);
    }

    @Nullable
    RelationErrors failure() {
        if (mistakes.isEmpty() && causes.isEmpty()) {
            return null;
        }
        return new RelationErrors(List.copyOf(mistakes), List.copyOf(causes), fatal);
    }
}
