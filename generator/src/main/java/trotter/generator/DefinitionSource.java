package trotter.generator;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The source of the class that stands for one function name. */
record DefinitionSource(String name, List<Variant> variants) {
    String className() {
        return packageName() + ".Builtin_" + name;
    }

    String text() {
        List<Implementation> implementations =
                variants.stream().map(Variant::implementation).distinct().toList();
        return """
                package %s;

                import trotter.engine.builtin.call.*;
                import trotter.engine.function.Accumulator;
                import trotter.engine.function.Kernel;
                import trotter.engine.function.Signature;
                import trotter.engine.vector.*;
                import trotter.language.catalog.Binding.Trait;
                import trotter.language.type.*;

                @SuppressWarnings({"rawtypes", "unchecked"})
                public final class Builtin_%s implements Definition {
                    @Override
                    public java.util.List<Overload> overloads() {
                        return %s;
                    }

                    @Override
                    public Field result(int overload, Schema arguments, java.util.List<String> options) {
                %s
                    }

                    @Override
                    public Kernel kernel(int overload, CallSite site) {
                %s
                    }

                    @Override
                    public Accumulator accumulator(int overload, CallSite site) {
                %s
                    }

                    @Override
                    public Description description() {
                        return %s;
                    }
                %s}
                """.formatted(
                packageName(),
                name,
                Code.list(variants.stream().map(DefinitionSource::overload).toList()),
                byOverload(DefinitionSource::result),
                byOverload(variant -> variant.implementation().isAggregate()
                        ? "new AggregateKernel(this, overload, site)"
                        : "new Loop" + implementations.indexOf(variant.implementation()) + "(site)"),
                byOverload(DefinitionSource::accumulator),
                description(implementations),
                implementations.stream()
                        .filter(implementation -> !implementation.isAggregate())
                        .map(implementation ->
                                new KernelSource(implementation).text("Loop" + implementations.indexOf(implementation)))
                        .collect(Collectors.joining()));
    }

    private String packageName() {
        String owner =
                variants.get(0).implementation().owner().getQualifiedName().toString();
        return owner.substring(0, owner.lastIndexOf('.'));
    }

    /** A switch that returns each variant's code, and leaves out those whose code is empty. */
    private String byOverload(Function<Variant, String> code) {
        StringBuilder text = new StringBuilder("        switch (overload) {\n");
        for (int i = 0; i < variants.size(); i++) {
            String value = code.apply(variants.get(i));
            if (!value.isEmpty()) {
                text.append("            case " + i + ": return " + value + ";\n");
            }
        }
        return text + "            default: throw new IllegalStateException(\"overload \" + overload);\n        }";
    }

    private static String overload(Variant variant) {
        List<Variant.Slot> slots = variant.slots();
        return "\n            new Overload(new Signature(%s, %d, %b), %s, java.util.Set.of(%s), %s)"
                .formatted(
                        Code.list(slots.stream()
                                .map(slot -> "new Signature.Parameter(" + Code.quote(slot.name()) + ", "
                                        + Code.type(slot.type()) + ")")
                                .toList()),
                        slots.stream()
                                .filter(slot -> !slot.optional() && !slot.repeats())
                                .count(),
                        slots.stream().anyMatch(Variant.Slot::repeats),
                        Code.kind(variant.returns()),
                        variant.traits().stream().map(trait -> "Trait." + trait).collect(Collectors.joining(", ")),
                        Code.texts(List.of(variant.implementation().builtin().options())));
    }

    private static String result(Variant variant) {
        return variant.implementation().builtin().schema().isEmpty()
                ? "Overload.plainResult(" + Code.kind(variant.returns()) + ")"
                : variant.implementation().schemaCall();
    }

    private static String accumulator(Variant variant) {
        Implementation implementation = variant.implementation();
        return implementation.isAggregate()
                ? implementation.call(implementation.inputs().stream()
                        .map(input -> Objects.requireNonNullElse(input.supply(), Code.kind(variant.folds())))
                        .toList())
                : "";
    }

    private String description(List<Implementation> implementations) {
        List<Builtin> builtins =
                implementations.stream().map(Implementation::builtin).toList();
        return "new Description(%s, %s, %s, %s)"
                .formatted(
                        Code.quote(builtins.get(0).name()),
                        Code.quote(packageName().substring(packageName().lastIndexOf('.') + 1)),
                        Code.quote(builtins.stream()
                                .map(Builtin::doc)
                                .filter(doc -> !doc.isEmpty())
                                .collect(Collectors.joining(" "))),
                        Code.list(builtins.stream()
                                .filter(builtin -> !builtin.example().isEmpty())
                                .map(builtin -> "new Description.Example(" + Code.quote(builtin.define()) + ", "
                                        + Code.quote(builtin.example()) + ", " + Code.quote(builtin.gives()) + ")")
                                .toList()));
    }
}
