package trotter.engine.task;

import org.joda.time.DateTimeZone;
import trotter.engine.spill.Spiller;
import trotter.engine.spill.WriterMemory;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;

/**
 * What functions, readers and writers know of the task that runs them. One thread runs a task.
 *
 * @param seed differs between the tasks of a job and between jobs, and stays the same when a task is retried
 * @param number the task's place among all those of its job
 * @param attempt the number of this attempt at the task; 0 on a back end that never retries
 * @param resources closed when the task ends, however it ends
 * @param spiller takes the bags that a function makes, if they outgrow memory
 * @param writerMemory counts the buffers of the task's writers against the budget
 */
public record TaskContext(
        Settings settings,
        Warnings warnings,
        long seed,
        int number,
        int attempt,
        Resources resources,
        Spiller spiller,
        WriterMemory writerMemory,
        TaskActivity activity) {
    public TaskContext(
            Settings settings,
            Warnings warnings,
            long seed,
            int number,
            int attempt,
            Resources resources,
            Spiller spiller) {
        this(
                settings,
                warnings,
                seed,
                number,
                attempt,
                resources,
                spiller,
                new WriterMemory(spiller),
                new TaskActivity());
    }

    /** A task outside any job, such as one that folds a constant. */
    public static TaskContext alone(Settings settings) {
        return new TaskContext(settings, new Warnings(settings), 0, 0, 0, new Resources(), new Spiller(settings, 1));
    }

    /** A context for repeating another task's work without repeating its warnings. */
    public TaskContext muted() {
        return with(warnings.muted(), seed);
    }

    /** A context for one of several scans of a LOAD, which may all meet the same values. */
    public TaskContext forScan(int scan) {
        return scan == 0 ? this : with(warnings.forScan(scan), seed);
    }

    /** How many rows a new batch usually has. Steps must take larger ones too. */
    public int batchRows() {
        return (int) Math.max(1, Math.min(1 << 20, settings.number(Setting.BATCH_ROWS)));
    }

    /** About how many bytes the values that are computed for one batch may take, unless it has a single row. */
    public long batchBytes() {
        return Math.min(4 << 20, spiller.assuredBytes());
    }

    /** The zone of datetimes that do not name one. */
    public DateTimeZone zone() {
        String name = settings.text(Setting.TIME_ZONE);
        try {
            return name.isEmpty() ? DateTimeZone.getDefault() : DateTimeZone.forID(name);
        } catch (IllegalArgumentException unknown) {
            throw settings.invalid(Setting.TIME_ZONE, "an offset such as +05:30 or a region such as Europe/Oslo");
        }
    }

    public TaskContext withSeed(long other) {
        return with(warnings, other);
    }

    private TaskContext with(Warnings otherWarnings, long otherSeed) {
        return new TaskContext(
                settings, otherWarnings, otherSeed, number, attempt, resources, spiller, writerMemory, activity);
    }

    /** A name for an attempt that is unique within its job. */
    public static String attemptName(int number, int attempt) {
        return number + "-" + attempt;
    }

    /** The attempt's number as Hadoop counts, from zero. */
    public int tries() {
        return Math.max(0, attempt - 1);
    }
}
