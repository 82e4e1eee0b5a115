package org.apache.pig;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.pig.data.Tuple;
import org.apache.pig.tools.pigstats.PigStatusReporter;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.Generics;

/** A function that knows the class of its result. */
public abstract class TypedOutputEvalFunc<OUT> extends EvalFunc<OUT> {
    @SuppressWarnings("unchecked") // It is that type argument's class.
    protected Class<OUT> outTypeClass = (Class<OUT>) Generics.argumentClass(getClass(), TypedOutputEvalFunc.class, 0);

    public Class<OUT> getOutputTypeClass() {
        return outTypeClass;
    }

    protected void verifyInput(@Nullable Tuple input, int leastSize) throws IOException {
        verifyUdfInput(getCounterGroup(), input, leastSize);
    }

    protected String getCounterGroup() {
        return getClass().getName();
    }

    protected static <T> List<Class<?>> getTypeArguments(Class<T> base, Class<? extends T> subclass) {
        return IntStream.range(0, base.getTypeParameters().length)
                .<Class<?>>mapToObj(i -> Generics.argumentClass(subclass, base, i))
                .toList();
    }

    protected static void verifyUdfInput(String function, @Nullable Tuple input, int leastSize) throws IOException {
        if (input == null || input.size() < leastSize) {
            throw new IOException(function + " needs at least " + leastSize + " arguments, but got " + input);
        }
    }

    protected static void safeIncrCounter(String group, String name, Long amount) {
        PigStatusReporter.getInstance().incrCounter(group, name, amount);
    }
}
