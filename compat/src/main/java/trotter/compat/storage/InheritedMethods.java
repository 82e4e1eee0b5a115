package trotter.compat.storage;

import org.apache.pig.LoadFunc;
import trotter.compat.code.HBaseClassLoader;

/** Tells which methods a user's class leaves as the API has them. */
final class InheritedMethods {
    private InheritedMethods() {}

    static boolean fromApi(Object function, String method, Class<?>... parameters) throws NoSuchMethodException {
        String owner = function.getClass()
                .getMethod(method, parameters)
                .getDeclaringClass()
                .getPackageName();
        return owner.equals(LoadFunc.class.getPackageName())
                || owner.equals("org.apache.pig.builtin")
                || owner.equals(HBaseClassLoader.PACKAGE);
    }
}
