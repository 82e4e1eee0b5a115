package trotter.engine.builtin.collection;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.builtin.call.Overload;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Tuples;
import trotter.engine.vector.Vector;
import trotter.generator.Builtin;
import trotter.generator.Form;
import trotter.language.type.BagType;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** TOTUPLE, TOBAG and TOMAP. */
final class Constructors {
    private Constructors() {}

    @Builtin(
            name = "TOTUPLE",
            forms = @Form(takes = "any fields..."),
            returns = "tuple",
            schema = "tupleField",
            doc = "A tuple of the arguments, null or not.",
            example = "TOTUPLE(1, 'a')",
            gives = "(1,a)")
    static Vector tuple(Batch arguments) {
        return new TupleVector(arguments, null);
    }

    static Field tupleField(Schema arguments) {
        return new Field(null, new TupleType(arguments));
    }

    @Builtin(
            name = "TOBAG",
            forms = @Form(takes = "any rows..."),
            returns = "bag",
            schema = "bagField",
            doc =
                    "A bag with a row for each argument. A tuple becomes the row itself. Any other value, even null, becomes a row of one field.",
            example = "TOBAG(1, 2)",
            gives = "{(1),(2)}")
    static Vector bag(Batch arguments) {
        List<Batch> layers = new ArrayList<>();
        for (Vector argument : arguments.columns()) {
            layers.add(Tuples.spread(argument));
        }
        int[] lengths = new int[arguments.size()];
        for (int row = 0; row < lengths.length; row++) {
            lengths[row] = arguments.width(row);
        }
        return BagInterleaver.bags(layers, lengths);
    }

    static Field bagField(Schema arguments) {
        Type common = commonType(arguments, 0, 1);
        if (common instanceof TupleType tuple) {
            return new Field(null, new BagType(tuple.schema()));
        }
        return new Field(
                null, new BagType(Schema.of(List.of(new Field(null, common == null ? ByteArrayType.TEXT : common)))));
    }

    @Builtin(
            name = "TOMAP",
            forms = @Form(takes = "any keysAndValues..."),
            returns = "map",
            schema = "mapField",
            mayFail = true,
            doc =
                    "A map of chararray keys and their values, given alternately or as one bag of pairs. If a key repeats, its last value is kept.",
            example = "TOMAP('a', 1, 'b', 2)#'b'",
            gives = "2")
    static Vector map(Batch arguments, CallSite site) {
        if (arguments.columnCount() == 0) {
            return new NullVector(arguments.size());
        }
        return MapEntries.toMaps(
                arguments.columnCount() == 1 ? site.bags(arguments.column(0)) : pairs(arguments, site), site);
    }

    static Field mapField(Schema arguments) {
        Type value;
        if (arguments.size() == 1 && arguments.typeAt(0) instanceof BagType bag) {
            value = bag.schema().typeAt(1);
        } else if (arguments.size() % 2 == 0
                || (arguments.size() == 1 && arguments.typeAt(0).kind() == Kind.BYTEARRAY)) {
            value = commonType(arguments, 1, 2);
        } else {
            throw new IllegalArgumentException(
                    "it takes keys and values in turn, or one bag of pairs, but the last key has no value");
        }
        if (value == null || value.kind() == Kind.BYTEARRAY) {
            return new Field(null, new MapType(value == null ? ByteArrayType.TEXT : value, false));
        }
        return new Field(null, new MapType(withoutInside(value), true));
    }

    /** Apache Pig keeps only the kind of a map's values, not the fields inside them. */
    private static Type withoutInside(Type type) {
        return type.kind().isComplex() ? Overload.plainResult(type.kind()).type() : type;
    }

    private static BagVector pairs(Batch arguments, CallSite site) {
        List<Batch> layers = new ArrayList<>();
        for (int key = 0; key < arguments.columnCount(); key += 2) {
            layers.add(arguments.columns(key, key + 2));
        }
        int[] lengths = new int[arguments.size()];
        for (int row = 0; row < lengths.length; row++) {
            if (arguments.width(row) % 2 != 0) {
                throw site.failure(arguments, row, new IllegalArgumentException("the last key has no value"));
            }
            lengths[row] = arguments.width(row) / 2;
        }
        return BagInterleaver.bags(layers, lengths);
    }

    /** The type of the first of every {@code step}th argument if they all agree, names apart. */
    private static @Nullable Type commonType(Schema arguments, int first, int step) {
        for (int i = first + step; i < arguments.size(); i += step) {
            if (!sameShape(arguments.typeAt(first), arguments.typeAt(i))) {
                return null;
            }
        }
        return arguments.typeAt(first);
    }

    private static boolean sameShape(Type left, Type right) {
        if (left instanceof TupleType one && right instanceof TupleType other) {
            return sameShape(one.schema(), other.schema());
        } else if (left instanceof BagType one && right instanceof BagType other) {
            return sameShape(one.schema(), other.schema());
        } else if (left instanceof MapType one && right instanceof MapType other) {
            return sameShape(one.value(), other.value());
        }
        return left.kind() == right.kind();
    }

    private static boolean sameShape(Schema left, Schema right) {
        boolean same = left.size() == right.size();
        for (int i = 0; same && i < left.size(); i++) {
            same = sameShape(left.typeAt(i), right.typeAt(i));
        }
        return same;
    }
}
