package trotter.compat.code;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.HashMap;
import java.util.Map;

/** Reads the type arguments that a class gives to one that it extends. */
public final class Generics {
    private Generics() {}

    /** The type argument at an index, or {@code Object} if the subclass does not fix it. */
    public static Type argument(Class<?> subclass, Class<?> base, int index) {
        Map<Type, Type> bound = new HashMap<>();
        for (Class<?> type = subclass; type != base; type = type.getSuperclass()) {
            if (type.getGenericSuperclass() instanceof ParameterizedType parent) {
                Type[] arguments = parent.getActualTypeArguments();
                for (int i = 0; i < arguments.length; i++) {
                    bound.put(
                            type.getSuperclass().getTypeParameters()[i],
                            bound.getOrDefault(arguments[i], arguments[i]));
                }
            }
        }
        Type found = bound.get(base.getTypeParameters()[index]);
        return found == null || found instanceof TypeVariable ? Object.class : found;
    }

    public static Class<?> argumentClass(Class<?> subclass, Class<?> base, int index) {
        Type type = argument(subclass, base, index);
        return (type instanceof ParameterizedType generic ? generic.getRawType() : type) instanceof Class<?> plain
                ? plain
                : Object.class;
    }
}
