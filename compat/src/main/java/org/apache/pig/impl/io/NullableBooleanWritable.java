package org.apache.pig.impl.io;

import org.apache.hadoop.io.BooleanWritable;
import org.jspecify.annotations.Nullable;

/** A boolean key. */
public class NullableBooleanWritable extends PigNullableWritable {
    public NullableBooleanWritable() {
        this(false);
    }

    public NullableBooleanWritable(boolean value) {
        mValue = new BooleanWritable(value);
    }

    @Override
    public @Nullable Object getValueAsPigType() {
        return isNull() ? null : ((BooleanWritable) mValue).get();
    }
}
