package org.apache.pig.data;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;
import trotter.compat.value.BagRows;

/** A bag that gives its rows in order. */
public class SortedDataBag extends DefaultAbstractBag {
    private static final long serialVersionUID = 1;

    public SortedDataBag(@Nullable Comparator<Tuple> order) {
        super(BagRows.sorted(order, Long.MAX_VALUE));
    }

    @Override
    public boolean isSorted() {
        return true;
    }
}
