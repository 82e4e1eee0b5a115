package org.apache.pig.data;

import java.util.HashMap;

/** A map whose keys need not be chararrays. */
public class InternalMap extends HashMap<Object, Object> {
    private static final long serialVersionUID = 1;

    public InternalMap() {}

    public InternalMap(int capacity) {
        super(capacity);
    }
}
