package org.apache.pig.data;

import java.util.ArrayList;
import java.util.List;
import trotter.compat.value.BagRows;

/** A bag that is expected to stay small. */
public class NonSpillableDataBag extends DefaultDataBag {
    private static final long serialVersionUID = 1;

    public NonSpillableDataBag() {
        this(0);
    }

    public NonSpillableDataBag(int expectedRows) {
        this(new ArrayList<>(expectedRows));
    }

    public NonSpillableDataBag(List<Tuple> rows) {
        super(BagRows.keepingNulls(rows));
    }

    @Override
    public long spill() {
        return 0;
    }
}
