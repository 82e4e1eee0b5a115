package org.apache.pig.data;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;
import trotter.compat.value.BagRows;

/** A bag that keeps only the first few rows in some order. */
public class LimitedSortedDataBag extends DefaultAbstractBag {
    private static final long serialVersionUID = 1;

    public LimitedSortedDataBag(@Nullable Comparator<Tuple> order, long limit) {
        super(BagRows.sorted(order, limit));
    }

    @Override
    public boolean isSorted() {
        return true;
    }
}
