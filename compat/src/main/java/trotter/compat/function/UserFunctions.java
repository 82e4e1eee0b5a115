package trotter.compat.function;

import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.ScriptFunctions;
import trotter.compat.code.UserCode;
import trotter.compat.code.UserCodeContext;
import trotter.compat.code.UserCodeErrors;
import trotter.engine.builtin.Builtins;
import trotter.engine.function.Accumulator;
import trotter.engine.function.CustomPartitioner;
import trotter.engine.function.FunctionLibrary;
import trotter.engine.function.Kernel;
import trotter.engine.task.TaskContext;
import trotter.language.catalog.Binding;
import trotter.language.catalog.FunctionSpec;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.source.Suggestions;
import trotter.language.type.Schema;

/**
 * All the functions that a script can call once it has registered something: scripted ones, Java classes, built-ins.
 *
 * @param settings those in force at the statement that is being planned
 */
public record UserFunctions(UserCode code, Builtins builtins, Supplier<Settings> settings) implements FunctionLibrary {

    @Override
    public Binding bind(FunctionSpec spec, Schema arguments) {
        ScriptFunctions scripted = namespaceOf(spec.name());
        if (scripted != null) {
            return scripted.bind(spec, arguments);
        }
        UserCodeContext context = code.planning(settings.get());
        if (builtins.isAddition(spec.name())
                ? context.find(spec.name()) == null
                : builtins.has(spec.name()) && !context.isRegistered(spec.name())) {
            return context.call(spec.name(), null, () -> builtins.bind(spec, arguments));
        }
        if (context.find(spec.name()) == null) {
            throw unknown(spec, context);
        }
        return new JavaBinder(context).bind(spec, arguments);
    }

    @Override
    public Kernel kernel(Binding function, Span span, TaskContext task) {
        if (JavaBinder.made(function)) {
            return new JavaKernel(new JavaCall(function, span, code.lease(task)));
        }
        FunctionLibrary library = libraryOf(function);
        if (library != builtins
                || !function.spec().name().startsWith("Invoke")
                || code.jars().isEmpty()) {
            return library.kernel(function, span, task);
        }
        // The invokers call methods that may be in registered jars.
        UserCodeContext context = code.lease(task);
        String name = function.spec().name();
        Kernel invoker = context.call(name, span, () -> builtins.kernel(function, span, task));
        return arguments -> context.call(name, span, () -> invoker.apply(arguments));
    }

    @Override
    public Supplier<Accumulator> accumulators(Binding function, Span span, TaskContext task) {
        if (!JavaBinder.made(function)) {
            return libraryOf(function).accumulators(function, span, task);
        }
        AlgebraicStages stages = new AlgebraicStages(new JavaCall(function, span, code.lease(task)));
        return () -> new AlgebraicAccumulator(stages);
    }

    @Override
    public CustomPartitioner partitioner(FunctionSpec partitioner, Span span, TaskContext task) {
        return new UserPartitioner(code.lease(task), partitioner, span);
    }

    private FunctionLibrary libraryOf(Binding function) {
        return Objects.requireNonNullElse(namespaceOf(function.spec().name()), builtins);
    }

    private @Nullable ScriptFunctions namespaceOf(String name) {
        for (ScriptFunctions namespace : code.namespaces()) {
            if (namespace.names().contains(name)) {
                return namespace;
            }
        }
        return null;
    }

    /** Offers the nearest of a scripted function, a registered class and a built-in function, in that order. */
    private ScriptException unknown(FunctionSpec spec, UserCodeContext context) {
        String scripted = Suggestions.nearest(
                        spec.name(),
                        code.namespaces().stream()
                                .flatMap(namespace -> namespace.names().stream())
                                .toList())
                .orElse(null);
        if (scripted != null) {
            return Diagnostic.error("no function '" + spec.name() + "'", null)
                    .because(Diagnostic.Cause.UNKNOWN_NAME)
                    .withSuggestion(spec.name(), scripted)
                    .exception();
        }
        Diagnostic missing = UserCodeErrors.unknownClass(spec.name(), context);
        boolean likeClass = spec.name().contains(".") && !spec.name().startsWith("org.apache.pig.builtin.");
        return (missing.label() != null || likeClass ? missing : builtins.unknown(spec.name())).exception();
    }
}
