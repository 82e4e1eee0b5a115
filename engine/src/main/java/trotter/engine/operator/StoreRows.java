package trotter.engine.operator;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.BatchWriter;
import trotter.engine.io.Storer;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.language.setting.Setting;

/**
 * Writes one part file for each task or, if output is lazy, for each that has rows.
 *
 * @param shuffled whether Apache Pig would write these rows in a reducer, which shows in the file's name
 * @param onePart whether it would use a single reducer, so that the parts are joined at the end
 * @param lazy whether all parts but the first are left out if they are empty, whatever the settings say
 */
public record StoreRows(Storer storer, boolean shuffled, boolean onePart, boolean lazy, int firstPart)
        implements OperatorFactory {
    @Override
    public Operator open(OperatorContext context, Operator next) {
        String number = Integer.toString(firstPart + context.index());
        String part = (shuffled ? "part-r-" : "part-m-") + "0".repeat(Math.max(0, 5 - number.length())) + number;
        boolean onlyWithRows = (lazy && firstPart + context.index() > 0)
                || (context.task().settings().flag(Setting.LAZY_OUTPUT) && !storer.isOneFile());
        return new Part(storer, part, onlyWithRows, context.task());
    }

    @Override
    public boolean dependsOnTask() {
        return true;
    }

    private static final class Part implements Operator {
        private final Storer storer;
        private final String name;
        private final TaskContext task;
        private @Nullable BatchWriter writer;
        private Map<String, Long> files = Map.of();

        Part(Storer storer, String name, boolean onlyWithRows, TaskContext task) {
            this.storer = storer;
            this.name = name;
            this.task = task;
            writer = onlyWithRows ? null : start();
        }

        private BatchWriter start() {
            BatchWriter started = storer.open(name, task);
            task.resources().onClose(started::close);
            return started;
        }

        @Override
        public boolean accept(Batch rows) {
            if (writer == null) {
                writer = start();
            }
            writer.write(rows);
            return true;
        }

        @Override
        public void finish() {
            if (writer != null) {
                writer.finish();
                files = writer.files();
            }
        }

        @Override
        public Map<String, Long> files() {
            return files;
        }
    }
}
