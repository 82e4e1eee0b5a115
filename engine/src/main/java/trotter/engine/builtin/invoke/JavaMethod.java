package trotter.engine.builtin.invoke;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.joda.time.DateTime;
import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.value.Bag;
import trotter.language.value.Timestamp;

/**
 * A public Java method that a DEFINE names.
 *
 * @param inputs the class of each argument of a call, starting with the receiver if the method has one
 */
record JavaMethod(Method method, List<Class<?>> inputs) {
    /** From {@code ('java.lang.Math.pow', 'double double')}, and {@code 'false'} if the first type is the receiver's. */
    static JavaMethod ofInvoker(List<String> options) {
        int dot = options.isEmpty() ? -1 : options.get(0).lastIndexOf('.');
        if (dot < 0) {
            throw new IllegalArgumentException(
                    "DEFINE it with a method and its parameter types, as in ('java.lang.Math.pow', 'double double')");
        }
        List<Class<?>> types = typesOf(options.size() > 1 ? options.get(1) : "");
        boolean isStatic = options.size() < 3
                || options.get(2).equalsIgnoreCase("true")
                || options.get(2).equalsIgnoreCase("static");
        JavaMethod found = find(
                options.get(0).substring(0, dot),
                options.get(0).substring(dot + 1),
                (isStatic || types.isEmpty()) ? types : types.subList(1, types.size()));
        if (found.inputs.size() != types.size()) {
            throw new IllegalArgumentException(options.get(0)
                    + (isStatic
                            ? " is not static; put its receiver's type first, and add 'false' to the DEFINE"
                            : " is static; leave 'false' out of the DEFINE"));
        }
        return found;
    }

    /** From {@code ('java.lang.String', 'concat', 'String')}. */
    static JavaMethod ofGenerator(List<String> options) {
        if (options.size() != 3) {
            throw new IllegalArgumentException(
                    "DEFINE it with a class, a method and its parameter types, as in ('java.lang.Math', 'max', 'int,int')");
        }
        return find(options.get(0), options.get(1), typesOf(options.get(2)));
    }

    /** Refuses arguments that are too many or too few. */
    void check(Schema arguments) {
        if (arguments.known() && arguments.size() != inputs.size()) {
            throw new IllegalArgumentException(
                    method.getName() + " takes " + inputs.size() + " arguments, but the call has " + arguments.size());
        }
    }

    /** The kind of the result; null where only the value can tell. */
    @Nullable
    Kind result() {
        return kindOf(method.getReturnType());
    }

    Vector apply(Batch arguments, CallSite site) {
        Vector[] columns = new Vector[inputs.size()];
        for (int i = 0; i < columns.length; i++) {
            Kind kind = inputs.get(i).isArray() ? Kind.BAG : kindOf(inputs.get(i));
            columns[i] = kind == null ? arguments.column(i) : site.values(arguments.column(i), kind);
        }
        VectorBuilder results = new VectorBuilder(arguments.size());
        for (int row = 0; row < arguments.size() && site.hasRoom(results.bytes()); row++) {
            try {
                results.add(call(columns, row, site));
            } catch (IllegalArgumentException refusal) {
                throw site.failure(arguments, row, refusal);
            }
        }
        Vector values = results.build();
        return site.resultKind() == Kind.BYTEARRAY
                ? values
                : VectorBuilder.unboxed(site.values(values, site.resultKind()));
    }

    private @Nullable Object call(Vector[] columns, int row, CallSite site) {
        int receivers = inputs.size() - method.getParameterCount();
        @Nullable Object[] values = new Object[columns.length];
        for (int i = 0; i < values.length; i++) {
            Object value = columns[i].get(row);
            if (value == null && (i < receivers || inputs.get(i).isPrimitive())) {
                return null;
            }
            values[i] = value instanceof Bag bag && inputs.get(i).isArray()
                    ? arrayOf(bag, inputs.get(i).getComponentType(), site)
                    : toJava(value);
        }
        try {
            Object result = method.invoke(
                    receivers == 0 ? null : values[0], Arrays.copyOfRange(values, receivers, values.length));
            return result instanceof DateTime time ? Timestamp.of(time) : result;
        } catch (InvocationTargetException thrown) {
            throw new IllegalArgumentException(method.getName() + " threw " + thrown.getCause(), thrown);
        } catch (IllegalAccessException hidden) {
            throw new IllegalArgumentException(method.getDeclaringClass().getName() + " is not public", hidden);
        }
    }

    private static @Nullable Object toJava(@Nullable Object value) {
        return value instanceof Timestamp time ? time.toJoda() : value;
    }

    private static Object arrayOf(Bag bag, Class<?> element, CallSite site) {
        VectorBuilder firsts = new VectorBuilder();
        bag.forEach(row -> firsts.add(row.get(0)));
        Kind kind = kindOf(element);
        Vector values = kind == null ? firsts.build() : site.values(firsts.build(), kind);
        Object array = Array.newInstance(element, values.size());
        for (int i = 0; i < values.size(); i++) {
            if (values.isNull(i) && element.isPrimitive()) {
                throw new IllegalArgumentException("an array of " + element + " cannot hold the bag's null");
            }
            Array.set(array, i, toJava(values.get(i)));
        }
        return array;
    }

    private static JavaMethod find(String className, String name, List<Class<?>> parameters) {
        Class<?> owner = classOf(className);
        try {
            Method method = owner.getMethod(name, parameters.toArray(new Class<?>[0]));
            List<Class<?>> inputs = new ArrayList<>(parameters);
            if (!Modifier.isStatic(method.getModifiers())) {
                inputs.add(0, owner);
            }
            return new JavaMethod(method, inputs);
        } catch (NoSuchMethodException missing) {
            List<String> forms = Arrays.stream(owner.getMethods())
                    .filter(method -> method.getName().equals(name))
                    .map(method -> describe(name, List.of(method.getParameterTypes())))
                    .sorted()
                    .toList();
            throw new IllegalArgumentException(
                    owner.getName() + " has no public method " + describe(name, parameters)
                            + (forms.isEmpty() ? "" : "; it has " + String.join(", ", forms)),
                    missing);
        }
    }

    private static String describe(String name, List<Class<?>> parameters) {
        return parameters.stream().map(Class::getSimpleName).collect(Collectors.joining(" ", name + "(", ")"));
    }

    private static List<Class<?>> typesOf(String written) {
        return Arrays.stream(written.split("[ ,]+"))
                .filter(name -> !name.isEmpty())
                .<Class<?>>map(JavaMethod::classOf)
                .toList();
    }

    private static Class<?> classOf(String name) {
        if (name.endsWith("[]")) {
            return classOf(name.substring(0, name.length() - 2)).arrayType();
        }
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "boolean" -> boolean.class;
            case "int" -> int.class;
            case "long" -> long.class;
            case "float" -> float.class;
            case "double" -> double.class;
            case "string" -> String.class;
            default -> load(name);
        };
    }

    private static Class<?> load(String name) {
        for (String candidate : List.of(name, "java.lang." + name)) {
            try {
                return Class.forName(candidate, false, Thread.currentThread().getContextClassLoader());
            } catch (ClassNotFoundException missing) {
                // Try the next candidate.
            }
        }
        throw new IllegalArgumentException(
                "no class '" + name + "'; give its full name, and put its jar on PIG_CLASSPATH");
    }

    private static @Nullable Kind kindOf(Class<?> type) {
        Map<Class<?>, Kind> kinds = Map.of(
                Boolean.class,
                Kind.BOOLEAN,
                Integer.class,
                Kind.INT,
                Long.class,
                Kind.LONG,
                Float.class,
                Kind.FLOAT,
                Double.class,
                Kind.DOUBLE,
                String.class,
                Kind.CHARARRAY,
                BigInteger.class,
                Kind.BIGINTEGER,
                BigDecimal.class,
                Kind.BIGDECIMAL,
                DateTime.class,
                Kind.DATETIME);
        return kinds.get(MethodType.methodType(type).wrap().returnType());
    }
}
