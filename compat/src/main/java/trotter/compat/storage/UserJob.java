package trotter.compat.storage;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.pig.tools.pigstats.PigStatusReporter;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.UserCodeContext;
import trotter.hadoop.file.PlainLocalFileSystem;
import trotter.language.catalog.FunctionSpec;
import trotter.language.catalog.Location;
import trotter.language.source.Span;

/**
 * The Hadoop job that a user's loader or storer is given, and through which it is called. It is never submitted.
 *
 * @param who the class, as messages name it
 */
record UserJob(
        UserCodeContext context, String who, @Nullable Span span, Job job) {

    /** The working folder of a LOAD or STORE. */
    static Path folder(Location location) {
        return location.folder().startsWith("/")
                ? new Path("file", null, location.folder())
                : new Path(location.folder());
    }

    /**
     * A job of its own for one loader or storer, which that class is free to change.
     *
     * @param planned what the same class set in its job while the script was planned
     */
    static UserJob of(
            UserCodeContext context,
            FunctionSpec function,
            Location location,
            @Nullable Span span,
            JobChanges planned) {
        Job job = context.call(function.name(), span, () -> Job.getInstance(context.configuration()));
        Configuration conf = job.getConfiguration();
        Map<String, String> defaults = Map.of(
                "fs.file.impl",
                PlainLocalFileSystem.class.getName(),
                // A cached file system would keep another statement's working folder.
                "fs.file.impl.disable.cache",
                "true",
                // The second algorithm shows each part as soon as its task ends.
                FileOutputCommitter.FILEOUTPUTCOMMITTER_ALGORITHM_VERSION,
                "1",
                // After Ctrl-C, the committer clears up while the JVM shuts down.
                "fs.automatic.close",
                "false");
        defaults.forEach(
                (key, value) -> conf.set(key, context.settings().values().getOrDefault(key, value)));
        conf.set(MRJobConfig.WORKING_DIR, folder(location).toString());
        planned.applyTo(job);
        return new UserJob(context, function.name(), span, job);
    }

    /** What has been set in the job since it was made. */
    JobChanges changes() {
        Map<String, String> changed = entries(job.getConfiguration());
        changed.entrySet().removeAll(entries(context.configuration()).entrySet());
        return new JobChanges(changed, job.getCredentials());
    }

    private static Map<String, String> entries(Configuration conf) {
        Map<String, String> entries = new HashMap<>();
        conf.forEach(entry -> entries.put(entry.getKey(), entry.getValue()));
        return entries;
    }

    /** Makes the job's configuration that of one of its tasks. */
    TaskAttemptID becomeTask(String tracker, TaskType type, int number) {
        TaskAttemptID attempt =
                new TaskAttemptID(tracker, 1, type, number, context.task().tries());
        Configuration conf = job.getConfiguration();
        conf.set(MRJobConfig.ID, attempt.getJobID().toString());
        conf.set(MRJobConfig.TASK_ID, attempt.getTaskID().toString());
        conf.set(MRJobConfig.TASK_ATTEMPT_ID, attempt.toString());
        conf.setInt(MRJobConfig.TASK_PARTITION, number);
        conf.setBoolean(MRJobConfig.TASK_ISMAP, type == TaskType.MAP);
        return attempt;
    }

    TaskAttemptContext attemptContext(TaskAttemptID attempt) {
        return new TaskAttemptContextImpl(job.getConfiguration(), attempt, PigStatusReporter.getInstance());
    }

    /** Calls users' code, which finds the job's configuration in {@code UDFContext}. */
    <T extends @Nullable Object> T call(Callable<T> work) {
        context.udfContext().addJobConf(job.getConfiguration());
        try {
            return context.call(who, span, work);
        } finally {
            context.udfContext().addJobConf(null);
        }
    }

    void run(UserCodeContext.Action work) {
        call(() -> {
            work.run();
            return job;
        });
    }
}
