package trotter.engine.operator;

import org.jspecify.annotations.Nullable;
import trotter.engine.io.StreamCommand;
import trotter.engine.vector.Batch;

/** Passes a task's rows through a command, which is not started if there are none. */
public record StreamRows(StreamCommand program) implements OperatorFactory {
    @Override
    public Operator open(OperatorContext context, Operator next) {
        return new Operator() {
            private StreamCommand.@Nullable Run run;

            @Override
            public boolean accept(Batch rows) {
                if (run == null) {
                    run = program.start(context.task(), next::accept);
                }
                return run.write(rows);
            }

            @Override
            public void finish() {
                if (run != null) {
                    run.finish();
                }
            }
        };
    }

    @Override
    public boolean dependsOnTask() {
        return true;
    }
}
