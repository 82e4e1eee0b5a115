package trotter.hadoop.file;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/**
 * S3A's magic committer for a job of one task. A file that is written under its work path becomes an unfinished
 * multipart upload to the same path under the job's folder, and leaves a small record, {@code NAME.pending}.
 */
record MagicCommitter(PathOutputCommitter committer, TaskAttemptContext task) {
    static final String RECORD = ".pending";

    /** Changes nothing in the store. Fails if the bucket's settings turn this committer off. */
    static MagicCommitter of(FileSystem files, Path folder) throws IOException {
        String job = UUID.randomUUID().toString().replace("-", "");
        Configuration configuration = new Configuration(files.getConf());
        configuration.set(
                PathOutputCommitterFactory.COMMITTER_FACTORY_CLASS,
                "org.apache.hadoop.fs.s3a.commit.magic.MagicS3GuardCommitterFactory");
        configuration.set("fs.s3a.committer.uuid", job);
        configuration.setBoolean("fs.s3a.committer.abort.pending.uploads", false);
        configuration.setBoolean("mapreduce.fileoutputcommitter.marksuccessfuljobs", false);
        TaskAttemptContext task =
                new TaskAttemptContextImpl(configuration, new TaskAttemptID(job, 0, TaskType.MAP, 0, 0));
        return new MagicCommitter(PathOutputCommitterFactory.createCommitter(new BoundPath(files, folder), task), task);
    }

    /**
     * Completes or aborts the uploads of some records. If one cannot be completed, those before it are deleted.
     *
     * <p>A job clears up all of its folder, with other jobs' uploads. So this one gets a new folder, and copies of the records.
     */
    static void finish(FileSystem files, Path near, Collection<Path> records, boolean complete) throws IOException {
        if (records.isEmpty()) {
            return;
        }
        Path folder = new Path(near, "_temporary-" + UUID.randomUUID());
        MagicCommitter job = of(files, folder);
        Path work = job.committer.getWorkPath();
        try {
            records.parallelStream().forEach(from -> copy(files, from, new Path(work, UUID.randomUUID() + RECORD)));
            if (complete) {
                job.committer.commitTask(job.task);
                job.committer.commitJob(job.task);
            } else {
                job.committer.abortTask(job.task);
            }
        } catch (UncheckedIOException failure) {
            throw failure.getCause();
        } finally {
            files.delete(folder, true);
        }
    }

    private static void copy(FileSystem files, Path from, Path to) {
        try (InputStream in = files.open(from);
                OutputStream out = files.create(to, true)) {
            in.transferTo(out);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Gives the committer our client. It would take one from Hadoop's cache, which ignores changed settings. */
    private static final class BoundPath extends Path {
        private static final long serialVersionUID = 1;
        private final transient FileSystem files;

        BoundPath(FileSystem files, Path path) {
            super(path.toUri());
            this.files = files;
        }

        @Override
        public FileSystem getFileSystem(Configuration ignored) {
            return files;
        }
    }
}
