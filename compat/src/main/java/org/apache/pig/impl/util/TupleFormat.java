package org.apache.pig.impl.util;

import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;
import trotter.compat.value.PigValues;

/** Prints tuples as DUMP does. */
public class TupleFormat {
    public static String format(@Nullable Tuple tuple) {
        return tuple == null ? "" : PigValues.text(tuple);
    }
}
