package trotter.generator;

import java.util.Locale;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;

/**
 * The type of a parameter or result.
 *
 * @param name qualified, and without type arguments; that of the elements if it is an array
 */
record JavaType(String name, boolean nullable, boolean array) {
    static JavaType of(TypeMirror type) {
        TypeMirror element = type instanceof ArrayType array ? array.getComponentType() : type;
        String name = element instanceof DeclaredType declared
                ? ((TypeElement) declared.asElement()).getQualifiedName().toString()
                : element.getKind().name().toLowerCase(Locale.ROOT);
        boolean nullable = element.getAnnotationMirrors().stream()
                .anyMatch(
                        annotation -> annotation.getAnnotationType().toString().endsWith(".Nullable"));
        return new JavaType(name, nullable, type instanceof ArrayType);
    }

    boolean is(String simpleName) {
        return name.endsWith("." + simpleName);
    }

    boolean isPrimitive() {
        return !name.contains(".");
    }

    boolean isFloating() {
        return name.equals("float") || name.equals("double");
    }

    /** The Pig type that it stands for. */
    String pigType() {
        String simpleName = name.substring(name.lastIndexOf('.') + 1);
        return switch (simpleName) {
            case "Slice", "String" -> "chararray";
            case "Bytes" -> "bytearray";
            case "Timestamp" -> "datetime";
            case "Integer" -> "int";
            case "Object" -> "any";
            case "boolean",
                    "int",
                    "long",
                    "float",
                    "double",
                    "Boolean",
                    "Long",
                    "Float",
                    "Double",
                    "BigInteger",
                    "BigDecimal",
                    "Tuple",
                    "Bag",
                    "Map" -> simpleName.toLowerCase(Locale.ROOT);
            default -> throw new IllegalArgumentException(name + " stands for no Pig type: give 'forms' or 'returns'");
        };
    }
}
