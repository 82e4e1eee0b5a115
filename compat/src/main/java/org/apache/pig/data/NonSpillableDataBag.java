package org.apache.pig.data;

import java.util.ArrayList;
import java.util.List;

/** A bag that is expected to stay small. */
public class NonSpillableDataBag extends DefaultDataBag {
    private static final long serialVersionUID = 1;

    public NonSpillableDataBag() {}

    public NonSpillableDataBag(int expectedRows) {
        super(new ArrayList<>(expectedRows));
    }

    public NonSpillableDataBag(List<Tuple> rows) {
        super(rows);
    }

    @Override
    public long spill() {
        return 0;
    }
}
