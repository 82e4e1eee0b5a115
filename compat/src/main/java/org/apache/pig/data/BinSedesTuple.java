package org.apache.pig.data;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tuple that the factory makes. */
public class BinSedesTuple extends DefaultTuple {
    private static final long serialVersionUID = 1;

    BinSedesTuple() {}

    BinSedesTuple(List<@Nullable Object> fields) {
        super(fields);
    }
}
