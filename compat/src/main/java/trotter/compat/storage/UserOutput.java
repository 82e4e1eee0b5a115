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
    private final StorePlan plan;
    private final Span span;
    private final OutputCommitter committer;
    private final UserStorer parts;
    /** Whether the location holds something that this STORE did not write. */
    private final boolean shared;

    private boolean committed;

    UserOutput(StorePlan plan, Span span, boolean isRead) {
        this.plan = plan;
        this.span = span;
        plan.checkFree();
        plan.run(span, () -> makeRoom(plan, isRead));
        shared = plan.call(span, () -> exists(plan));
        String tracker = "local" + Integer.toUnsignedString(UUID.randomUUID().hashCode());
        TaskAttemptID setup = new TaskAttemptID(tracker, 1, TaskType.MAP, 0, 0);
        plan.job().setJobID(setup.getJobID());
        committer = plan.call(span, () -> {
            OutputCommitter made =
                    plan.storer().getOutputFormat().getOutputCommitter(HadoopJobs.context(plan.job(), setup));
            made.setupJob(plan.job());
            return made;
        });
        parts = new UserStorer(
                plan.scope().code(),
                plan.store(),
                span,
                plan.signature(),
                plan.location(),
                tracker,
                HadoopJobs.changes(plan.scope(), plan.job()),
                new HashMap<>());
    }

    private static void makeRoom(StorePlan plan, boolean isRead) throws IOException {
        FunctionSpec spec = plan.store().storer();
        if (plan.overwrites()) {
            if (isRead) {
                throw Diagnostic.error(
                                spec.name() + " would remove '"
                                        + plan.store().location().written() + "' before the script has read it",
                                null)
                        .withLabel("STORE into another folder, then replace the old one with rmf and mv")
                        .exception();
            }
            FileSpec file = new FileSpec(
                    plan.location(), new FuncSpec(spec.name(), spec.arguments().toArray(new String[0])));
            ((OverwritableStoreFunc) plan.storer()).cleanupOutput(new POStore(file), plan.job());
        }
    }

    private static boolean exists(StorePlan plan) throws IOException {
        try {
            Path path = new Path(plan.location());
            return HadoopShims.hasFileSystemImpl(path, plan.job().getConfiguration())
                    && path.getFileSystem(plan.job().getConfiguration()).exists(path);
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
        plan.run(span, () -> {
            checkParts();
            committer.commitJob(plan.job());
            ResourceSchema schema = PigSchemas.toResource(plan.store().schema());
            if (schema != null && plan.storer() instanceof StoreMetadata metadata) {
                metadata.storeSchema(schema, plan.location(), plan.job());
            }
        });
        committed = true;
        plan.run(span, () -> plan.storer().cleanupOnSuccess(plan.location(), plan.job()));
    }

    /** Hadoop's committer moves whatever it finds. */
    private void checkParts() throws IOException {
        for (Map.Entry<String, Long> part : parts.expected().entrySet()) {
            Path path = new Path(part.getKey());
            if (!part.getValue().equals(UserStorer.sizes(path, plan.job()).get(part.getKey()))) {
                throw Output.incomplete(plan.store().location().written(), path.getName())
                        .exception();
            }
        }
    }

    @Override
    protected void clearUp() {
        if (!committed) {
            quietly(() -> committer.abortJob(plan.job(), JobStatus.State.FAILED));
            quietly(() -> {
                // The inherited clean-up removes the whole location, with whatever a storer that appends found there.
                if (!shared || !InheritedMethods.fromApi(plan.storer(), "cleanupOnFailure", String.class, Job.class)) {
                    plan.storer().cleanupOnFailure(plan.location(), plan.job());
                }
            });
        }
    }

    private void quietly(UserCodeContext.Action cleanUp) {
        try {
            plan.run(span, cleanUp);
        } catch (ScriptException secondary) {
            // The failure that led here is the one to report.
        }
    }
}
