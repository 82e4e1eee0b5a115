package trotter.engine.builtin.call;

import java.util.List;
import trotter.engine.function.Accumulator;
import trotter.engine.function.Kernel;
import trotter.language.type.Field;
import trotter.language.type.Schema;

/**
 * All the overloads of one function name. The build generates an implementation for each name from the annotated
 * methods.
 */
public interface Definition {
    List<Overload> overloads();

    /** Throws {@code IllegalArgumentException} to refuse the arguments or the options of DEFINE. */
    Field result(int overload, Schema arguments, List<String> options);

    Kernel kernel(int overload, CallSite site);

    Accumulator accumulator(int overload, CallSite site);

    Description description();
}
