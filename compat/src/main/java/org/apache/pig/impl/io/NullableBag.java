package org.apache.pig.impl.io;

import org.apache.pig.data.BagFactory;
import org.apache.pig.data.DataBag;
import org.jspecify.annotations.Nullable;

/** A bag key. */
public class NullableBag extends PigNullableWritable {
    public NullableBag() {
        this(BagFactory.getInstance().newDefaultBag());
    }

    public NullableBag(DataBag value) {
        mValue = new BoxWritable(value);
    }

    @Override
    public @Nullable Object getValueAsPigType() {
        return isNull() ? null : ((BoxWritable) mValue).get();
    }
}
