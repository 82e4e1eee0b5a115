package org.apache.pig.data;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.pig.backend.executionengine.ExecException;
import org.jspecify.annotations.Nullable;

/** A tuple over a list. */
public class DefaultTuple extends AbstractTuple {
    private static final long serialVersionUID = 1;

    protected List<@Nullable Object> mFields;

    public DefaultTuple() {
        this(new ArrayList<>());
    }

    DefaultTuple(List<@Nullable Object> fields) {
        mFields = fields;
    }

    @Override
    public int size() {
        return mFields.size();
    }

    @Override
    public @Nullable Object get(int index) throws ExecException {
        return mFields.get(index);
    }

    @Override
    public List<@Nullable Object> getAll() {
        return mFields;
    }

    @Override
    public void set(int index, @Nullable Object value) throws ExecException {
        mFields.set(index, value);
    }

    @Override
    public void append(@Nullable Object value) {
        mFields.add(value);
    }

    @Override
    public long getMemorySize() {
        long bytes = SizeUtil.CONTAINER_BYTES;
        for (Object field : mFields) {
            bytes += SizeUtil.getPigObjMemSize(field);
        }
        return bytes;
    }

    @Override
    public int compareTo(Object other) {
        if (!(other instanceof Tuple tuple)) {
            return DataType.compare(this, other);
        }
        List<@Nullable Object> theirs = tuple.getAll();
        int order = Integer.compare(mFields.size(), theirs.size());
        for (int i = 0; order == 0 && i < theirs.size(); i++) {
            order = DataType.compare(mFields.get(i), theirs.get(i));
        }
        return order;
    }

    /** The same number as on Apache Pig, because functions sample and bucket rows by it. */
    @Override
    public int hashCode() {
        int hash = 17;
        for (Object field : mFields) {
            hash = field == null ? hash : 31 * hash + field.hashCode();
        }
        return hash;
    }

    @Override
    public void write(DataOutput out) throws IOException {
        DataReaderWriter.writeDatum(out, this);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
        if (!(DataReaderWriter.readDatum(in) instanceof Tuple read)) {
            throw new ExecException("the bytes do not hold a tuple");
        }
        mFields = read.getAll();
    }
}
