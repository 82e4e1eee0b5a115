package trotter.spark;

import java.io.Serializable;
import java.nio.file.Path;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkFiles;
import org.jspecify.annotations.Nullable;
import trotter.engine.remote.JobSerializer;
import trotter.engine.remote.JobSpec;
import trotter.engine.remote.Worker;
import trotter.engine.task.Resources;

/**
 * Holds one job's {@link Worker} in each executor. It is sent as a Spark broadcast, because Spark reads that once in
 * each JVM and closes it on removal.
 */
final class SharedWorker implements Serializable, AutoCloseable {
    private static final long serialVersionUID = 1;

    private final byte[] jobSpec;
    private final @Nullable String filesZip;
    private final ExecutorTokens tokens;
    private final int tasksPerJvm;
    private transient @Nullable Worker worker;
    private transient int users;
    private transient boolean dropped;

    /** @param tasksPerJvm zero for one on each core */
    SharedWorker(JobSpec jobSpec, @Nullable String filesZip, ExecutorTokens tokens, int tasksPerJvm) {
        this.tokens = tokens;
        this.jobSpec = JobSerializer.serialize(jobSpec);
        this.filesZip = filesZip;
        this.tasksPerJvm = tasksPerJvm;
    }

    /** Returns the worker, which stays open at least until the resources are closed. */
    synchronized Worker acquire(Resources resources) {
        if (worker == null) {
            tokens.install();
            Path localFolder = SparkEnv.get()
                    .blockManager()
                    .diskBlockManager()
                    .localDirs()[0]
                    .toPath();
            worker = new Worker(
                    JobSerializer.deserialize(jobSpec, JobSpec.class),
                    filesZip == null ? null : Path.of(SparkFiles.get(filesZip)),
                    localFolder,
                    tasksPerJvm > 0 ? tasksPerJvm : Runtime.getRuntime().availableProcessors());
        }
        users++;
        resources.onClose(this::release);
        return worker;
    }

    private synchronized void release() {
        users--;
        if (dropped) {
            close();
        }
    }

    @Override
    public synchronized void close() {
        dropped = true;
        if (users == 0 && worker != null) {
            worker.close();
            worker = null;
        }
    }
}
