package org.apache.pig.impl.io;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigFileInputFormat;
import org.apache.pig.data.DataReaderWriter;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;
import trotter.formats.binary.BinStorage;

/** The rows of BinStorage's files. A row's marker can also occur inside a value, so files are not split. */
public class BinStorageInputFormat extends PigFileInputFormat<Text, Tuple> {
    @Override
    protected boolean isSplitable(JobContext job, Path file) {
        return false;
    }

    @Override
    public RecordReader<Text, Tuple> createRecordReader(InputSplit split, TaskAttemptContext task)
            throws IOException, InterruptedException {
        return new Rows();
    }

    private static final class Rows extends RecordReader<Text, Tuple> {
        private DataInputStream in = new DataInputStream(InputStream.nullInputStream());
        private @Nullable Tuple row;

        @Override
        public void initialize(InputSplit split, TaskAttemptContext task) throws IOException {
            Path file = ((FileSplit) split).getPath();
            CompressionCodec codec = new CompressionCodecFactory(task.getConfiguration()).getCodec(file);
            InputStream stored = file.getFileSystem(task.getConfiguration()).open(file);
            in = new DataInputStream(new BufferedInputStream(codec == null ? stored : codec.createInputStream(stored)));
        }

        @Override
        public boolean nextKeyValue() throws IOException {
            int first = in.read();
            if (first >= 0
                    && ((first << Short.SIZE | in.readUnsignedShort()) != BinStorage.MARKER
                            || in.readByte() != DataType.TUPLE)) {
                throw new IOException("this is not a BinStorage file, or it is corrupt");
            }
            row = first < 0 ? null : DataReaderWriter.bytesToTuple(in);
            return row != null;
        }

        @Override
        public @Nullable Text getCurrentKey() {
            return null;
        }

        @Override
        public @Nullable Tuple getCurrentValue() {
            return row;
        }

        @Override
        public float getProgress() {
            return 0;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
