package org.apache.pig.impl.io;

import org.apache.hadoop.io.LongWritable;
import org.jspecify.annotations.Nullable;

/** A long key. */
public class NullableLongWritable extends PigNullableWritable {
    public NullableLongWritable() {
        this(0);
    }

    public NullableLongWritable(long value) {
        mValue = new LongWritable(value);
    }

    @Override
    public @Nullable Object getValueAsPigType() {
        return isNull() ? null : ((LongWritable) mValue).get();
    }
}
