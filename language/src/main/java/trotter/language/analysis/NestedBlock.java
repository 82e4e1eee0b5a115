package trotter.language.analysis;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import trotter.language.catalog.Binding;
import trotter.language.expression.BagProject;
import trotter.language.expression.Call;
import trotter.language.expression.Expressions;
import trotter.language.syntax.NestedAssignment;
import trotter.language.syntax.NestedOperation;
import trotter.language.syntax.Term;
import trotter.language.type.Kind;
import trotter.language.type.Schema;

/**
 * The aliases of a FOREACH block. Each is analysed when first used, since Apache Pig ignores the unused ones, and an
 * alias of an expression is analysed again on the rows of each nested operator that uses it.
 */
final class NestedBlock {
    /** Aliases that each use the last one twice would otherwise double the work at every step. */
    private static final int MOST_REPEATS = 1000;

    private final List<NestedAssignment> assignments;
    private final FieldScope row;
    private final Translator translator;
    private final Map<String, TreeSet<Integer>> positions = new LinkedHashMap<>();
    private final Map<FieldScope, Map<Integer, TypedExpression>> analysed = new IdentityHashMap<>();
    private final Windows windows = new Windows();
    private int repeats;

    NestedBlock(List<NestedAssignment> assignments, FieldScope row, Translator translator) {
        this.assignments = assignments;
        this.row = row;
        this.translator = translator;
        for (int i = 0; i < assignments.size(); i++) {
            positions
                    .computeIfAbsent(assignments.get(i).alias().text(), name -> new TreeSet<>())
                    .add(i);
        }
    }

    Scope atEnd() {
        return new Scope(translator, row, this, assignments.size());
    }

    Windows windows() {
        return windows;
    }

    Set<String> names() {
        return positions.keySet();
    }

    /** What an alias means in a scope, if anything. Nested operators do not see the block's bags. */
    @Nullable
    TypedExpression find(Term.Named name, Scope scope) {
        TreeSet<Integer> candidates = positions.get(name.name());
        Integer position = candidates == null ? null : candidates.lower(scope.position());
        if (position == null || (scope.row().outer() != null && isBag(position))) {
            return null;
        }
        TypedExpression value = analyse(position, scope.row());
        SymbolRecorder symbols = translator.environment().symbols();
        if (symbols != null) {
            symbols.useNested(name.span(), assignments.get(position), value.type());
        }
        return value;
    }

    /** Records every alias, also those that nothing uses. Its errors must not count, so the block needs a translator of its own. */
    void recordAliases(SymbolRecorder symbols) {
        for (int i = 0; i < assignments.size(); i++) {
            int position = i;
            Supplier<@Nullable TypedExpression> attempt = () -> translator.attempt(() -> analyse(position, row));
            TypedExpression value = attempt.get();
            value = value == null ? translator.environment().recover(attempt) : value;
            symbols.useNested(
                    assignments.get(i).alias().span(), assignments.get(i), value == null ? null : value.type());
        }
    }

    /** The schema of a nested relation, for DESCRIBE. */
    Schema schemaOf(String name) {
        TreeSet<Integer> candidates = positions.get(name);
        return candidates == null || !isBag(candidates.last())
                ? Schema.UNKNOWN
                : analyse(candidates.last(), row).type().inner();
    }

    private boolean isBag(int position) {
        return !(assignments.get(position).operation() instanceof NestedOperation.Value value)
                || (value.term() instanceof Term.Dereference
                        && analyse(position, row).expression() instanceof BagProject);
    }

    private TypedExpression analyse(int position, FieldScope on) {
        Map<Integer, TypedExpression> done = analysed.computeIfAbsent(on, unused -> new HashMap<>());
        TypedExpression result = done.get(position);
        if (result == null) {
            NestedAssignment assignment = assignments.get(position);
            result = new NestedOperations(assignment.alias().text(), new Scope(translator, on, this, position))
                    .translate(assignment.operation());
            if (!mayVary(result) || ++repeats > MOST_REPEATS) {
                done.put(position, result);
            }
        }
        return result;
    }

    /** Each use of an alias of {@code RANDOM()} draws a number, so only what cannot vary is worked out once. */
    private static boolean mayVary(TypedExpression value) {
        return value.kind() != Kind.BAG
                && Expressions.any(
                        value.expression(),
                        node -> node instanceof Call call && !call.function().has(Binding.Trait.PURE));
    }
}
