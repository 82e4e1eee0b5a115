package org.apache.pig.data;

import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.io.WritableComparable;
import org.apache.pig.backend.executionengine.ExecException;
import org.jspecify.annotations.Nullable;

/** A row of values, as a user's function sees it. */
public interface Tuple extends WritableComparable<Object>, Serializable, Iterable<Object> {
    byte NULL = 0;
    byte NOTNULL = 1;

    void reference(Tuple other);

    int size();

    boolean isNull(int index) throws ExecException;

    byte getType(int index) throws ExecException;

    @Nullable
    Object get(int index) throws ExecException;

    /** The fields themselves, not a copy. */
    List<@Nullable Object> getAll();

    void set(int index, @Nullable Object value) throws ExecException;

    void append(@Nullable Object value);

    long getMemorySize();

    String toDelimitedString(String delimiter) throws ExecException;
}
