package org.apache.pig.impl.util;

import org.apache.pig.data.DataBag;
import trotter.compat.value.PigValues;

/** Prints bags as DUMP does. */
public class BagFormat {
    public static String format(DataBag bag) {
        return PigValues.text(bag);
    }
}
