package trotter.compat.storage;

import java.io.IOException;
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
import trotter.engine.task.TaskContext;
import trotter.hadoop.file.PlainLocalFileSystem;
import trotter.language.catalog.FunctionSpec;
import trotter.language.catalog.Location;
import trotter.language.source.Span;

/** Makes the jobs and task contexts that Hadoop's formats expect. No job is ever submitted. */
final class HadoopJobs {
    private HadoopJobs() {}

    /** The working folder of a LOAD or STORE. */
    static Path folder(Location location) {
        return location.folder().startsWith("/")
                ? new Path("file", null, location.folder())
                : new Path(location.folder());
    }

    /** A job of its own for one loader or storer, which that class is free to change. */
    static Job job(UserCodeContext context, Location location) throws IOException {
        Job job = Job.getInstance(context.configuration());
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
        return job;
    }

    /** A task's job, with what planning set in its own. */
    static Job job(UserCodeContext context, Location location, Map<String, String> planned) throws IOException {
        Job job = job(context, location);
        planned.forEach(job.getConfiguration()::set);
        return job;
    }

    /** What has been set in a job since it was made. */
    static Map<String, String> changes(UserCodeContext context, Job job) {
        Map<String, String> changed = entries(job.getConfiguration());
        changed.entrySet().removeAll(entries(context.configuration()).entrySet());
        return changed;
    }

    private static Map<String, String> entries(Configuration conf) {
        Map<String, String> entries = new HashMap<>();
        conf.forEach(entry -> entries.put(entry.getKey(), entry.getValue()));
        return entries;
    }

    /** Makes a job's configuration that of one of its tasks. */
    static TaskAttemptID becomeTask(Job job, String tracker, TaskType type, int number, TaskContext task) {
        TaskAttemptID attempt = new TaskAttemptID(tracker, 1, type, number, task.tries());
        Configuration conf = job.getConfiguration();
        conf.set(MRJobConfig.ID, attempt.getJobID().toString());
        conf.set(MRJobConfig.TASK_ID, attempt.getTaskID().toString());
        conf.set(MRJobConfig.TASK_ATTEMPT_ID, attempt.toString());
        conf.setInt(MRJobConfig.TASK_PARTITION, number);
        conf.setBoolean(MRJobConfig.TASK_ISMAP, type == TaskType.MAP);
        return attempt;
    }

    static TaskAttemptContext context(Job job, TaskAttemptID attempt) {
        return new TaskAttemptContextImpl(job.getConfiguration(), attempt, PigStatusReporter.getInstance());
    }

    /** Calls users' code, which finds the job's configuration in {@code UDFContext}. */
    static <T extends @Nullable Object> T call(
            UserCodeContext context, Job job, FunctionSpec who, @Nullable Span span, Callable<T> work) {
        context.udfContext().addJobConf(job.getConfiguration());
        try {
            return context.call(who.name(), span, work);
        } finally {
            context.udfContext().addJobConf(null);
        }
    }

    static void run(
            UserCodeContext context, Job job, FunctionSpec who, @Nullable Span span, UserCodeContext.Action work) {
        call(context, job, who, span, () -> {
            work.run();
            return job;
        });
    }
}
