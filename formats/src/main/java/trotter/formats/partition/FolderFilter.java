package trotter.formats.partition;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import trotter.engine.builtin.Builtins;
import trotter.engine.expression.Evaluator;
import trotter.engine.expression.ExpressionCompiler;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.formats.file.DataFile;
import trotter.formats.file.Place;
import trotter.language.expression.And;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.Or;
import trotter.language.plan.Load;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;

/** Decides from the keys of a folder whether any of its rows could pass a LOAD's later filters. */
final class FolderFilter {
    private final Load load;
    private final PartitionColumns columns;
    private final TaskContext task;
    private final ExpressionCompiler compiler;
    private final Map<Expression, Predicate<Batch>> compiled = new IdentityHashMap<>();
    private final Map<Place, Boolean> decided = new HashMap<>();

    FolderFilter(Load load, PartitionColumns columns, Settings settings) {
        this.load = load;
        this.columns = columns;
        task = TaskContext.alone(settings);
        compiler = new ExpressionCompiler(new Builtins(), task, id -> Batch.of(0));
    }

    boolean mayMatch(DataFile file) {
        return load.predicates().isEmpty()
                || decided.computeIfAbsent(file.place().parent(), folder -> {
                    try {
                        Batch keys = columns.values(file, load, task);
                        return load.predicates().stream().allMatch(condition -> mayHold(condition, keys));
                    } catch (ScriptException reportedWhenRead) {
                        return true;
                    }
                });
    }

    private boolean mayHold(Expression condition, Batch keys) {
        return compiled.computeIfAbsent(condition, this::compile).test(keys);
    }

    private Predicate<Batch> compile(Expression condition) {
        if (Expressions.readsOnly(condition, columns::isKey)
                && Expressions.scalars(List.of(condition)).isEmpty()) {
            Evaluator evaluator = compiler.compile(condition);
            return keys -> Boolean.TRUE.equals(evaluator.evaluate(keys).get(0));
        } else if (condition instanceof And and) {
            return keys -> and.operands().stream().allMatch(operand -> mayHold(operand, keys));
        } else if (condition instanceof Or or) {
            return keys -> or.operands().stream().anyMatch(operand -> mayHold(operand, keys));
        }
        return keys -> true;
    }
}
