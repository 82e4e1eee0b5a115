package trotter.compat.storage;

import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.pig.ErrorHandler;
import org.apache.pig.LoadFunc;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigSplit;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;

/** The rows that one instance of a loader makes of several splits in turn. */
public final class SplitReader implements Closeable {
    private final LoadFunc loader;
    private final InputFormat<?, ?> format;
    private final PigSplit splits;
    private final TaskAttemptContext task;
    private @Nullable RecordReader<?, ?> reader;
    private @Nullable ErrorHandler handler;
    private String signature = "";
    private int opened;
    private long count;

    public SplitReader(LoadFunc loader, InputFormat<?, ?> format, PigSplit splits, TaskAttemptContext task) {
        this.loader = loader;
        this.format = format;
        this.splits = splits;
        this.task = task;
        splits.setConf(task.getConfiguration());
    }

    /** Applies the loader's own handling of errors, if it has any. */
    SplitReader handlingErrors(String loaderSignature) {
        handler = HandledErrors.handlerOf(loader, task.getConfiguration());
        signature = loaderSignature;
        return this;
    }

    /** How many rows the current split has given. */
    long count() {
        return count;
    }

    /** Null at the end. */
    public @Nullable Tuple next() throws IOException, InterruptedException {
        while (true) {
            Tuple row = reader == null
                    ? null
                    : handler == null ? loader.getNext() : HandledErrors.next(loader, handler, signature);
            if (row != null) {
                count++;
                return row;
            }
            close();
            if (opened == splits.getNumPaths()) {
                return null;
            }
            splits.setCurrentIdx(opened++);
            count = 0;
            reader = format.createRecordReader(splits.getWrappedSplit(), task);
            reader.initialize(splits.getWrappedSplit(), task);
            if (!(format instanceof IndexInputFormat)) {
                loader.prepareToRead(reader, splits);
            }
        }
    }

    @Override
    public void close() throws IOException {
        RecordReader<?, ?> open = reader;
        reader = null;
        if (open != null) {
            open.close();
        }
    }
}
