package org.apache.pig;

import java.io.IOException;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;

/** An accumulator that needs no {@code exec} of its own. */
public abstract class AccumulatorEvalFunc<T> extends EvalFunc<T> implements Accumulator<T> {
    @Override
    public abstract void accumulate(Tuple input) throws IOException;

    @Override
    public abstract @Nullable T getValue();

    @Override
    public abstract void cleanup();

    @Override
    public @Nullable T exec(Tuple input) throws IOException {
        try {
            accumulate(input);
            return getValue();
        } finally {
            cleanup();
        }
    }
}
