package org.apache.pig.impl.plan;

import java.util.Collections;
import java.util.Iterator;

/** What a listener is given as the first plan. Apache Pig's operators do not exist here, so it is empty. */
public abstract class OperatorPlan<E> implements Iterable<E> {
    public int size() {
        return 0;
    }

    @Override
    public Iterator<E> iterator() {
        return Collections.emptyIterator();
    }
}
