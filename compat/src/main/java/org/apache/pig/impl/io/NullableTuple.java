package org.apache.pig.impl.io;

import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.jspecify.annotations.Nullable;

/** A key of several parts. */
public class NullableTuple extends PigNullableWritable {
    public NullableTuple() {
        this(TupleFactory.getInstance().newTuple());
    }

    public NullableTuple(Tuple value) {
        mValue = value;
    }

    public NullableTuple(NullableTuple other) {
        mValue = other.mValue;
        setNull(other.isNull());
        setIndex(other.getIndex());
    }

    @Override
    public @Nullable Object getValueAsPigType() {
        return isNull() ? null : mValue;
    }
}
