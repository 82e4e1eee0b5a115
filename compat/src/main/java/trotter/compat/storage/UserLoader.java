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
 * @param listing absent while the loader waits for a FILTER's conditions
 */
record UserLoader(
        UserCode code,
        Settings settings,
        @Nullable LoaderState listing,
        boolean takesProjection,
        boolean usesPredicates)
        implements Loader {
    static UserLoader open(UserCode code, Load load, Settings settings) {
        LoadPlan plan = new LoadPlan(code.planning(settings), load.loader(), load.location());
        return new UserLoader(
                code,
                settings,
                plan.takesConditions() ? null : plan.list(load),
                plan.takesProjection(),
                plan.takesConditions());
    }

    @Override
    public Loader pushDown(Load load) {
        if (listing != null && (!takesProjection || load.requiredColumns().whole())) {
            return this;
        }
        try {
            return new UserLoader(
                    code,
                    settings,
                    new LoadPlan(code.planning(settings), load.loader(), load.location()).list(load),
                    false,
                    usesPredicates);
        } catch (ScriptException failure) {
            throw failure.orAt(load.label().span());
        }
    }

    /** The InputFormat decides their size: many can cut a file only where Hadoop would. */
    @Override
    public List<Split> splits(long targetBytes) {
        return Objects.requireNonNull(listing).splits();
    }

    @Override
    public BatchReader open(Split split, Load load, TaskContext task) {
        return new UserReader(code.lease(task), load, Objects.requireNonNull(listing), (PackedSplit) split);
    }
}
