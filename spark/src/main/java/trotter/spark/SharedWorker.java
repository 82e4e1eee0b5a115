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
 * One job's worker in each executor. It is the value of a broadcast, which Spark reads once for each JVM and closes when it
 * drops it.
 */
final class SharedWorker implements Serializable, AutoCloseable {
    private static final long serialVersionUID = 1;

    private final byte[] bundle;
    private final @Nullable String parcel;
    private final int tasksPerJvm;
    private transient @Nullable Worker worker;
    private transient int users;
    private transient boolean dropped;

    /** @param tasksPerJvm zero for one on each core */
    SharedWorker(JobSpec bundle, @Nullable String parcel, int tasksPerJvm) {
        this.bundle = JobSerializer.pack(bundle);
        this.parcel = parcel;
        this.tasksPerJvm = tasksPerJvm;
    }

    /** For as long as the resources are open. */
    synchronized Worker borrow(Resources resources) {
        if (worker == null) {
            Path scratch = SparkEnv.get()
                    .blockManager()
                    .diskBlockManager()
                    .localDirs()[0]
                    .toPath();
            worker = new Worker(
                    JobSerializer.unpack(bundle, JobSpec.class),
                    parcel == null ? null : Path.of(SparkFiles.get(parcel)),
                    scratch,
                    tasksPerJvm > 0 ? tasksPerJvm : Runtime.getRuntime().availableProcessors());
        }
        users++;
        resources.onClose(this::giveBack);
        return worker;
    }

    private synchronized void giveBack() {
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
