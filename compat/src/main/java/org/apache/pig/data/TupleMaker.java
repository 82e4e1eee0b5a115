package org.apache.pig.data;

/** Makes tuples of one class. */
public interface TupleMaker<A extends Tuple> {
    A newTuple();

    /** A tuple of this many nulls. */
    A newTuple(int size);
}
