package trotter.engine.builtin.collection;

import static trotter.generator.Form.Reads.NO_FIELD;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.text.ByteSearch;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.MapVector;
import trotter.engine.vector.NumberBuilder;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.generator.Builtin;
import trotter.generator.Form;
import trotter.language.type.Kind;
import trotter.language.value.Bag;

/** Functions that measure a value. */
final class SizeFunctions {
    private SizeFunctions() {}

    @Builtin(
            name = "SIZE",
            returns = "long",
            forms = {
                @Form(takes = "chararray value", also = "StringSize"),
                @Form(takes = "bytearray value"),
                @Form(takes = "tuple value", also = "TupleSize"),
                @Form(takes = "bag value", also = "BagSize", reads = NO_FIELD),
                @Form(takes = "map value", also = "MapSize"),
                @Form(takes = "double value"),
                @Form(takes = "boolean value")
            },
            doc =
                    "The UTF-16 units of a chararray, the bytes of a bytearray, the fields of a tuple, the rows of a bag or the keys of a map. A number or boolean has the size 1.",
            example = "SIZE('pig')",
            gives = "3")
    static Vector size(Batch arguments) {
        Vector values = arguments.column(0);
        NumberBuilder sizes = new NumberBuilder(Kind.LONG, values.size());
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)) {
                sizes.addNull();
            } else {
                sizes.addLong(sizeAt(values, row));
            }
        }
        return sizes.build();
    }

    @Builtin(name = "ConstantSize", doc = "1 for any value.", example = "ConstantSize('pig')", gives = "1")
    static long constantSize(Object value) {
        return 1;
    }

    @Builtin(
            name = "ARITY",
            doc = "How many arguments it has, null or not. `ARITY(*)` is the width of the row.",
            example = "ARITY(1, 'a', null)",
            gives = "3")
    static int arity(@Nullable Object... values) {
        return values.length;
    }

    @Builtin(
            name = "IsEmpty",
            returns = "boolean",
            mayFail = true,
            forms = {
                @Form(takes = "bag value", reads = NO_FIELD),
                @Form(takes = "map value"),
                @Form(takes = "bytearray value")
            },
            doc = "Whether a bag or map holds nothing. A null stops the job.",
            example = "IsEmpty(TOKENIZE(''))",
            gives = "true")
    static Vector isEmpty(Batch arguments, CallSite site) {
        Vector values = VectorBuilder.unboxed(arguments.column(0));
        long[] truths = new long[values.size()];
        for (int row = 0; row < truths.length; row++) {
            if (values.isNull(row)) {
                throw site.failure(
                        arguments,
                        row,
                        new IllegalArgumentException(
                                "null is neither empty nor full; write (x IS NULL OR IsEmpty(x))"));
            } else if (!(values instanceof BagVector
                    || values instanceof MapVector
                    || values.get(row) instanceof Bag
                    || values.get(row) instanceof Map)) {
                throw site.wrongValue(values.get(row), "a bag or a map");
            }
            truths[row] = sizeAt(values, row) == 0 ? 1 : 0;
        }
        return new NumberVector(Kind.BOOLEAN, truths.length, truths, null);
    }

    /** It goes by the real type, since an untyped field may hold anything. */
    private static long sizeAt(Vector values, int row) {
        if (values instanceof BytesVector text) {
            int start = text.starts()[row];
            int length = text.lengths()[row];
            return text.kind() == Kind.CHARARRAY ? ByteSearch.countUnits(text.data(), start, start + length) : length;
        } else if (values instanceof BagVector bags) {
            return bags.lengths()[row];
        } else if (values instanceof TupleVector tuples) {
            return tuples.fields().width(row);
        } else if (values instanceof MapVector maps) {
            return maps.entries().lengths()[row];
        }
        Object value = values.get(row);
        if (value instanceof Bag bag) {
            return bag.size();
        }
        Vector alone = values instanceof ObjectVector ? VectorBuilder.of(value) : values;
        return alone instanceof ObjectVector || alone instanceof NumberVector || alone instanceof FixedPointVector
                ? 1
                : sizeAt(alone, 0);
    }
}
