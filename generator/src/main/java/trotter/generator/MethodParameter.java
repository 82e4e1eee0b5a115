package trotter.generator;

import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * A parameter of an annotated method.
 *
 * @param supply the code that makes its value once for a call site; null if it changes from batch to batch
 * @param fallback the value of its {@link Default}
 */
record MethodParameter(
        String name,
        JavaType type,
        @Nullable String supply,
        @Nullable String fallback) {
    static MethodParameter of(VariableElement parameter, Builtin builtin) {
        JavaType type = JavaType.of(parameter.asType());
        Default fallback = parameter.getAnnotation(Default.class);
        return new MethodParameter(
                parameter.getSimpleName().toString(),
                type,
                supply(parameter, type, builtin),
                fallback == null ? null : fallback.value());
    }

    private static @Nullable String supply(VariableElement parameter, JavaType type, Builtin builtin) {
        if (type.is("CallSite")) {
            return "site";
        }
        if (parameter.asType() instanceof DeclaredType declared
                && declared.asElement().getAnnotation(PerCall.class) != null) {
            boolean wantsSite = ElementFilter.constructorsIn(
                            declared.asElement().getEnclosedElements())
                    .stream()
                    .anyMatch(constructor -> !constructor.getParameters().isEmpty());
            return "new " + type.name() + (wantsSite ? "(site)" : "()");
        }
        for (int i = 0; i < builtin.options().length; i++) {
            String[] option = builtin.options()[i].split("=", 2);
            if (parameter.getSimpleName().contentEquals(option[0])) {
                String value = "site.option(" + i + ", " + (option.length > 1 ? Code.quote(option[1]) : "null") + ")";
                return type.isPrimitive() ? "Boolean.parseBoolean(" + value + ")" : value;
            }
        }
        return null;
    }
}
