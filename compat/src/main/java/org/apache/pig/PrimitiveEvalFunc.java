package org.apache.pig;

import java.io.IOException;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.Generics;

/** A function of one argument, which gives null for null. */
@SuppressWarnings("unchecked") // The classes are those of the type arguments.
public abstract class PrimitiveEvalFunc<IN, OUT> extends TypedOutputEvalFunc<OUT> {
    protected Class<IN> inTypeClass = (Class<IN>) Generics.argumentClass(getClass(), PrimitiveEvalFunc.class, 0);

    public PrimitiveEvalFunc() {}

    public PrimitiveEvalFunc(Class<?> input, Class<?> output) {
        inTypeClass = (Class<IN>) input;
        outTypeClass = (Class<OUT>) output;
        returnType = output;
    }

    public Class<IN> getInputTypeClass() {
        return inTypeClass;
    }

    public abstract @Nullable OUT exec(IN input) throws IOException;

    @Override
    public @Nullable OUT exec(Tuple input) throws IOException {
        verifyInput(input, 1);
        IN argument = (IN) input.get(0);
        return argument == null ? null : exec(argument);
    }
}
