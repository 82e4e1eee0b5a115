package trotter.compat.storage;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.pig.FuncSpec;
import org.apache.pig.OverwritableStoreFunc;
import org.apache.pig.ResourceSchema;
import org.apache.pig.StoreMetadata;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStore;
import org.apache.pig.backend.hadoop.executionengine.shims.HadoopShims;
import org.apache.pig.impl.io.FileSpec;
import trotter.compat.code.UserCodeContext;
import trotter.compat.value.PigSchemas;
import trotter.engine.io.Storer;
import trotter.formats.connector.Output;
import trotter.language.catalog.FunctionSpec;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;

/** The output of a STORE that uses a user's storer. Its OutputCommitter decides what is seen, and when. */
final class UserOutput extends Output {
    private final StoreFuncPlanner planner;
    private final UserJob userJob;
    private final Job job;
    private final OutputCommitter committer;
    private final UserStorer parts;
    /** Whether the location holds something that this STORE did not write. */
    private final boolean shared;

    private boolean committed;

    UserOutput(StoreFuncPlanner planner, Span span, boolean isRead) {
        this.planner = planner;
        userJob = planner.at(span);
        job = planner.job();
        planner.checkWritable();
        userJob.run(() -> removeOldOutput(isRead));
        shared = userJob.call(this::exists);
        String tracker = "local" + Integer.toUnsignedString(UUID.randomUUID().hashCode());
        TaskAttemptID setup = new TaskAttemptID(tracker, 1, TaskType.MAP, 0, 0);
        job.setJobID(setup.getJobID());
        committer = userJob.call(() -> {
            OutputCommitter made = planner.storer().getOutputFormat().getOutputCommitter(userJob.attemptContext(setup));
            made.setupJob(job);
            return made;
        });
        parts = new UserStorer(
                planner.context().code(),
                planner.store(),
                span,
                planner.signature(),
                planner.location(),
                tracker,
                userJob.changes(),
                new HashMap<>());
    }

    private void removeOldOutput(boolean isRead) throws IOException {
        FunctionSpec spec = planner.store().storer();
        if (planner.overwrites()) {
            if (isRead) {
                throw Diagnostic.error(
                                spec.name() + " would remove '"
                                        + planner.store().location().written() + "' before the script has read it",
                                null)
                        .withLabel("STORE into another folder, then replace the old one with rmf and mv")
                        .exception();
            }
            FileSpec file = new FileSpec(
                    planner.location(),
                    new FuncSpec(spec.name(), spec.arguments().toArray(new String[0])));
            ((OverwritableStoreFunc) planner.storer()).cleanupOutput(new POStore(file), job);
        }
    }

    private boolean exists() throws IOException {
        try {
            Path path = new Path(planner.location());
            return HadoopShims.hasFileSystemImpl(path, job.getConfiguration())
                    && path.getFileSystem(job.getConfiguration()).exists(path);
        } catch (IllegalArgumentException notPath) {
            return false;
        }
    }

    @Override
    public Storer storer() {
        return parts;
    }

    @Override
    protected void publish(Settings settings) {
        userJob.run(() -> {
            checkParts();
            committer.commitJob(job);
            ResourceSchema schema = PigSchemas.toResource(planner.store().schema());
            if (schema != null && planner.storer() instanceof StoreMetadata metadata) {
                metadata.storeSchema(schema, planner.location(), job);
            }
        });
        committed = true;
        userJob.run(() -> planner.storer().cleanupOnSuccess(planner.location(), job));
    }

    /** Fails if a part is missing or has changed size. Hadoop's committer would commit whatever it finds. */
    private void checkParts() throws IOException {
        for (Map.Entry<String, Long> part : parts.expected().entrySet()) {
            Path path = new Path(part.getKey());
            if (!part.getValue().equals(UserStorer.sizes(path, job).get(part.getKey()))) {
                throw Output.incomplete(planner.store().location().written(), path.getName())
                        .exception();
            }
        }
    }

    @Override
    protected void cleanUp() {
        if (!committed) {
            quietly(() -> committer.abortJob(job, JobStatus.State.FAILED));
            quietly(() -> {
                // The inherited clean-up removes the whole location, with whatever a storer that appends found there.
                if (!shared
                        || !InheritedMethods.fromApi(planner.storer(), "cleanupOnFailure", String.class, Job.class)) {
                    planner.storer().cleanupOnFailure(planner.location(), job);
                }
            });
        }
    }

    private void quietly(UserCodeContext.Action cleanUp) {
        try {
            userJob.run(cleanUp);
        } catch (ScriptException secondary) {
            // The failure that led here is the one to report.
        }
    }
}
