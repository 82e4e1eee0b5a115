package org.apache.pig.impl.io;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** A biginteger key. */
public class NullableBigIntegerWritable extends PigNullableWritable {
    public NullableBigIntegerWritable() {
        this(BigInteger.ZERO);
    }

    public NullableBigIntegerWritable(BigInteger value) {
        mValue = new BoxWritable(value);
    }

    @Override
    public @Nullable Object getValueAsPigType() {
        return isNull() ? null : ((BoxWritable) mValue).get();
    }
}
