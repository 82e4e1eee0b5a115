package org.apache.pig.data;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes tuples. */
public abstract class TupleFactory implements TupleMaker<Tuple> {
    protected TupleFactory() {}

    public static TupleFactory getInstance() {
        return BinSedesTupleFactory.INSTANCE;
    }

    /** There is one factory, so there is nothing to forget. */
    public static void resetSelf() {}

    @Override
    public abstract Tuple newTuple();

    @Override
    public abstract Tuple newTuple(int size);

    public abstract Tuple newTuple(List<?> fields);

    public abstract Tuple newTupleNoCopy(List<?> fields);

    public abstract Tuple newTuple(@Nullable Object onlyField);

    public abstract Class<? extends Tuple> tupleClass();

    public abstract boolean isFixedSize();
}
