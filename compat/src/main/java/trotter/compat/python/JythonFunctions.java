package trotter.compat.python;

import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.python.core.Py;
import org.python.core.PyBaseCode;
import org.python.core.PyException;
import org.python.core.PyFunction;
import org.python.core.PyObject;
import org.python.core.PyStringMap;
import trotter.compat.code.ScriptFunctions;
import trotter.compat.code.UserCode;
import trotter.compat.code.UserCodeContext;
import trotter.compat.function.FailedCall;
import trotter.compat.value.PigSchemas;
import trotter.engine.function.Kernel;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.catalog.Binding;
import trotter.language.catalog.FunctionSpec;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.type.Field;
import trotter.language.type.Schema;

/** The functions of a file that Jython runs. Each class loader of users' code has its own copy, so workers share no globals. */
final class JythonFunctions implements ScriptFunctions {
    private final PythonFile file;
    private final UserCode code;
    private final Settings settings;
    private final Map<ClassLoader, LoadedFile> copies = new ConcurrentHashMap<>();
    private final Set<String> names = new HashSet<>();

    private record LoadedFile(Jython jython, PyStringMap globals) {}

    JythonFunctions(PythonFile file, UserCode code, Settings settings) {
        this.file = file;
        this.code = code;
        this.settings = settings;
        PyStringMap globals = copy(code.planning(settings)).globals();
        for (PyObject name : globals.keys().asIterable()) {
            if (globals.__getitem__(name) instanceof PyFunction) {
                names.add(file.prefix() + name);
            }
        }
    }

    @Override
    public Collection<String> names() {
        return names;
    }

    @Override
    public Binding bind(FunctionSpec spec, Schema arguments) {
        UserCodeContext context = code.planning(settings);
        LoadedFile copy = copy(context);
        PyObject function = function(copy, spec);
        boolean takesArguments = function instanceof PyFunction plain
                && plain.__code__ instanceof PyBaseCode body
                && (body.co_argcount > 0 || body.varargs);
        return PythonFile.binding(
                spec,
                arguments,
                call(context, copy, spec.name(), null, () -> result(copy, spec, arguments)),
                takesArguments);
    }

    @Override
    public Kernel kernel(Binding binding, Span span, TaskContext task) {
        UserCodeContext context = code.lease(task);
        LoadedFile copy = copy(context);
        PyObject function = function(copy, binding.spec());
        String name = binding.spec().name();
        return arguments -> {
            VectorBuilder results = new VectorBuilder(arguments.size());
            try {
                return call(context, copy, name, span, () -> apply(function, arguments, results, task));
            } catch (ScriptException failure) {
                throw results.size() < arguments.size()
                        ? FailedCall.withArguments(failure, name, arguments, results.size())
                        : failure;
            }
        };
    }

    @Override
    public void close() {
        copies.values().forEach(copy -> copy.jython().close());
    }

    private static Vector apply(PyObject function, Batch arguments, VectorBuilder results, TaskContext task) {
        long mostBytes = Kernel.mostResultBytes(task);
        for (int row = 0; row < arguments.size() && results.bytes() <= mostBytes; row++) {
            PyObject[] values = new PyObject[arguments.width(row)];
            for (int i = 0; i < values.length; i++) {
                values[i] = JythonValues.toPython(arguments.column(i).get(row));
            }
            results.add(JythonValues.toEngine(function.__call__(values)));
        }
        return results.build();
    }

    private Field result(LoadedFile copy, FunctionSpec spec, Schema arguments) {
        PyObject function = function(copy, spec);
        PyObject declared = function.__findattr__("outputSchema");
        PyObject delegate = function.__findattr__("outputSchemaFunction");
        if (declared == null && delegate != null) {
            declared = schemaFunction(copy, delegate).__call__(Py.java2py(PigSchemas.toPig(arguments)));
        }
        if (declared != null
                && declared.__tojava__(Object.class) instanceof org.apache.pig.impl.logicalLayer.schema.Schema schema) {
            return PythonFile.result(spec, schema);
        }
        return PythonFile.result(spec, declared == null || declared == Py.None ? null : declared.toString());
    }

    private PyObject schemaFunction(LoadedFile copy, PyObject name) {
        for (PyObject candidate : copy.globals().values().asIterable()) {
            if (candidate instanceof PyFunction && name.equals(candidate.__findattr__("schemaFunction"))) {
                return candidate;
            }
        }
        PyObject named = copy.globals().__finditem__(name);
        if (named == null) {
            throw Diagnostic.error("'" + file + "' has no function with @schemaFunction('" + name + "')", null)
                    .exception();
        }
        return named;
    }

    private PyObject function(LoadedFile copy, FunctionSpec spec) {
        return copy.globals().__getitem__(Py.newString(file.ownName(spec)));
    }

    private LoadedFile copy(UserCodeContext context) {
        return copies.computeIfAbsent(
                context.loader(),
                loader -> context.call("'" + file + "'", null, () -> {
                    Jython jython = new Jython(
                            file.processEnvironment(), file.processEnvironment().errors(), loader, settings);
                    try {
                        return new LoadedFile(jython, jython.run(file.path(), "__lib__"));
                    } catch (PyException thrown) {
                        throw describe("loading '" + file + "'", thrown);
                    }
                }));
    }

    private <T> T call(UserCodeContext context, LoadedFile copy, String who, @Nullable Span span, Supplier<T> work) {
        return context.call(who, span, () -> {
            try {
                return copy.jython().call(work);
            } catch (PyException thrown) {
                throw describe(who, thrown);
            }
        });
    }

    private ScriptException describe(String who, PyException thrown) {
        return Jython.describe(who, thrown, file.path(), file.processEnvironment())
                .exception(thrown);
    }
}
