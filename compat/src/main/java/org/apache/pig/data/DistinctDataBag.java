package org.apache.pig.data;

import java.util.HashSet;
import java.util.Set;
import trotter.compat.value.BagRows;

/** A bag that drops repeated rows, and gives the rest in ascending order. */
public class DistinctDataBag extends DefaultAbstractBag {
    private static final long serialVersionUID = 1;

    public DistinctDataBag() {
        this(new HashSet<>());
    }

    public DistinctDataBag(Set<Tuple> rows) {
        super(BagRows.distinct(rows));
    }

    @Override
    public boolean isDistinct() {
        return true;
    }
}
