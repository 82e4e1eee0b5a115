package org.apache.pig;

import java.io.IOException;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;

/** A function that takes its bag a slice at a time, in order. */
public interface Accumulator<T> {
    /** Takes the arguments with the next slice in place of the bag. */
    void accumulate(Tuple input) throws IOException;

    @Nullable
    T getValue();

    /** Forgets one bag before the next. */
    void cleanup();
}
