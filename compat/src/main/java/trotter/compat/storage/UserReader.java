package trotter.compat.storage;

import java.io.IOException;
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

    private final Load load;
    private final LoaderRowMapping mapping;
    private final UserJob job;
    private final PigSplit split;
    private final SplitReader rows;
    private final Casts casts;

    UserReader(UserCodeContext context, Load load, LoaderState state, SerializedSplit packed) {

        this.load = load;
        this.mapping = state.mapping();
        Span span = load.label().span();
        casts = new Casts(context.task(), span, "in '" + load.location().written() + "'");
        job = UserJob.of(context, load.loader(), load.location(), span, state.configuration());
        split = job.call(() -> packed.unpack(job.job().getConfiguration()));
        TaskAttemptID attempt = job.becomeTask("local", TaskType.MAP, split.getSplitIndex());
        rows = job.call(() -> {
            LoadFunc loader = context.instantiate(load.loader(), LoadFunc.class);
            loader.setUDFContextSignature(state.signature());
            loader.setLocation(state.location(), job.job());
            return new SplitReader(loader, IndexInputFormat.formatOf(loader), split, job.attemptContext(attempt))
                    .handlingErrors(state.signature());
        });
    }

    @Override
    public @Nullable Batch next() {
        Batch read;
        try {
            read = job.call(this::read);
        } catch (ScriptException failure) {
            throw new ScriptException(
                    failure.diagnostics().stream()
                            .map(error -> error.withNote(place()))
                            .toList(),
                    failure.getCause());
        }
        return read.size() == 0
                ? null
                : mapping.conform(read, load, casts, job.context().task().warnings());
    }

    private Batch read() throws IOException, InterruptedException {
        BatchBuilder batch = new BatchBuilder();
        int most = job.context().task().batchRows();
        for (Tuple row; batch.size() < most && batch.bytes() < BATCH_BYTES && (row = rows.next()) != null; ) {
            batch.add(mapping.row(row, load));
        }
        return batch.build();
    }

    private String place() {
        String place = "'" + load.location().written() + "'";
        if (split.getWrappedSplit() instanceof FileSplit piece) {
            String folder = UserJob.folder(load.location()) + "/";
            String file = piece.getPath().toString();
            place = "'" + (file.startsWith(folder) ? file.substring(folder.length()) : file) + "'"
                    + (piece.getStart() == 0 ? "" : " from byte " + piece.getStart());
        }
        return "while reading " + place + ", after " + LoadSchemas.count(rows.count(), "row");
    }

    @Override
    public void close() {
        job.run(rows::close);
    }
}
