package trotter.formats.parquet.write;

import java.util.Objects;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.joda.time.DateTime;
import trotter.engine.vector.BytesBuilder;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.formats.typed.Decimals;
import trotter.language.type.Kind;

/** How a simple type of Pig's is stored. */
record StoredType(Kind kind, Decimals decimals) {
    private static final int DECIMAL_BYTES = 16;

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

    void describe(SchemaElement element) {
        element.setType(physical());
        switch (kind) {
            case CHARARRAY ->
                element.setConverted_type(ConvertedType.UTF8).setLogicalType(LogicalType.STRING(new StringType()));
            case DATETIME ->
                element.setConverted_type(ConvertedType.TIMESTAMP_MILLIS)
                        .setLogicalType(
                                LogicalType.TIMESTAMP(new TimestampType(true, TimeUnit.MILLIS(new MilliSeconds()))));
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
            case NULL, BYTEARRAY, CHARARRAY -> values;
            case DATETIME -> timestamps(values);
            case BIGINTEGER, BIGDECIMAL -> unscaled(values);
            default -> new NumberVector(Kind.LONG, values.size(), ((NumberVector) values.flat()).values(), null);
        };
    }

    private static Vector timestamps(Vector values) {
        long[] millis = new long[values.size()];
        for (int i = 0; i < millis.length; i++) {
            millis[i] = ((DateTime) Objects.requireNonNull(values.get(i))).getMillis();
        }
        return new NumberVector(Kind.LONG, millis.length, millis, null);
    }

    private Vector unscaled(Vector values) {
        BytesBuilder stored = new BytesBuilder(Kind.BYTEARRAY, values.size());
        for (int i = 0; i < values.size(); i++) {
            byte[] digits = decimals.fit(
                            Objects.requireNonNull(values.get(i)), Decimals.PRECISION, decimals.scaleOf(kind))
                    .unscaledValue()
                    .toByteArray();
            stored.add(Decimals.widened(digits, DECIMAL_BYTES), 0, DECIMAL_BYTES);
        }
        return stored.build();
    }
}
