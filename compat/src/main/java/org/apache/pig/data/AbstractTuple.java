package org.apache.pig.data;

import java.util.Iterator;
import java.util.Objects;
import java.util.StringJoiner;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.impl.util.TupleFormat;
import org.jspecify.annotations.Nullable;

/** What every kind of tuple does alike. */
@SuppressWarnings("EqualsHashCode") // The API leaves the hash to subclasses.
public abstract class AbstractTuple implements Tuple {
    private static final long serialVersionUID = 1;

    @Override
    public Iterator<Object> iterator() {
        return getAll().iterator();
    }

    @Override
    public String toString() {
        return TupleFormat.format(this);
    }

    @Override
    public String toDelimitedString(String delimiter) throws ExecException {
        StringJoiner text = new StringJoiner(delimiter);
        for (Object field : getAll()) {
            text.add(Objects.toString(field, ""));
        }
        return text.toString();
    }

    @Override
    public byte getType(int index) throws ExecException {
        return DataType.findType(get(index));
    }

    @Override
    public boolean isNull(int index) throws ExecException {
        return get(index) == null;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Tuple && compareTo(other) == 0;
    }

    @Override
    public void reference(Tuple other) {
        throw new UnsupportedOperationException(
                "a tuple cannot share another's fields; use TupleFactory.newTupleNoCopy");
    }
}
