package trotter.compat.python;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.ScriptFunctions;
import trotter.compat.function.FailedCall;
import trotter.engine.function.Kernel;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.engine.vector.LargeBag;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.catalog.Binding;
import trotter.language.catalog.FunctionSpec;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.type.Field;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.type.Type;

/** The functions of a file that the user's Python 3 runs: one process for each task, and one exchange for each batch. */
final class CpythonFunctions implements ScriptFunctions {
    private final PythonFile file;

    /** By function, the text of its outputSchema. */
    private final Map<String, @Nullable String> schemas = new HashMap<>();

    private final Map<TaskContext, PythonProcess> processes = Collections.synchronizedMap(new IdentityHashMap<>());

    CpythonFunctions(PythonFile file, Settings settings) {
        this.file = file;
        try (PythonProcess python = new PythonProcess(file, settings)) {
            python.ask("'" + file + "'", request -> request.value(null), null, answer -> {
                for (int left = answer.size(); left > 0; left--) {
                    answer.size();
                    schemas.put(file.prefix() + answer.text(), answer.optionalText());
                }
                return schemas;
            });
        }
    }

    @Override
    public Collection<String> names() {
        return schemas.keySet();
    }

    @Override
    public Binding bind(FunctionSpec spec, Schema arguments) {
        return PythonFile.binding(spec, arguments, PythonFile.result(spec, schemas.get(spec.name())), false);
    }

    @Override
    public Kernel kernel(Binding function, Span span, TaskContext task) {
        long mostBytes = Kernel.mostResultBytes(task);
        return all -> {
            Batch arguments = leadingRows(all, mostBytes);
            try {
                return process(task)
                        .ask(
                                function.spec().name(),
                                request -> request(function, arguments, mostBytes, request),
                                arguments,
                                answer -> results(answer, function, arguments, task));
            } catch (ScriptException failure) {
                throw failure.orAt(span);
            }
        };
    }

    /** Ends the processes of any tasks that a stopped job left behind. */
    @Override
    public void close() {
        List.copyOf(processes.values()).forEach(PythonProcess::close);
    }

    private PythonProcess process(TaskContext task) {
        PythonProcess process = processes.get(task);
        if (process == null) {
            process = new PythonProcess(file, task.settings());
            processes.put(task, process);
            task.resources().onClose(process::close);
            task.resources().onClose(() -> processes.remove(task));
        }
        return process;
    }

    /** Python holds all the arguments of a request at once, and a copy of a constant for each row. */
    private static Batch leadingRows(Batch arguments, long mostBytes) {
        long fitting = LargeBag.isWithin(arguments) ? 1 : arguments.size() * mostBytes / Math.max(1, arguments.bytes());
        return arguments.slice(0, (int) Math.max(1, Math.min(arguments.size(), fitting)));
    }

    private void request(Binding function, Batch arguments, long mostBytes, MarshalWriter request) {
        request.tuple(6).value(file.ownName(function.spec())).value(mostBytes / 2);
        describe(function.result().type(), request);
        request.value(arguments.size()).list(arguments.widths() == null ? 0 : arguments.size());
        for (int row = 0; arguments.widths() != null && row < arguments.size(); row++) {
            request.value(arguments.width(row));
        }
        request.list(arguments.columnCount());
        for (Vector column : arguments.columns()) {
            request.column(column);
        }
    }

    /** Writes a type for Python, as its kind followed by the types inside it. */
    private static void describe(Type type, MarshalWriter request) {

        List<Type> inner = type instanceof MapType map
                ? List.of(map.value())
                : type.inner().fields().stream().map(Field::type).toList();
        request.tuple(2).value(type.kind().toString()).list(inner.size());
        inner.forEach(part -> describe(part, request));
    }

    private static Vector results(MarshalReader answer, Binding function, Batch arguments, TaskContext task) {
        VectorBuilder results = new VectorBuilder(arguments.size());

        String name = function.spec().name();
        try {
            for (int left = answer.size(); left > 0; left--) {
                results.add(answer.value(function.result().type(), task));
            }
        } catch (IllegalArgumentException mismatch) {
            Diagnostic error = Diagnostic.error(
                    "the result of " + name + " does not fit its outputSchema: " + mismatch.getMessage(), null);
            throw FailedCall.withArguments(error.exception(mismatch), name, arguments, results.size());
        }
        return results.build();
    }
}
