package trotter.compat.adapter;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.UserCodeContext;
import trotter.compat.value.PigValues;
import trotter.engine.builtin.Builtins;
import trotter.engine.cast.Casts;
import trotter.engine.function.Kernel;
import trotter.engine.function.Signature;
import trotter.engine.task.TaskContext;
import trotter.engine.text.ValueText;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.Vector;
import trotter.language.catalog.Binding;
import trotter.language.catalog.FunctionSpec;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;
import trotter.language.source.Span;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.Type;
import trotter.language.value.Values;

/** Calls one of the engine's built-in functions on one tuple at a time, choosing the overload by the values in it. */
public final class BuiltinCall {
    private final Builtins builtins = new Builtins();
    private final FunctionSpec spec;
    private final Map<List<Type>, Kernel> kernels = new HashMap<>();
    private @Nullable Type bagType;
    private @Nullable Type resultType;
    private @Nullable UserCodeContext context;

    public BuiltinCall(String name, String... options) {
        spec = new FunctionSpec(name, List.of(options));
    }

    /** A call of an aggregate, whose name says what is in its bag: {@code IntSum} takes ints, and {@code SUM} bytearrays. */
    static BuiltinCall onBags(String name) {
        BuiltinCall call = new BuiltinCall(name);
        call.bagType = call.signatures().get(call.signatures().size() - 1).typeAt(0);
        return call;
    }

    List<Signature> signatures() {
        return builtins.signatures(spec.name());
    }

    /** Casts every result to this kind. A class such as {@code ABS} declares one result type for all its overloads. */
    void gives(Kind kind) {
        resultType = kind.isNumber() || kind == Kind.BYTEARRAY ? Type.of(kind) : null;
    }

    Binding bind(Schema arguments) {
        return builtins.bind(spec, arguments);
    }

    public @Nullable Object apply(@Nullable Tuple input) throws IOException {
        if (input == null) {
            return null;
        }
        trotter.language.value.Tuple arguments = PigValues.toEngine(input);
        List<Type> types = new ArrayList<>();
        for (Object argument : arguments.fields()) {
            types.add(bagType == null ? Type.of(Values.kindOf(argument)) : bagType);
        }
        if (context != UserCodeContext.current()) {
            context = UserCodeContext.current();
            kernels.clear();
        }
        try {
            return PigValues.toPig(
                    kernels.computeIfAbsent(types, this::kernel).apply(BatchBuilder.of(List.of(arguments))), 0);
        } catch (ScriptException error) {
            // A null has no type to choose an overload by, and every overload returns null for it.
            if (!kernels.containsKey(types) && input.getAll().stream().anyMatch(Objects::isNull)) {
                return null;
            }
            throw new ExecException(error.getMessage());
        }
    }

    private Kernel kernel(List<Type> types) {
        Schema given =
                Schema.of(types.stream().map(type -> new Field(null, type)).toList());
        Binding binding = bind(given);
        TaskContext task = UserCodeContext.currentTask();
        Span known = context == null ? null : context.span();
        Span span = known == null
                ? new Span(new Source(spec.name(), spec.name()), 0, spec.name().length())
                : known;
        Kernel kernel = builtins.kernel(binding, span, task);
        Casts casts = new Casts(task, span);
        Schema wanted = Schema.of(binding.parameters());
        return arguments -> {
            Vector results = kernel.apply(wanted.equals(given) ? arguments : casts.castRows(arguments, given, wanted));
            Kind kind = binding.result().type().kind();
            if (resultType == null || kind == resultType.kind()) {
                return results;
            }
            return resultType.kind() == Kind.BYTEARRAY
                    ? ValueText.column(results).as(Kind.BYTEARRAY)
                    : casts.cast(results, binding.result().type(), resultType);
        };
    }
}
