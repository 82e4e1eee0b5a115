package trotter.compat.storage;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.UserCode;
import trotter.engine.io.BatchReader;
import trotter.engine.io.Loader;
import trotter.engine.io.Split;
import trotter.engine.task.TaskContext;
import trotter.language.plan.Load;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;

/**
 * The input of a LOAD that uses a user's loader. It is listed at once, so that a missing input fails only the STOREs that
 * read it, and again if the optimiser has something to tell the loader.
 *
 * @param state absent while the loader waits for a FILTER's conditions
 */
record UserLoader(
        UserCode code, Settings settings, @Nullable LoaderState state, boolean takesProjection, boolean usesPredicates)
        implements Loader {
    static UserLoader open(UserCode code, Load load, Settings settings) {
        LoadFuncPlanner planner = new LoadFuncPlanner(code.planning(settings), load.loader(), load.location());
        return new UserLoader(
                code,
                settings,
                planner.takesConditions() ? null : planner.list(load),
                planner.takesProjection(),
                planner.takesConditions());
    }

    @Override
    public Loader pushDown(Load load) {
        if (state != null && (!takesProjection || load.requiredColumns().whole())) {
            return this;
        }
        try {
            return new UserLoader(
                    code,
                    settings,
                    new LoadFuncPlanner(code.planning(settings), load.loader(), load.location()).list(load),
                    false,
                    usesPredicates);
        } catch (ScriptException failure) {
            throw failure.orAt(load.label().span());
        }
    }

    /** Ignores the target size, because many InputFormats work only with the splits that they made themselves. */
    @Override
    public List<Split> splits(long targetBytes) {
        return Objects.requireNonNull(state).splits();
    }

    @Override
    public BatchReader open(Split split, Load load, TaskContext task) {
        return new UserReader(code.lease(task), load, Objects.requireNonNull(state), (SerializedSplit) split);
    }
}
