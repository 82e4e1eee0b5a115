package trotter.generator;

import java.util.List;
import java.util.Objects;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** An annotated method. */
record Implementation(ExecutableElement method, Builtin builtin, List<MethodParameter> inputs, JavaType result) {
    static Implementation of(ExecutableElement method) {
        if (!method.getModifiers().contains(Modifier.STATIC)) {
            throw new IllegalArgumentException("a built-in function must be static");
        }
        Builtin builtin = Objects.requireNonNull(method.getAnnotation(Builtin.class));
        return new Implementation(
                method,
                builtin,
                method.getParameters().stream()
                        .map(parameter -> MethodParameter.of(parameter, builtin))
                        .toList(),
                JavaType.of(method.getReturnType()));
    }

    TypeElement owner() {
        return (TypeElement) Objects.requireNonNull(method.getEnclosingElement());
    }

    boolean isAggregate() {
        return result.is("Accumulator");
    }

    /** The inputs that come from the arguments of a call. */
    List<MethodParameter> arguments() {
        return inputs.stream().filter(input -> input.supply() == null).toList();
    }

    String call(List<String> values) {
        return owner().getSimpleName() + "." + method.getSimpleName() + "(" + String.join(", ", values) + ")";
    }

    /** The call of the method that {@link Builtin#schema} names. */
    String schemaCall() {
        boolean wantsOptions = ElementFilter.methodsIn(owner().getEnclosedElements()).stream()
                .anyMatch(other -> other.getSimpleName().contentEquals(builtin.schema())
                        && other.getParameters().size() == 2);
        return owner().getSimpleName() + "." + builtin.schema()
                + (wantsOptions ? "(arguments, options)" : "(arguments)");
    }
}
