package org.apache.pig.impl.io;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A bigdecimal key. */
public class NullableBigDecimalWritable extends PigNullableWritable {
    public NullableBigDecimalWritable() {
        this(BigDecimal.ZERO);
    }

    public NullableBigDecimalWritable(BigDecimal value) {
        mValue = new BoxWritable(value);
    }

    @Override
    public @Nullable Object getValueAsPigType() {
        return isNull() ? null : ((BoxWritable) mValue).get();
    }
}
