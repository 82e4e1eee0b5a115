package org.apache.pig.impl.io;

import java.io.DataOutputStream;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.pig.data.DataReaderWriter;
import org.apache.pig.data.Tuple;
import trotter.formats.binary.BinStorage;

/** Writes rows as BinStorage does. */
@SuppressWarnings("rawtypes") // Users' sources compile against these raw types.
public class BinStorageOutputFormat extends FileOutputFormat<WritableComparable, Tuple> {
    @Override
    public RecordWriter<WritableComparable, Tuple> getRecordWriter(TaskAttemptContext task)
            throws IOException, InterruptedException {
        Path part = getDefaultWorkFile(task, "");
        DataOutputStream out = part.getFileSystem(task.getConfiguration()).create(part, false);
        return new RecordWriter<>() {
            @Override
            public void write(WritableComparable key, Tuple row) throws IOException {
                out.writeByte(BinStorage.MARKER >> Short.SIZE);
                out.writeShort(BinStorage.MARKER);
                DataReaderWriter.writeDatum(out, row);
            }

            @Override
            public void close(TaskAttemptContext ended) throws IOException {
                out.close();
            }
        };
    }
}
