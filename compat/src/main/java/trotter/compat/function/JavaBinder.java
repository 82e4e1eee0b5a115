package trotter.compat.function;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.security.Credentials;
import org.apache.pig.Algebraic;
import org.apache.pig.EvalFunc;
import org.apache.pig.FuncSpec;
import org.apache.pig.data.DataType;
import org.apache.pig.impl.logicalLayer.schema.Schema.FieldSchema;
import trotter.compat.code.UserCodeContext;
import trotter.compat.value.PigSchemas;
import trotter.engine.function.Overloads;
import trotter.engine.function.Signature;
import trotter.language.catalog.Binding;
import trotter.language.catalog.FunctionSpec;
import trotter.language.source.Diagnostic;
import trotter.language.type.Field;
import trotter.language.type.Schema;

/** Asks a user's function what it takes and gives, while a script is planned. */
record JavaBinder(UserCodeContext context) {
    /** A binding's overload is this followed by the call's UDFContext signature. */
    private static final String MARK = "java:";

    static boolean made(Binding function) {
        return function.overload().startsWith(MARK);
    }

    static String signatureOf(Binding function) {
        return function.overload().substring(MARK.length());
    }

    Binding bind(FunctionSpec written, Schema arguments) {
        EvalFunc<?> named = context.instantiate(written, EvalFunc.class);
        String name = named.getClass().getName();
        List<FuncSpec> mapping = context.call(name + ".getArgToFuncMapping", null, named::getArgToFuncMapping);
        boolean takesRow = arguments.known() && arguments.size() == 0;
        if (mapping == null || mapping.isEmpty() || takesRow) {
            return describe(named, new FunctionSpec(name, written.arguments()), arguments, takesRow);
        }
        List<Signature> signatures = new ArrayList<>();
        for (FuncSpec overload : mapping) {
            signatures.add(signature(overload, named.getSchemaType() == EvalFunc.SchemaType.VARARG));
        }
        int best = choose(name, signatures, arguments);
        FuncSpec chosen = mapping.get(best);
        String[] own = chosen.getCtorArgs();
        FunctionSpec spec = new FunctionSpec(
                chosen.getClassName(),
                written.arguments().isEmpty() && own != null ? List.of(own) : written.arguments());
        return describe(
                context.instantiate(spec, EvalFunc.class),
                spec,
                arguments.known() ? Schema.of(signatures.get(best).applyTo(arguments)) : arguments,
                false);
    }

    private Binding describe(EvalFunc<?> function, FunctionSpec spec, Schema arguments, boolean takesRow) {
        String signature = context.code().newSignature();
        Field result = context.call(spec.name() + ".outputSchema", null, () -> {
            function.setUDFContextSignature(signature);
            function.setInputSchema(PigSchemas.toPig(arguments));
            return result(function, arguments);
        });
        context.run(spec.name(), null, () -> {
            CacheFiles.note(function, signature, context);
            if (function.needEndOfAllInputProcessing()) {
                throw Diagnostic.unsupported(
                                spec.name() + " asks for a further call after the last row, which is not supported",
                                null)
                        .withNote("GROUP the rows and give the function the bag, or do the last work in finish()")
                        .exception();
            }
        });
        context.code().tokenSources().put(spec, tokens -> {
            Credentials own = new Credentials();
            context.run(spec.name(), null, () -> function.addCredentials(own, context.configuration()));
            tokens.add(own);
        });
        Set<Binding.Trait> traits = takesRow
                ? Set.of(Binding.Trait.READS_ROW)
                : function instanceof Algebraic ? Set.of(Binding.Trait.AGGREGATE) : Set.of();
        return new Binding(spec, MARK + signature, arguments.fields(), result, traits);
    }

    private static Field result(EvalFunc<?> function, Schema arguments) {
        org.apache.pig.impl.logicalLayer.schema.Schema declared = function.outputSchema(PigSchemas.toPig(arguments));
        if (declared == null || declared.size() == 0) {
            declared = new org.apache.pig.impl.logicalLayer.schema.Schema(
                    new FieldSchema(null, DataType.findType(function.getReturnType())));
        } else if (declared.size() > 1) {
            throw Diagnostic.error(
                            function.getClass().getName() + ".outputSchema gives " + declared.size()
                                    + " fields, but a function has one result",
                            null)
                    .withNote("put them in a tuple: new Schema(new FieldSchema(null, fields, DataType.TUPLE))")
                    .exception();
        }
        return PigSchemas.toEngine(declared.getFields().get(0));
    }

    private static Signature signature(FuncSpec overload, boolean repeats) {
        List<Signature.Parameter> parameters = new ArrayList<>();
        for (Field field : PigSchemas.toEngine(overload.getInputArgsSchema()).fields()) {
            parameters.add(new Signature.Parameter(
                    Objects.requireNonNullElse(field.name(), "$" + parameters.size()), field.type()));
        }
        return new Signature(parameters, parameters.size(), repeats && !parameters.isEmpty());
    }

    private static int choose(String name, List<Signature> signatures, Schema arguments) {
        List<Integer> best = Overloads.choose(signatures, arguments);
        if (best.size() == 1) {
            return best.get(0);
        }
        String given = arguments.known()
                ? arguments.fields().stream()
                        .map(field -> field.type().toString())
                        .collect(Collectors.joining(", ", "(", ")"))
                : "(*) without a schema";
        Diagnostic error = Diagnostic.error(
                        name + (best.isEmpty() ? " cannot take " : " has several forms that fit ") + given, null)
                .withLabel("cast the arguments to one of its forms");
        for (Signature signature : signatures) {
            error = error.withNote(name + signature);
        }
        throw error.exception();
    }
}
