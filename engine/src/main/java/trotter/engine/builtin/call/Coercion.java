package trotter.engine.builtin.call;

import java.util.Arrays;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.bag.Bags;
import trotter.engine.function.Overloads;
import trotter.engine.text.Loss;
import trotter.engine.text.Losses;
import trotter.engine.text.TextValues;
import trotter.engine.text.ValueText;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.BytesBuilder;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.MapVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.type.Kind;
import trotter.language.type.Type;
import trotter.language.value.Bytes;
import trotter.language.value.Values;

/**
 * Converts an argument that does not come in the vector of its declared type. Untyped text is parsed, numbers widen,
 * and anything else is an error.
 */
final class Coercion {
    private Coercion() {}

    static NumberVector numbers(CallSite site, Vector vector, Kind kind, boolean strict) {
        if (vector instanceof NumberVector same && same.kind() == kind) {
            return same;
        }
        if (kind == Kind.DOUBLE
                && vector instanceof NumberVector narrow
                && narrow.kind().isNumber()) {
            return doubles(narrow);
        }
        Vector converted = VectorBuilder.unboxed(values(site, vector, kind, strict));
        int size = vector.size();
        return converted instanceof NumberVector numbers
                ? numbers
                : new NumberVector(kind, size, new long[size], allNull(size));
    }

    private static NumberVector doubles(NumberVector numbers) {
        long[] bits = Arrays.copyOf(numbers.values(), numbers.size());
        for (int row = 0; !numbers.isFloating() && row < bits.length; row++) {
            bits[row] = Double.doubleToRawLongBits((double) bits[row]);
        }
        return new NumberVector(Kind.DOUBLE, bits.length, bits, numbers.nulls());
    }

    static BytesVector text(CallSite site, Vector vector, Kind kind) {
        BytesBuilder text = new BytesBuilder(kind, vector.size());
        for (int row = 0; row < vector.size(); row++) {
            Object value = vector.get(row);
            if (value == null) {
                text.addNull();
            } else if (value instanceof Bytes bytes && kind == Kind.BYTEARRAY) {
                text.add(bytes.array(), 0, bytes.array().length);
            } else if (Values.kindOf(value).isComplex()) {
                throw site.wrongValue(value, kind.withArticle());
            } else {
                text.add(ValueText.of(value));
            }
        }
        return text.build();
    }

    static BagVector collections(CallSite site, Vector vector, Kind kind) {
        Vector converted = VectorBuilder.unboxed(values(site, vector, kind, true));
        if (converted instanceof MapVector maps) {
            return maps.entries();
        }
        return Bags.of(converted);
    }

    static Vector values(CallSite site, Vector vector, Kind kind, boolean strict) {
        if (kind == Kind.CHARARRAY || kind == Kind.BYTEARRAY) {
            return site.text(vector, kind);
        } else if (vector instanceof BytesVector text) {
            return read(site, text, kind, strict);
        } else if ((kind == Kind.BAG && vector instanceof BagVector)
                || (vector instanceof FixedPointVector fixed && fixed.unit().kind() == kind)) {
            return vector;
        }
        @Nullable Object[] values = new Object[vector.size()];
        for (int row = 0; row < values.length; row++) {
            Object value = vector.get(row);
            values[row] = value == null || Values.kindOf(value) == kind ? value : convert(site, value, kind, strict);
        }
        return new ObjectVector(values.length, values);
    }

    private static Vector read(CallSite site, BytesVector text, Kind kind, boolean strict) {
        DateTimeZone zone = kind.isNumber() ? DateTimeZone.UTC : site.zone();
        Losses losses = new Losses();
        Vector values = TextValues.read(text, Type.of(kind), zone, losses);
        if (losses.isEmpty()) {
            return values;
        }
        losses.rows(Loss.UNREADABLE).stream().forEach(row -> {
            if (strict) {
                throw site.wrongValue(text.get(row), kind.withArticle());
            }
            site.warn(() -> "left out " + CallSite.show(text.get(row)) + ", which is not " + kind.withArticle());
        });
        losses.rows(Loss.FRACTION).stream()
                .forEach(row -> site.numberReports().implicitCast(Type.of(kind), 1, text.get(row)));
        return values;
    }

    private static @Nullable Object convert(CallSite site, Object value, Kind kind, boolean strict) {
        if (VectorBuilder.of(value) instanceof BytesVector text) {
            return read(site, text, kind, strict).get(0);
        }
        if (!(value instanceof Number number) || !Overloads.fits(Type.of(Values.kindOf(value)), Type.of(kind))) {
            if (value instanceof Number big && kind == Kind.DOUBLE) {
                return big.doubleValue();
            }
            throw site.wrongValue(value, kind.withArticle());
        }
        return switch (kind) {
            case LONG -> Long.valueOf(number.longValue());
            case FLOAT -> Float.valueOf(number.floatValue());
            case DOUBLE -> Double.valueOf(number.doubleValue());
            default -> convert(site, ValueText.of(value), kind, strict);
        };
    }

    private static boolean[] allNull(int size) {
        boolean[] nulls = new boolean[size];
        Arrays.fill(nulls, true);
        return nulls;
    }
}
