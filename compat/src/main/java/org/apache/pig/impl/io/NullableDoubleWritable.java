package org.apache.pig.impl.io;

import org.apache.hadoop.io.DoubleWritable;
import org.jspecify.annotations.Nullable;

/** A double key. */
public class NullableDoubleWritable extends PigNullableWritable {
    public NullableDoubleWritable() {
        this(0);
    }

    public NullableDoubleWritable(double value) {
        mValue = new DoubleWritable(value);
    }

    @Override
    public @Nullable Object getValueAsPigType() {
        return isNull() ? null : ((DoubleWritable) mValue).get();
    }
}
