package org.apache.pig.impl.io;

import org.apache.pig.backend.hadoop.DateTimeWritable;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/** A datetime key. */
public class NullableDateTimeWritable extends PigNullableWritable {
    public NullableDateTimeWritable() {
        this(new DateTime(0, DateTimeZone.UTC));
    }

    public NullableDateTimeWritable(DateTime value) {
        mValue = new DateTimeWritable(value);
    }

    @Override
    public @Nullable Object getValueAsPigType() {
        return isNull() ? null : ((DateTimeWritable) mValue).get();
    }
}
