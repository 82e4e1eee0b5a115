package org.apache.pig.impl.io;

import org.apache.hadoop.io.IntWritable;
import org.jspecify.annotations.Nullable;

/** An int key. */
public class NullableIntWritable extends PigNullableWritable {
    public NullableIntWritable() {
        this(0);
    }

    public NullableIntWritable(int value) {
        mValue = new IntWritable(value);
    }

    @Override
    public @Nullable Object getValueAsPigType() {
        return isNull() ? null : ((IntWritable) mValue).get();
    }
}
