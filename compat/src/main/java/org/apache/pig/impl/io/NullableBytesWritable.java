package org.apache.pig.impl.io;

import java.util.Collections;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.jspecify.annotations.Nullable;

/** An untyped key, which hashes as a tuple of it does. */
public class NullableBytesWritable extends PigNullableWritable {
    public NullableBytesWritable() {
        this(null);
    }

    public NullableBytesWritable(@Nullable Object value) {
        mValue = TupleFactory.getInstance().newTuple(Collections.singletonList(value));
    }

    @Override
    public @Nullable Object getValueAsPigType() {
        return isNull() ? null : ((Tuple) mValue).getAll().get(0);
    }
}
