package org.apache.pig.data;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** A sorted bag. Every bag spills by itself, so the hints about memory are not needed. */
public class InternalSortedBag extends SortedDataBag {
    private static final long serialVersionUID = 1;

    public InternalSortedBag() {
        super(null);
    }

    public InternalSortedBag(@Nullable Comparator<Tuple> order) {
        super(order);
    }

    public InternalSortedBag(int bagCount, @Nullable Comparator<Tuple> order) {
        super(order);
    }

    public InternalSortedBag(int bagCount, float shareOfMemory, @Nullable Comparator<Tuple> order) {
        super(order);
    }
}
