package org.apache.pig.backend.hadoop;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.WritableComparable;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/**
 * A datetime in Hadoop's files: its milliseconds, its offset, and a zone's number. That number depends on the writer's
 * version of the zone database, so only the offset is used.
 */
@SuppressWarnings("rawtypes") // Users' sources compile against these raw types.
public class DateTimeWritable implements WritableComparable {
    private static final int NO_ZONE = -1;
    private DateTime value;

    public DateTimeWritable() {
        this(new DateTime(0, DateTimeZone.UTC));
    }

    public DateTimeWritable(DateTime value) {
        this.value = value;
    }

    public DateTime get() {
        return value;
    }

    public void set(DateTime value) {
        this.value = value;
    }

    @Override
    public void readFields(DataInput in) throws IOException {
        value = new DateTime(in.readLong(), DateTimeZone.forOffsetMillis(in.readInt()));
        in.readInt();
    }

    @Override
    public void write(DataOutput out) throws IOException {
        out.writeLong(value.getMillis());
        out.writeInt(value.getZone().getOffset(value));
        out.writeInt(NO_ZONE);
    }

    @Override
    public int compareTo(Object other) {
        return value.compareTo(((DateTimeWritable) other).value);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DateTimeWritable time && value.equals(time.value);
    }

    @Override
    public int hashCode() {
        return value.hashCode();
    }

    @Override
    public String toString() {
        return value.toString();
    }
}
