package trotter.engine.function;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.type.BagType;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/**
 * The rule by which a call chooses among signatures. A number widens to the nearest that fits, and nothing narrows. An
 * untyped argument is cast, but only if that leaves no choice.
 */
public final class Overloads {
    private static final int NO_FIT = Integer.MAX_VALUE;
    private static final List<Kind> WIDENING =
            List.of(Kind.INT, Kind.LONG, Kind.FLOAT, Kind.DOUBLE, Kind.BIGINTEGER, Kind.BIGDECIMAL);

    private Overloads() {}

    /** The positions of the best signatures: one, unless none fits or the call is ambiguous. */
    public static List<Integer> choose(List<Signature> signatures, Schema arguments) {
        List<Integer> best = new ArrayList<>();
        int lowest = NO_FIT;
        for (int i = 0; i < signatures.size(); i++) {
            // Arguments of unknown number and types cannot choose among forms, as in Apache Pig.
            int cost = arguments.known()
                    ? cost(signatures.get(i), arguments)
                    : signatures.size() > 1 ? NO_FIT : costOfUnknown(signatures.get(i));
            if (cost < lowest) {
                lowest = cost;
                best.clear();
            }
            if (cost == lowest && cost != NO_FIT) {
                best.add(i);
            }
        }
        return best;
    }

    /** Whether a parameter of one type takes an argument of another, cast if need be. */
    public static boolean fits(Type argument, @Nullable Type parameter) {
        return parameter == null
                || isUntyped(argument, parameter)
                || matches(argument, parameter)
                || steps(argument.kind(), parameter.kind()) > 0;
    }

    /** A type that was only inferred from text does not count where text is wanted. */
    private static boolean isUntyped(Type argument, Type parameter) {
        return argument.kind() == Kind.BYTEARRAY
                || (parameter.kind() == Kind.CHARARRAY && SimpleType.standsForText(argument));
    }

    /** Zero for an exact fit. All casts of untyped arguments cost the same, so that they never settle a choice. */
    private static int cost(Signature signature, Schema arguments) {
        if (!signature.accepts(arguments.size())) {
            return NO_FIT;
        }
        int steps = 0;
        int widened = 0;
        boolean castsUntyped = false;
        for (int i = 0; i < arguments.size(); i++) {
            Type argument = arguments.typeAt(i);
            Type parameter = signature.typeAt(i);
            if (!fits(argument, parameter)) {
                return NO_FIT;
            } else if (parameter == null || argument.kind() == parameter.kind()) {
                continue;
            }
            if (isUntyped(argument, parameter)) {
                castsUntyped = true;
            } else {
                steps += steps(argument.kind(), parameter.kind());
                widened++;
            }
        }
        return 2 * steps * widened + (castsUntyped ? 1 : 0);
    }

    /** Nothing can be cast in {@code f(*)} without a schema, so only a signature that needs no cast fits. */
    private static int costOfUnknown(Signature signature) {
        for (Signature.Parameter parameter : signature.parameters()) {
            if (parameter.type() != null && parameter.type().kind() != Kind.BYTEARRAY) {
                return NO_FIT;
            }
        }
        return signature.parameters().size();
    }

    /** How far a number widens; not positive if it cannot. */
    private static int steps(Kind from, Kind to) {
        boolean dropsFraction = to == Kind.BIGINTEGER && from.isFloating();
        return from.isNumber() && !dropsFraction ? WIDENING.indexOf(to) - WIDENING.indexOf(from) : 0;
    }

    private static boolean matches(Type argument, Type parameter) {
        if (argument instanceof BagType given && parameter instanceof BagType wanted) {
            return matches(given.schema(), wanted.schema());
        } else if (argument instanceof TupleType given && parameter instanceof TupleType wanted) {
            return matches(given.schema(), wanted.schema());
        }
        return argument.kind() == parameter.kind();
    }

    /** The fields inside a value are never cast. Unknown ones count as bytearrays. */
    private static boolean matches(Schema given, Schema wanted) {
        boolean same = wanted.size() == 0 || given.size() == 0 || given.size() == wanted.size();
        for (int i = 0; i < wanted.size(); i++) {
            same &= matches(given.typeAt(i), wanted.typeAt(i));
        }
        return same;
    }
}
