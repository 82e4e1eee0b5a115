package trotter.compat.storage;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.pig.ErrorHandler;
import org.apache.pig.PigWarning;
import org.apache.pig.StoreFuncInterface;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.UserCode;
import trotter.compat.value.LostMicroseconds;
import trotter.compat.value.PigValues;
import trotter.engine.io.BatchWriter;
import trotter.engine.io.Storer;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.formats.connector.Output;
import trotter.formats.format.AttemptFolders;
import trotter.language.plan.Sink;
import trotter.language.source.Span;

/**
 * Writes each part through a new instance of a user's storer, as one attempt of a Hadoop task.
 *
 * @param tracker makes the job's id
 * @param configuration what the storer set in its job while planning
 * @param expected takes the size of each file that the tasks committed, by URI
 */
record UserStorer(
        UserCode code,
        Sink.Store store,
        Span span,
        String signature,
        String location,
        String tracker,
        JobChanges configuration,
        Map<String, Long> expected)
        implements Storer {
    @Override
    public BatchWriter open(String part, TaskContext task) {
        UserJob job = UserJob.of(code.lease(task), store.storer(), store.location(), span, configuration);
        // Hadoop's formats name the file after the task.
        TaskAttemptID attempt = job.becomeTask(
                tracker,
                part.startsWith("part-r-") ? TaskType.REDUCE : TaskType.MAP,
                Integer.parseInt(part.substring(part.lastIndexOf('-') + 1)));
        return job.call(() -> new StoreFuncWriter(this, job, attempt));
    }

    @Override
    public void expect(Map<String, Long> files) {
        expected.putAll(files);
    }

    /** The size of each file under a folder, by URI. None if the folder is missing. */
    static Map<String, Long> sizes(Path folder, Job job) throws IOException {
        FileSystem files = folder.getFileSystem(job.getConfiguration());
        Map<String, Long> sizes = new HashMap<>();
        for (FileStatus entry : files.exists(folder) ? files.listStatus(folder) : new FileStatus[0]) {
            sizes.putAll(
                    entry.isDirectory()
                            ? sizes(entry.getPath(), job)
                            : Map.of(entry.getPath().toString(), entry.getLen()));
        }
        return sizes;
    }

    private static final class StoreFuncWriter implements BatchWriter {
        private final UserStorer output;
        private final UserJob job;
        private final StoreFuncInterface storer;
        private final TaskAttemptContext attempt;
        private final OutputCommitter committer;
        private final RecordWriter<?, ?> writer;
        private final @Nullable ErrorHandler handler;
        private final Map<String, Long> files = new HashMap<>();

        /** The files that the writer has started by the time of its first rows. */
        private @Nullable Set<String> begun;

        private boolean finished;

        StoreFuncWriter(UserStorer output, UserJob job, TaskAttemptID id) throws IOException, InterruptedException {
            this.output = output;
            this.job = job;
            Configuration conf = job.job().getConfiguration();
            storer = StoreFuncPlanner.instantiate(job.context(), output.store, output.signature);
            storer.setStoreLocation(output.location, job.job());
            attempt = job.attemptContext(id);
            OutputFormat<?, ?> format = storer.getOutputFormat();
            committer = format.getOutputCommitter(attempt);
            if (committer instanceof FileOutputCommitter files && files.getWorkPath() != null) {
                Path begun = files.getJobAttemptPath(attempt);
                if (job.context().task().attempt() > 0
                        && begun.getFileSystem(conf) instanceof LocalFileSystem local
                        && !local.exists(begun)) {
                    throw AttemptFolders.outOfReach(output.store.location().written());
                }
                conf.set(MRJobConfig.TASK_OUTPUT_DIR, files.getWorkPath().toString());
            }
            committer.setupTask(attempt);
            writer = format.getRecordWriter(attempt);
            storer.prepareToWrite(writer);
            handler = HandledErrors.handlerOf(storer, conf);
        }

        @Override
        public void write(Batch rows) {
            LostMicroseconds.check(
                    rows, "the storer", output.span, job.context().task().warnings());
            job.run(() -> {
                for (int row = 0; row < rows.size(); row++) {
                    put(rows, row);
                }
                if (begun == null) {
                    begun = workFiles();
                }
            });
        }

        private Set<String> workFiles() throws IOException {
            return committer instanceof FileOutputCommitter staged && staged.getWorkPath() != null
                    ? sizes(staged.getWorkPath(), job.job()).keySet()
                    : Set.of();
        }

        private void put(Batch rows, int row) throws IOException {
            if (handler == null) {
                storer.putNext(PigValues.row(rows, row));
                return;
            }
            try {
                storer.putNext(PigValues.row(rows, row));
                handler.onSuccess(output.signature);
            } catch (IOException | RuntimeException failure) {
                handler.onError(output.signature, failure);
                job.context().warn(storer, "a row was not stored: " + failure, PigWarning.UDF_WARNING_1);
            }
        }

        @Override
        public void finish() {
            job.run(() -> {
                // A writer may rename or merge its files, so data is known to be lost only if all of them are gone.
                if (begun != null && !begun.isEmpty() && workFiles().isEmpty()) {
                    throw Output.incomplete(
                                    output.store.location().written(),
                                    new Path(begun.iterator().next()).getName())
                            .exception();
                }
                if (writer != null) {
                    writer.close(attempt);
                }
                if (committer.needsTaskCommit(attempt)) {
                    committer.commitTask(attempt);
                    if (committer instanceof FileOutputCommitter staged && staged.getWorkPath() != null) {
                        files.putAll(sizes(staged.getCommittedTaskPath(attempt), job.job()));
                    }
                }
            });
            finished = true;
        }

        @Override
        public Map<String, Long> files() {
            return files;
        }

        /** A failed part's writer is not closed, as in Hadoop: closing is when many writers publish. */
        @Override
        public void close() {
            if (!finished) {
                finished = true;
                job.run(() -> committer.abortTask(attempt));
            }
        }
    }
}
