package trotter.formats.parquet.write;

import java.util.Objects;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BytesBuilder;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Unit;
import trotter.engine.vector.Vector;
import trotter.engine.vector.Words;
import trotter.formats.typed.Decimals;
import trotter.language.source.Diagnostic;
import trotter.language.type.Kind;
import trotter.language.value.Timestamp;

/** How a simple type of Pig's is stored in one column of one file. */
final class StoredType {
    private static final int DECIMAL_BYTES = 16;
    private static final int MOST_ENTRIES = 1 << 12;

    private final Kind kind;
    private final Decimals decimals;
    private final SchemaElement element;
    private boolean hasValues;
    private @Nullable Vector dictionary;
    private Vector storedEntries = new NullVector(0);

    /** Datetimes are microseconds, unless the column starts with a year for which those overflow. */
    private boolean inMillis;

    /** @param element which it completes */
    StoredType(Kind kind, Decimals decimals, SchemaElement element) {
        this.kind = kind;
        this.decimals = decimals;
        this.element = element;
        describe();
    }

    Type physical() {
        return switch (kind) {
            case BOOLEAN -> Type.BOOLEAN;
            case INT -> Type.INT32;
            case LONG, DATETIME -> Type.INT64;
            case FLOAT -> Type.FLOAT;
            case DOUBLE -> Type.DOUBLE;
            case BIGINTEGER, BIGDECIMAL -> Type.FIXED_LEN_BYTE_ARRAY;
            default -> Type.BYTE_ARRAY;
        };
    }

    private void describe() {
        element.setType(physical());
        switch (kind) {
            case CHARARRAY ->
                element.setConverted_type(ConvertedType.UTF8).setLogicalType(LogicalType.STRING(new StringType()));
            case DATETIME ->
                element.setConverted_type(inMillis ? ConvertedType.TIMESTAMP_MILLIS : ConvertedType.TIMESTAMP_MICROS)
                        .setLogicalType(LogicalType.TIMESTAMP(new TimestampType(
                                true,
                                inMillis ? TimeUnit.MILLIS(new MilliSeconds()) : TimeUnit.MICROS(new MicroSeconds()))));
            case BIGINTEGER, BIGDECIMAL ->
                element.setType_length(DECIMAL_BYTES)
                        .setConverted_type(ConvertedType.DECIMAL)
                        .setScale(decimals.scaleOf(kind))
                        .setPrecision(Decimals.PRECISION)
                        .setLogicalType(
                                LogicalType.DECIMAL(new DecimalType(decimals.scaleOf(kind), Decimals.PRECISION)));
            default -> {}
        }
    }

    /**
     * Values without nulls as they are stored: bytes, which may have a dictionary, or longs. A float or a double is the
     * bits of a double, so that a dictionary keeps the two zeros apart.
     */
    Vector convert(Vector values) {
        return switch (kind) {
            case CHARARRAY -> values;
            // An untyped field may come as text in one batch and as bytes in the next, and a dictionary has one kind.
            case NULL, BYTEARRAY -> values instanceof BytesVector bytes ? bytes.as(Kind.BYTEARRAY) : values;
            case DATETIME -> timestamps(values.flat());
            case BIGINTEGER, BIGDECIMAL ->
                values instanceof DictionaryVector coded ? unscaled(coded) : unscaled(values);
            default -> new NumberVector(Kind.LONG, values.size(), ((NumberVector) values.flat()).values(), null);
        };
    }

    private Vector timestamps(Vector values) {
        for (int i = 0; !hasValues && !inMillis && i < values.size(); i++) {
            inMillis = !((Timestamp) Objects.requireNonNull(values.get(i))).hasEpochMicros();
        }
        if (!hasValues) {
            hasValues = true;
            describe();
        }
        if (values instanceof FixedPointVector fixed && !inMillis) {
            return new NumberVector(Kind.LONG, fixed.size(), fixed.counts().values(), null);
        }
        long[] counts = new long[values.size()];
        for (int i = 0; i < counts.length; i++) {
            Timestamp time = (Timestamp) Objects.requireNonNull(values.get(i));
            if (inMillis ? time.micros() != 0 : !time.hasEpochMicros()) {
                throw Diagnostic.error(
                                "'" + time + "' does not fit the Parquet column '" + element.getName() + "'", null)
                        .withNote("its "
                                + (inMillis
                                        ? "earlier rows have years past 294,000, so it counts milliseconds"
                                        : "microseconds end 292,000 years from 1970")
                                + "; FILTER such years out, or store the field with ToString")
                        .exception();
            }
            counts[i] = inMillis ? time.millis() : time.epochMicros();
        }
        return new NumberVector(Kind.LONG, counts.length, counts, null);
    }

    /** Converts a small dictionary once, unless an entry that no row uses could fail. */
    private Vector unscaled(DictionaryVector values) {
        if (values.dictionary().size() > MOST_ENTRIES
                || !(FixedPointVector.unitOf(values) instanceof Unit.Decimal unit
                        && Decimals.alwaysFit(unit, decimals.scaleOf(kind)))) {
            return unscaled(values.flat());
        }
        if (values.dictionary() != dictionary) {
            dictionary = values.dictionary();
            storedEntries = unscaled(dictionary);
        }
        return new DictionaryVector(values.size(), storedEntries, values.ids());
    }

    private Vector unscaled(Vector values) {
        BytesBuilder stored = new BytesBuilder(Kind.BYTEARRAY, values.size());
        int scale = decimals.scaleOf(kind);
        if (values instanceof FixedPointVector fixed
                && fixed.unit() instanceof Unit.Decimal unit
                && Decimals.alwaysFit(unit, scale)) {
            long factor = Unit.Decimal.powerOfTen(scale - unit.scale());
            byte[] digits = new byte[DECIMAL_BYTES + Words.SLACK];
            for (int i = 0; i < fixed.size(); i++) {
                long count = fixed.counts().values()[i];
                Words.write(digits, 0, Long.reverseBytes(Math.multiplyHigh(count, factor)));
                Words.write(digits, Long.BYTES, Long.reverseBytes(count * factor));
                stored.add(digits, 0, DECIMAL_BYTES);
            }
            return stored.build();
        }
        for (int i = 0; i < values.size(); i++) {
            byte[] digits = decimals.fit(Objects.requireNonNull(values.get(i)), Decimals.PRECISION, scale)
                    .unscaledValue()
                    .toByteArray();
            stored.add(Decimals.widened(digits, DECIMAL_BYTES), 0, DECIMAL_BYTES);
        }
        return stored.build();
    }
}
