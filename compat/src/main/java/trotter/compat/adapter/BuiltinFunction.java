package trotter.compat.adapter;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.pig.EvalFunc;
import org.apache.pig.FuncSpec;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.jspecify.annotations.Nullable;
import trotter.compat.value.PigSchemas;
import trotter.engine.function.Signature;
import trotter.language.source.ScriptException;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Type;

/** A built-in function as Java code calls or extends it. Scripts call the engine's own directly. */
public abstract class BuiltinFunction<T> extends EvalFunc<T> {
    private final BuiltinCall call;
    private final Kind kind;

    protected BuiltinFunction(BuiltinCall call) {
        this.call = call;
        kind = returnType == Object.class
                ? Kind.NULL
                : Objects.requireNonNullElse(Kind.ofCode(DataType.findType(returnType)), Kind.NULL);
        call.gives(kind);
    }

    @Override
    @SuppressWarnings("unchecked") // The call casts its results.
    public @Nullable T exec(Tuple input) throws IOException {
        return (T) call.apply(input);
    }

    @Override
    public @Nullable Schema outputSchema(@Nullable Schema input) {
        Field result = new Field(null, Type.of(kind));
        try {
            Field bound = call.bind(PigSchemas.toEngine(input)).result();
            result = kind == Kind.NULL || bound.type().kind() == kind ? bound : result;
        } catch (ScriptException otherArguments) { // A subclass may take arguments of its own.
        }
        return new Schema(PigSchemas.toPig(result));
    }

    /** The overloads, so that a subclass gets its untyped arguments cast. Null unless all parameters have simple types. */
    @Override
    public @Nullable List<FuncSpec> getArgToFuncMapping() throws FrontendException {
        List<FuncSpec> overloads = new ArrayList<>();
        for (Signature signature : call.signatures()) {
            List<Field> fields = new ArrayList<>();
            for (Signature.Parameter parameter : signature.parameters()) {
                Type type = parameter.type();
                if (signature.repeats() || type == null || type.kind().isComplex()) {
                    return null;
                }
                fields.add(new Field(null, type));
                if (signature.accepts(fields.size())) {
                    overloads.add(new FuncSpec(getClass().getName(), PigSchemas.toPig(fields)));
                }
            }
        }
        return overloads.isEmpty() ? null : overloads;
    }
}
