package org.apache.pig;

import java.io.IOException;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** A loader whose splits are pieces of files. */
public abstract class FileInputLoadFunc extends LoadFunc implements OrderedLoadFunc {
    @Override
    public WritableComparable<?> getSplitComparable(InputSplit split) throws IOException {
        if (split instanceof FileSplit piece) {
            return new FileSplitComparable(piece.getPath().toString(), piece.getStart());
        }
        throw new IOException(
                getClass().getName() + " must override getSplitComparable, since its splits are not FileSplits");
    }
}
