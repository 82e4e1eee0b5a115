package trotter.language.catalog;

import java.io.Serializable;
import java.util.List;
import java.util.Set;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;

/**
 * The overload of a function that one call uses. It is plain data, from which a task makes its own instance.
 *
 * @param spec has a built-in function's short name, such as {@code COUNT}, however the script spelt it
 * @param overload tells the function's library which implementation was chosen
 * @param parameters the arguments' names, and the types that the caller must cast them to
 */
public record Binding(FunctionSpec spec, String overload, List<Field> parameters, Field result, Set<Trait> traits)
        implements Serializable {
    /** What the optimiser and the checks may assume. */
    public enum Trait {
        /** Equal arguments give equal results and nothing else happens. No user's function is taken to be so. */
        PURE,
        /** It never fails or warns on values of the declared types. */
        TOTAL,
        /**
         * It folds the rows of its bag, and can do so in parts. Unless it is pure, it may depend on their order. If it has
         * several arguments, each row comes as those arguments, with a tuple for a bag.
         */
        AGGREGATE,
        /** It reads only the first field of its bag's rows. */
        READS_FIRST_FIELD,
        /** It reads only how many rows its bag has. */
        READS_NO_FIELD,
        /** It is called without arguments, and gets the fields of the current row in their place. */
        READS_ROW,
        /** It is built in here, and not in Apache Pig. */
        ADDITION
    }

    /** A call of a function that cannot be looked up. It takes any arguments, and its result has the unresolved type. */
    public static Binding unresolved(FunctionSpec spec, Schema arguments) {
        return new Binding(spec, "", arguments.fields(), new Field(null, ByteArrayType.UNRESOLVED), Set.of());
    }

    /** COUNT_STAR, which plans use to ask whether a bag is empty. */
    public static Binding countRows(Type bag) {
        return new Binding(
                new FunctionSpec("COUNT_STAR"),
                "",
                List.of(new Field(null, bag)),
                new Field(null, SimpleType.LONG),
                Set.of(Trait.PURE, Trait.TOTAL, Trait.AGGREGATE, Trait.READS_NO_FIELD));
    }

    /**
     * Whether it is the built-in SUM of longs. Its accumulator gives a total that overflows as a biginteger, and whoever
     * uses the total casts it. So a GROUP can add up all its keys, and fail only for those that the script uses.
     */
    public boolean isLongSum() {
        return has(Trait.PURE)
                && (spec.name().equals("SUM") || spec.name().equals("LongSum"))
                && parameters.get(0).type().inner().typeAt(0).kind() == Kind.LONG;
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }
}
