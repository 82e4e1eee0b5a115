package org.apache.pig.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one factory of tuples. */
public class BinSedesTupleFactory extends TupleFactory {
    static final TupleFactory INSTANCE = new BinSedesTupleFactory();

    @Override
    public Tuple newTuple() {
        return new BinSedesTuple();
    }

    @Override
    public Tuple newTuple(int size) {
        return new BinSedesTuple(new ArrayList<>(Arrays.asList(new Object[size])));
    }

    @Override
    public Tuple newTuple(List<?> fields) {
        return new BinSedesTuple(new ArrayList<>(fields));
    }

    @Override
    public Tuple newTuple(@Nullable Object onlyField) {
        List<@Nullable Object> fields = new ArrayList<>(1);
        fields.add(onlyField);
        return new BinSedesTuple(fields);
    }

    @Override
    @SuppressWarnings("unchecked") // The caller gives the list up.
    public Tuple newTupleNoCopy(List<?> fields) {
        return new BinSedesTuple((List<@Nullable Object>) fields);
    }

    @Override
    public Class<? extends Tuple> tupleClass() {
        return BinSedesTuple.class;
    }

    @Override
    public boolean isFixedSize() {
        return false;
    }
}
