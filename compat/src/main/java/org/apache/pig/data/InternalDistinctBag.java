package org.apache.pig.data;

/** A bag without repeated rows. Every bag spills by itself, so the hints about memory are not needed. */
public class InternalDistinctBag extends DistinctDataBag {
    private static final long serialVersionUID = 1;

    public InternalDistinctBag() {}

    public InternalDistinctBag(int bagCount) {}

    public InternalDistinctBag(int bagCount, float shareOfMemory) {}
}
