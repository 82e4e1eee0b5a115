package org.apache.pig;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;

/** A function that reads its bag through an iterator. Bags are read lazily anyway, so it just keeps them until asked. */
public abstract class IteratingAccumulatorEvalFunc<T> extends AccumulatorEvalFunc<T>
        implements TerminatingAccumulator<T> {
    private final List<DataBag> slices = new ArrayList<>();

    public abstract @Nullable T exec(Iterator<Tuple> rows) throws IOException;

    @Override
    public void accumulate(Tuple input) throws IOException {
        DataBag slice = DataType.toBag(input.get(0));
        if (slice != null) {
            slices.add(slice);
        }
    }

    @Override
    public boolean isFinished() {
        return false;
    }

    @Override
    public @Nullable T getValue() {
        try {
            return exec(Iterables.concat(slices).iterator());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void cleanup() {
        slices.clear();
    }
}
