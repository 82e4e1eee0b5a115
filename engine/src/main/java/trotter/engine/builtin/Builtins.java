package trotter.engine.builtin;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.builtin.call.Definition;
import trotter.engine.builtin.call.Overload;
import trotter.engine.function.Accumulator;
import trotter.engine.function.FunctionLibrary;
import trotter.engine.function.Kernel;
import trotter.engine.function.Overloads;
import trotter.engine.function.Signature;
import trotter.engine.task.TaskContext;
import trotter.language.catalog.Binding;
import trotter.language.catalog.FunctionSpec;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Schema;

/** The built-in functions. Asking for one loads the classes of no other. */
public final class Builtins implements FunctionLibrary {
    private static final String PACKAGE = "org.apache.pig.builtin.";

    /** Whether a name, short or qualified, is that of a built-in function. */
    public boolean has(String name) {
        return BuiltinIndex.find(shortName(name)) != null;
    }

    /** Whether a name is that of a built-in function that Apache Pig lacks. */
    public boolean isAddition(String name) {
        return has(name)
                && definition(shortName(name)).overloads().get(0).traits().contains(Binding.Trait.ADDITION);
    }

    /** The short names, in order. */
    public List<String> names() {
        return BuiltinIndex.names();
    }

    /** A function's entry in the reference, as plain text for the prompt. */
    public Optional<String> help(String name) {
        return has(name) ? Optional.of(FunctionReference.help(shortName(name))) : Optional.empty();
    }

    /** The ways to call a function. */
    public List<Signature> signatures(String name) {
        return signatures(definition(shortName(name)).overloads());
    }

    private static List<Signature> signatures(List<Overload> overloads) {
        List<Signature> signatures = new ArrayList<>();
        for (Overload overload : overloads) {
            signatures.add(overload.signature());
        }
        return signatures;
    }

    /** The error for a name that is not here. */
    public Diagnostic unknown(String name) {
        return CallErrors.unknownName(shortName(name));
    }

    @Override
    public Binding bind(FunctionSpec spec, Schema arguments) {
        String name = shortName(spec.name());
        Definition definition = definition(name);
        List<Overload> overloads = definition.overloads();
        // As in Apache Pig, a function without parameters ignores its arguments.
        boolean ignores = overloads.size() == 1
                && overloads.get(0).signature().parameters().isEmpty();
        List<Integer> best = ignores ? List.of(0) : Overloads.choose(signatures(overloads), arguments);
        if (best.size() != 1) {
            throw CallErrors.wrongArguments(name, overloads, best, arguments).exception();
        }
        int index = best.get(0);
        Overload overload = overloads.get(index);
        if (!overload.acceptsOptions(spec.arguments().size())) {
            throw CallErrors.wrongOptions(name, overload).exception();
        }
        Field result;
        try {
            result = definition.result(index, arguments, spec.arguments());
        } catch (IllegalArgumentException refusal) {
            throw Diagnostic.error(name + " cannot be called so: " + CallSite.reasonOf(refusal), null)
                    .exception();
        }
        Set<Binding.Trait> traits = overload.traits();
        if (traits.contains(Binding.Trait.AGGREGATE) && arguments.typeAt(0).kind() != Kind.BAG) {
            traits = Set.of(Binding.Trait.PURE);
        }
        return new Binding(
                new FunctionSpec(name, spec.arguments()),
                index == 0 ? "" : Integer.toString(index),
                ignores ? arguments.fields() : overload.signature().applyTo(arguments),
                result,
                traits);
    }

    @Override
    public Kernel kernel(Binding function, Span span, TaskContext task) {
        return definition(function.spec().name()).kernel(overloadOf(function), new CallSite(function, span, task));
    }

    @Override
    public Supplier<Accumulator> accumulators(Binding function, Span span, TaskContext task) {
        return new Accumulators(
                definition(function.spec().name()), overloadOf(function), new CallSite(function, span, task));
    }

    private static String shortName(String name) {
        return name.startsWith(PACKAGE) ? name.substring(PACKAGE.length()) : name;
    }

    private static Definition definition(String name) {
        Definition definition = BuiltinIndex.find(name);
        if (definition == null) {
            throw CallErrors.unknownName(name).exception();
        }
        return definition;
    }

    private static int overloadOf(Binding function) {
        return function.overload().isEmpty() ? 0 : Integer.parseInt(function.overload());
    }

    private record Accumulators(Definition definition, int overload, CallSite site) implements Supplier<Accumulator> {
        @Override
        public Accumulator get() {
            return definition.accumulator(overload, site);
        }
    }
}
