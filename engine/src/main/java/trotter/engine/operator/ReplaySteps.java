package trotter.engine.operator;

import java.util.List;
import trotter.language.source.ScriptException;

/**
 * Runs row-by-row steps on sampled rows. It neither warns nor fails, since the real stage runs them on the same rows
 * later.
 */
public record ReplaySteps(List<OperatorFactory> steps) implements OperatorFactory {
    @Override
    public Operator open(OperatorContext context, Operator next) {
        Operator chain = next;
        OperatorContext muted = context.muted();
        try {
            for (int i = steps.size() - 1; i >= 0; i--) {
                chain = steps.get(i).open(muted, chain);
            }
        } catch (ScriptException failure) {
            return rows -> false;
        }
        Operator first = chain;
        return rows -> {
            try {
                return first.accept(rows);
            } catch (ScriptException failure) {
                return true;
            }
        };
    }
}
