package org.apache.pig.data;

/** An ordinary bag. Every bag spills by itself, so the hints about memory are not needed. */
public class InternalCachedBag extends DefaultDataBag {
    private static final long serialVersionUID = 1;

    public InternalCachedBag() {}

    public InternalCachedBag(int bagCount) {}

    public InternalCachedBag(int bagCount, float shareOfMemory) {}
}
