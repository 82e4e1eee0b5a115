package org.apache.pig.impl.io;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.WritableComparable;
import org.jspecify.annotations.Nullable;

/** A key as a partitioner sees it. */
@SuppressWarnings({"rawtypes", "unchecked"}) // Users' sources compile against these raw types.
public abstract class PigNullableWritable implements WritableComparable, Cloneable {
    protected WritableComparable mValue = NullWritable.get();
    private boolean absent;
    private byte index;

    public abstract @Nullable Object getValueAsPigType();

    public boolean isNull() {
        return absent;
    }

    public void setNull(boolean absent) {
        this.absent = absent;
    }

    /** Which input the key came from. */
    public byte getIndex() {
        return index;
    }

    public void setIndex(byte index) {
        this.index = index;
    }

    /** Nulls come first, and those of different inputs differ. */
    @Override
    public int compareTo(Object other) {
        PigNullableWritable key = (PigNullableWritable) other;
        if (absent != key.absent) {
            return absent ? -1 : 1;
        }
        return absent ? Byte.compare(index, key.index) : mValue.compareTo(key.mValue);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
        absent = in.readBoolean();
        if (!absent) {
            mValue.readFields(in);
        }
        index = in.readByte();
    }

    @Override
    public void write(DataOutput out) throws IOException {
        out.writeBoolean(absent);
        if (!absent) {
            mValue.write(out);
        }
        out.writeByte(index);
    }

    @Override
    public PigNullableWritable clone() throws CloneNotSupportedException {
        return (PigNullableWritable) super.clone();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PigNullableWritable key
                && mValue.getClass() == key.mValue.getClass()
                && compareTo(key) == 0;
    }

    /** The same as in Apache Pig, since partitioners commonly choose by it. */
    @Override
    public int hashCode() {
        return absent ? 0 : mValue.hashCode();
    }

    @Override
    public String toString() {
        return "Null: " + absent + " index: " + index + (absent ? "" : " " + mValue);
    }
}
