package org.apache.pig.impl.io;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.io.WritableComparable;
import org.apache.pig.data.DataReaderWriter;
import org.apache.pig.data.DataType;
import org.jspecify.annotations.Nullable;

/** Any value, for the types that Hadoop has no Writable for. */
final class BoxWritable implements WritableComparable<BoxWritable> {
    private @Nullable Object value;

    BoxWritable(@Nullable Object value) {
        this.value = value;
    }

    @Nullable
    Object get() {
        return value;
    }

    @Override
    public int compareTo(BoxWritable other) {
        return DataType.compare(value, other.value);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
        value = DataReaderWriter.readDatum(in);
    }

    @Override
    public void write(DataOutput out) throws IOException {
        DataReaderWriter.writeDatum(out, value);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BoxWritable box && compareTo(box) == 0;
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(value);
    }

    @Override
    public String toString() {
        return String.valueOf(value);
    }
}
