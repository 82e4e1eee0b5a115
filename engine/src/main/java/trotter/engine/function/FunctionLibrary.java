package trotter.engine.function;

import java.util.function.Supplier;
import trotter.engine.task.TaskContext;
import trotter.language.catalog.Binding;
import trotter.language.catalog.FunctionSpec;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.type.Schema;

/** A source of functions: the built-in ones, or users' own. */
public interface FunctionLibrary {
    /** See {@code Catalog.function}. */
    Binding bind(FunctionSpec spec, Schema arguments);

    /** Works for every binding, that of an aggregate too. Failures and warnings point at the span. */
    Kernel kernel(Binding function, Span span, TaskContext task);

    /** Only for a binding that has the trait {@code AGGREGATE}. Each call of the supplier starts afresh. */
    Supplier<Accumulator> accumulators(Binding function, Span span, TaskContext task);

    /** The partitioner that PARTITION BY names. None is built in. */
    default CustomPartitioner partitioner(FunctionSpec partitioner, Span span, TaskContext task) {
        throw Diagnostic.error("no partitioner named '" + partitioner.name() + "'", span)
                .withLabel("REGISTER the jar that holds it")
                .exception();
    }
}
