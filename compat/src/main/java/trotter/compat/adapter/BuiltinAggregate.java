package trotter.compat.adapter;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.pig.Accumulator;
import org.apache.pig.Algebraic;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DefaultDataBag;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.jspecify.annotations.Nullable;

/** A built-in aggregate as Java code calls or extends it. */
@SuppressWarnings("unchecked") // Each aggregate has one type of result.
public abstract class BuiltinAggregate<T> extends BuiltinFunction<T> implements Algebraic, Accumulator<T> {
    private final Partials partials;
    private final String stages;
    private final DataBag gathered = new DefaultDataBag();

    /** @param owner the class in which the three stages are nested */
    protected BuiltinAggregate(Partials partials, Class<?> owner) {
        super(partials.whole());
        this.partials = partials;
        stages = owner.getName() + "$";
    }

    @Override
    public String getInitial() {
        return stages + "Initial";
    }

    @Override
    public String getIntermed() {
        return stages + "Intermediate";
    }

    @Override
    public String getFinal() {
        return stages + "Final";
    }

    @Override
    public void accumulate(Tuple input) throws IOException {
        gathered.add(partials.start(input));
    }

    @Override
    public @Nullable T getValue() {
        try {
            return (T) partials.finish(TupleFactory.getInstance().newTuple(gathered));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void cleanup() {
        gathered.clear();
    }
}
