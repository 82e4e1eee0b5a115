package org.apache.pig.impl.io;

import org.apache.hadoop.io.FloatWritable;
import org.jspecify.annotations.Nullable;

/** A float key. */
public class NullableFloatWritable extends PigNullableWritable {
    public NullableFloatWritable() {
        this(0);
    }

    public NullableFloatWritable(float value) {
        mValue = new FloatWritable(value);
    }

    @Override
    public @Nullable Object getValueAsPigType() {
        return isNull() ? null : ((FloatWritable) mValue).get();
    }
}
