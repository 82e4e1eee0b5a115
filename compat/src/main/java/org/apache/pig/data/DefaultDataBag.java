package org.apache.pig.data;

import java.util.List;
import trotter.compat.value.BagRows;
import trotter.language.value.Bag;

/** A bag that keeps rows in the order in which they came. */
public class DefaultDataBag extends DefaultAbstractBag {
    private static final long serialVersionUID = 1;

    public DefaultDataBag() {}

    /** Uses the list itself and not a copy. */
    public DefaultDataBag(List<Tuple> rows) {
        super(new BagRows(rows));
    }

    /** For the engine. Apache Pig has no such constructor. */
    public DefaultDataBag(Bag source) {
        super(new BagRows(source));
    }

    DefaultDataBag(BagRows rows) {
        super(rows);
    }
}
