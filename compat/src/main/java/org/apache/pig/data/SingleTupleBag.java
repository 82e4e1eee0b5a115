package org.apache.pig.data;

import java.util.ArrayList;
import java.util.Collections;
import trotter.compat.value.BagRows;

/** A bag of one row. */
public class SingleTupleBag extends DefaultDataBag {
    private static final long serialVersionUID = 1;

    public SingleTupleBag(Tuple row) {
        super(BagRows.keepingNulls(new ArrayList<>(Collections.singletonList(row))));
    }
}
