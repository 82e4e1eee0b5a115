package trotter.compat.storage;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.pig.IndexableLoadFunc;
import org.apache.pig.LoadFunc;
import org.apache.pig.data.TupleFactory;
import trotter.hadoop.mapreduce.EmptyRecordReader;

/**
 * The input of a loader that is made only for the right side of a merge join, and so has no InputFormat. One task seeks to
 * a null key, which comes before all others, and reads to the end.
 */
final class IndexInputFormat extends InputFormat<NullWritable, NullWritable> {
    private final IndexableLoadFunc loader;

    private IndexInputFormat(IndexableLoadFunc loader) {
        this.loader = loader;
    }

    /** A loader's own InputFormat, or else its index. */
    static InputFormat<?, ?> formatOf(LoadFunc loader) throws IOException {
        InputFormat<?, ?> own = loader.getInputFormat();
        return own == null && loader instanceof IndexableLoadFunc index ? new IndexInputFormat(index) : own;
    }

    @Override
    public List<InputSplit> getSplits(JobContext job) {
        return List.of(new WholeInput());
    }

    @Override
    public RecordReader<NullWritable, NullWritable> createRecordReader(InputSplit split, TaskAttemptContext task) {
        return new IndexReader();
    }

    /** Opens and closes the index. The rows come from the loader itself. */
    private final class IndexReader extends EmptyRecordReader {
        @Override
        public void initialize(InputSplit split, TaskAttemptContext task) throws IOException {
            loader.initialize(task.getConfiguration());
            loader.seekNear(TupleFactory.getInstance().newTuple(1));
        }

        @Override
        public void close() throws IOException {
            loader.close();
        }
    }

    /** The only split, whose size is unknown. */
    static final class WholeInput extends InputSplit implements Writable {
        @Override
        public long getLength() {
            return 0;
        }

        @Override
        public String[] getLocations() {
            return new String[0];
        }

        @Override
        public void write(DataOutput out) {}

        @Override
        public void readFields(DataInput in) {}
    }
}
