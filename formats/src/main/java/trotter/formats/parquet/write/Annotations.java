package trotter.formats.parquet.write;

import java.util.UUID;
import org.apache.parquet.format.BsonType;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.EnumType;
import org.apache.parquet.format.Float16Type;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.UUIDType;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Unit;
import trotter.formats.typed.Decimals;
import trotter.language.type.FileType;
import trotter.language.type.Kind;

/** Describes a column's type in a file's schema, both as a logical type and as older readers know it. */
final class Annotations {
    private Annotations() {}

    static void describe(SchemaElement element, Kind kind, @Nullable FileType type) {
        element.setType(
                switch (kind) {
                    case BOOLEAN -> Type.BOOLEAN;
                    case INT -> Type.INT32;
                    case LONG, DATETIME, BIGINTEGER -> Type.INT64;
                    case FLOAT -> Type.FLOAT;
                    case DOUBLE -> Type.DOUBLE;
                    default -> Type.BYTE_ARRAY;
                });
        if (kind == Kind.CHARARRAY) {
            annotate(element, LogicalType.STRING(new StringType()), ConvertedType.UTF8);
        }
        if (type != null) {
            describe(element, type);
        }
    }

    private static void describe(SchemaElement element, FileType type) {
        int size = type.size();
        switch (type.name()) {
            case SIGNED, UNSIGNED -> {
                boolean signed = type.name() == FileType.Name.SIGNED;
                annotate(
                        element.setType(size <= Integer.SIZE ? Type.INT32 : Type.INT64),
                        LogicalType.INTEGER(new IntType((byte) size, signed)),
                        ConvertedType.valueOf((signed ? "INT_" : "UINT_") + size));
            }
            case DECIMAL -> {
                if (size <= Unit.Decimal.DIGITS) {
                    element.setType(size <= 9 ? Type.INT32 : Type.INT64);
                } else {
                    // Two digits take less than a byte.
                    fixed(element, size <= Decimals.PRECISION ? 16 : size <= 76 ? 32 : size / 2);
                }
                annotate(
                        element.setPrecision(size).setScale(type.scale()),
                        LogicalType.DECIMAL(new DecimalType(type.scale(), size)),
                        ConvertedType.DECIMAL);
            }
            case DATE -> annotate(element.setType(Type.INT32), LogicalType.DATE(new DateType()), ConvertedType.DATE);
            case TIME, UTC_TIME ->
                annotate(
                        element,
                        LogicalType.TIME(new TimeType(type.name() == FileType.Name.UTC_TIME, unit(size))),
                        size == 3 ? ConvertedType.TIME_MILLIS : size == 9 ? null : ConvertedType.TIME_MICROS);
            case TIMESTAMP, LOCAL_TIMESTAMP, ORC_INSTANT ->
                annotate(
                        element,
                        LogicalType.TIMESTAMP(
                                new TimestampType(type.name() != FileType.Name.LOCAL_TIMESTAMP, unit(size))),
                        size == 3 ? ConvertedType.TIMESTAMP_MILLIS : size == 9 ? null : ConvertedType.TIMESTAMP_MICROS);
            case INT96 -> element.setType(Type.INT96);
            case FLOAT16 -> annotate(fixed(element, 2), LogicalType.FLOAT16(new Float16Type()), null);
            case UUID -> annotate(fixed(element, 16), LogicalType.UUID(new UUIDType()), null);
            case JSON -> annotate(element, LogicalType.JSON(new JsonType()), ConvertedType.JSON);
            case ENUM -> {
                // Avro's enums, which list their symbols, stay strings: not every reader takes Parquet's for text.
                if (type.symbols().isEmpty()) {
                    annotate(element, LogicalType.ENUM(new EnumType()), ConvertedType.ENUM);
                }
            }
            case BSON -> annotate(element, LogicalType.BSON(new BsonType()), ConvertedType.BSON);
            case INTERVAL -> annotate(fixed(element, size), null, ConvertedType.INTERVAL);
            case FIXED -> fixed(element, size);
            case CHAR, VARCHAR -> {}
        }
    }

    private static SchemaElement fixed(SchemaElement element, int length) {
        return element.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(length);
    }

    private static void annotate(
            SchemaElement element, @Nullable LogicalType logical, @Nullable ConvertedType converted) {
        element.setLogicalType(logical).setConverted_type(converted);
    }

    private static TimeUnit unit(int digits) {
        return digits == 3
                ? TimeUnit.MILLIS(new MilliSeconds())
                : digits == 9 ? TimeUnit.NANOS(new NanoSeconds()) : TimeUnit.MICROS(new MicroSeconds());
    }
}
