package trotter.compat.storage;

import java.io.IOException;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.pig.LoadFunc;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigSplit;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.UserCodeContext;
import trotter.engine.cast.Casts;
import trotter.engine.io.BatchReader;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.formats.format.LoadSchemas;
import trotter.language.plan.Load;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;

/** Reads one split through a new instance of a user's loader. */
final class UserReader implements BatchReader {
    private static final int BATCH_BYTES = 1 << 20;

    private final UserCodeContext context;
    private final Load load;
    private final LoaderRowMapping shape;
    private final Job job;
    private final PigSplit split;
    private final SplitReader rows;
    private final Casts casts;

    UserReader(UserCodeContext context, Load load, LoaderState state, SerializedSplit packed) {
        this.context = context;
        this.load = load;
        this.shape = state.shape();
        Span span = load.label().span();
        casts = new Casts(context.task(), span, "in '" + load.location().written() + "'");
        job = context.call(
                load.loader().name(), span, () -> HadoopJobs.job(context, load.location(), state.configuration()));
        split = HadoopJobs.call(context, job, load.loader(), span, () -> packed.unpack(job.getConfiguration()));
        TaskAttemptID attempt =
                HadoopJobs.becomeTask(job, "local", TaskType.MAP, split.getSplitIndex(), context.task());
        rows = HadoopJobs.call(context, job, load.loader(), span, () -> {
            LoadFunc loader = context.instantiate(load.loader(), LoadFunc.class);
            loader.setUDFContextSignature(state.signature());
            loader.setLocation(state.location(), job);
            return new SplitReader(loader, IndexInputFormat.formatOf(loader), split, HadoopJobs.context(job, attempt));
        });
    }

    @Override
    public @Nullable Batch next() {
        Batch read;
        try {
            read = HadoopJobs.call(context, job, load.loader(), load.label().span(), this::read);
        } catch (ScriptException failure) {
            throw new ScriptException(
                    failure.diagnostics().stream()
                            .map(error -> error.withNote(place()))
                            .toList(),
                    failure.getCause());
        }
        return read.size() == 0
                ? null
                : shape.conform(read, load, casts, context.task().warnings());
    }

    private Batch read() throws IOException, InterruptedException {
        BatchBuilder batch = new BatchBuilder();
        int most = context.task().batchRows();
        for (Tuple row; batch.size() < most && batch.bytes() < BATCH_BYTES && (row = rows.next()) != null; ) {
            batch.add(shape.row(row, load));
        }
        return batch.build();
    }

    private String place() {
        String place = "'" + load.location().written() + "'";
        if (split.getWrappedSplit() instanceof FileSplit piece) {
            String folder = HadoopJobs.folder(load.location()) + "/";
            String file = piece.getPath().toString();
            place = "'" + (file.startsWith(folder) ? file.substring(folder.length()) : file) + "'"
                    + (piece.getStart() == 0 ? "" : " from byte " + piece.getStart());
        }
        return "while reading " + place + ", after " + LoadSchemas.count(rows.count(), "row");
    }

    @Override
    public void close() {
        HadoopJobs.run(context, job, load.loader(), load.label().span(), rows::close);
    }
}
