package trotter.engine.builtin.invoke;

import java.util.List;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.builtin.call.Overload;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Vector;
import trotter.generator.Builtin;
import trotter.generator.Form;
import trotter.generator.PerCall;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Schema;

/** Functions that call a Java method without a wrapper of the user's own. */
final class Invokers {
    private Invokers() {}

    @Builtin(
            name = "InvokeForString",
            forms = @Form(takes = "any arguments..."),
            options = {"method", "types", "static"},
            returns = "chararray",
            schema = "chararrayField",
            pure = false,
            mayFail = true,
            doc =
                    "Calls a public Java method that returns a String. Spaces separate the parameter types: `int`, `long`, `float`, `double`, `String`, or an array of one, which takes a bag. With `'false'` last, the method is not static, and the first argument is its receiver.",
            define = "DEFINE hex InvokeForString('java.lang.Integer.toHexString', 'int');",
            example = "hex(255)",
            gives = "ff")
    static Vector forString(Batch arguments, Target target, CallSite site) {
        return target.method.apply(arguments, site);
    }

    static Field chararrayField(Schema arguments, List<String> options) {
        return checked(arguments, options, Kind.CHARARRAY);
    }

    @Builtin(
            name = "InvokeForInt",
            forms = @Form(takes = "any arguments..."),
            options = {"method", "types", "static"},
            returns = "int",
            schema = "intField",
            pure = false,
            mayFail = true,
            doc = "As InvokeForString, for a method that returns an int.",
            define = "DEFINE length InvokeForInt('java.lang.String.length', 'String', 'false');",
            example = "length('pig')",
            gives = "3")
    static Vector forInt(Batch arguments, Target target, CallSite site) {
        return target.method.apply(arguments, site);
    }

    static Field intField(Schema arguments, List<String> options) {
        return checked(arguments, options, Kind.INT);
    }

    @Builtin(
            name = "InvokeForLong",
            forms = @Form(takes = "any arguments..."),
            options = {"method", "types", "static"},
            returns = "long",
            schema = "longField",
            pure = false,
            mayFail = true,
            doc = "As InvokeForString, for a method that returns a long.",
            define = "DEFINE parse InvokeForLong('java.lang.Long.parseLong', 'String int');",
            example = "parse('101', 2)",
            gives = "5")
    static Vector forLong(Batch arguments, Target target, CallSite site) {
        return target.method.apply(arguments, site);
    }

    static Field longField(Schema arguments, List<String> options) {
        return checked(arguments, options, Kind.LONG);
    }

    @Builtin(
            name = "InvokeForFloat",
            forms = @Form(takes = "any arguments..."),
            options = {"method", "types", "static"},
            returns = "float",
            schema = "floatField",
            pure = false,
            mayFail = true,
            doc = "As InvokeForString, for a method that returns a float.",
            define = "DEFINE sign InvokeForFloat('java.lang.Math.signum', 'float');",
            example = "sign(-3.5f)",
            gives = "-1.0")
    static Vector forFloat(Batch arguments, Target target, CallSite site) {
        return target.method.apply(arguments, site);
    }

    static Field floatField(Schema arguments, List<String> options) {
        return checked(arguments, options, Kind.FLOAT);
    }

    @Builtin(
            name = "InvokeForDouble",
            forms = @Form(takes = "any arguments..."),
            options = {"method", "types", "static"},
            returns = "double",
            schema = "doubleField",
            pure = false,
            mayFail = true,
            doc = "As InvokeForString, for a method that returns a double.",
            define = "DEFINE power InvokeForDouble('java.lang.Math.pow', 'double double');",
            example = "power(2.0, 10.0)",
            gives = "1024.0")
    static Vector forDouble(Batch arguments, Target target, CallSite site) {
        return target.method.apply(arguments, site);
    }

    static Field doubleField(Schema arguments, List<String> options) {
        return checked(arguments, options, Kind.DOUBLE);
    }

    @Builtin(
            name = "InvokerGenerator",
            forms = @Form(takes = "any arguments..."),
            options = {"class", "method", "types"},
            returns = "bytearray",
            schema = "generatedField",
            pure = false,
            mayFail = true,
            doc =
                    "Calls a public Java method, whose return type is that of the result. Commas separate the parameter types. Unless the method is static, the first argument is its receiver.",
            define = "DEFINE greater InvokerGenerator('java.lang.Math', 'max', 'int,int');",
            example = "greater(3, 7)",
            gives = "7")
    static Vector generated(Batch arguments, GeneratorTarget target, CallSite site) {
        return target.method.apply(arguments, site);
    }

    static Field generatedField(Schema arguments, List<String> options) {
        JavaMethod method = JavaMethod.ofGenerator(options);
        method.check(arguments);
        Kind result = method.result();
        if (result == null) {
            throw new IllegalArgumentException(options.get(1) + " returns "
                    + method.method().getReturnType().getName() + ", which is no Pig type");
        }
        return Overload.plainResult(result);
    }

    private static Field checked(Schema arguments, List<String> options, Kind result) {
        JavaMethod.ofInvoker(options).check(arguments);
        return Overload.plainResult(result);
    }

    @PerCall
    static final class Target {
        private final JavaMethod method;

        Target(CallSite site) {
            method = JavaMethod.ofInvoker(site.options());
        }
    }

    @PerCall
    static final class GeneratorTarget {
        private final JavaMethod method;

        GeneratorTarget(CallSite site) {
            method = JavaMethod.ofGenerator(site.options());
        }
    }
}
