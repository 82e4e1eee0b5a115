package trotter.engine.function;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.type.BagType;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.Type;

/**
 * The arguments that one overload accepts.
 *
 * @param required how many of the parameters a call must give
 * @param repeats whether the last parameter takes any number of arguments
 */
public record Signature(List<Parameter> parameters, int required, boolean repeats) {
    /** A parameter without a type takes any value as it is. A tuple or bag of unknown fields takes any of its kind. */
    public record Parameter(String name, @Nullable Type type) {}

    /** A bag of one field. */
    public static Type bagOf(Kind field) {
        return new BagType(Schema.of(List.of(new Field(null, Type.of(field)))));
    }

    public boolean accepts(int argumentCount) {
        return argumentCount >= required && (repeats || argumentCount <= parameters.size());
    }

    public @Nullable Type typeAt(int argument) {
        return parameters.get(Math.min(argument, parameters.size() - 1)).type();
    }

    /** The arguments' names, with the types that they must be cast to. */
    public List<Field> applyTo(Schema arguments) {
        List<Field> fields = new ArrayList<>();
        for (Field argument : arguments.fields()) {
            Type wanted = typeAt(fields.size());
            fields.add(
                    wanted == null || wanted.kind() == argument.type().kind()
                            ? argument
                            : new Field(argument.name(), wanted));
        }
        return List.copyOf(fields);
    }

    /** As in {@code (text: chararray [, start: int])}. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder("(");
        for (int i = 0; i < parameters.size(); i++) {
            Parameter parameter = parameters.get(i);
            String written = (i == 0 ? "" : ", ") + parameter.name() + ": " + describe(parameter.type());
            if (repeats && i == parameters.size() - 1) {
                text.append(written).append(" ...");
            } else {
                text.append(i < required ? written : " [" + written + "]");
            }
        }
        return text.append(')').toString();
    }

    private static String describe(@Nullable Type type) {
        if (type == null) {
            return "any";
        }
        return type instanceof BagType bag && bag.schema().known()
                ? type.toString()
                : type.kind().toString();
    }
}
