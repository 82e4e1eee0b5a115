package org.apache.pig;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataType;
import org.apache.pig.data.DefaultDataBag;
import org.apache.pig.data.SingleTupleBag;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.apache.pig.impl.PigContext;
import org.jspecify.annotations.Nullable;

/** An algebraic function that needs nothing but its three stages. */
public abstract class AlgebraicEvalFunc<T> extends AccumulatorEvalFunc<T> implements Algebraic {
    private final String[] arguments;
    private final Map<String, EvalFunc<?>> stages = new HashMap<>();
    private DataBag partials = new DefaultDataBag();

    /** @param arguments for the constructors of the stages */
    public AlgebraicEvalFunc(String... arguments) {
        this.arguments = arguments;
    }

    @Override
    public abstract String getInitial();

    @Override
    public abstract String getIntermed();

    @Override
    public abstract String getFinal();

    @Override
    public void accumulate(Tuple input) throws IOException {
        EvalFunc<?> initial = stage(getInitial());
        for (Tuple row : Objects.requireNonNullElseGet(DataType.toBag(input.get(0)), DefaultDataBag::new)) {
            Tuple single = TupleFactory.getInstance().newTuple(input.getAll());
            single.set(0, new SingleTupleBag(row));
            partials.add(copy(initial.exec(single)));
        }
        partials = new SingleTupleBag(
                copy(stage(getIntermed()).exec(TupleFactory.getInstance().newTuple(partials))));
    }

    @Override
    @SuppressWarnings("unchecked") // The final stage gives the function's result.
    public @Nullable T getValue() {
        try {
            return (T) stage(getFinal()).exec(TupleFactory.getInstance().newTuple(partials));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void cleanup() {
        partials = new DefaultDataBag();
    }

    /** A stage may give the same tuple each time. */
    private static Tuple copy(@Nullable Object partial) {
        return TupleFactory.getInstance().newTuple(partial == null ? List.of() : ((Tuple) partial).getAll());
    }

    private EvalFunc<?> stage(String name) {
        return stages.computeIfAbsent(name, absent -> {
            EvalFunc<?> stage = (EvalFunc<?>)
                    PigContext.instantiateFuncFromSpec(new FuncSpec(FuncSpec.getClassNameFromSpec(name), arguments));
            stage.setInputSchema(getInputSchema());
            stage.setReporter(reporter);
            stage.setPigLogger(pigLogger);
            return stage;
        });
    }
}
