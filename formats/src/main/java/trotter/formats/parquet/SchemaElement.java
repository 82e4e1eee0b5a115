package trotter.formats.parquet;

import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;
import trotter.language.type.FileType;

/** A group or a column in a file's schema. */
final class SchemaElement {
    /** The logical types that matter here. */
    enum Annotation {
        NONE,
        TEXT,
        MAP,
        LIST,
        DECIMAL,
        DATE,
        TIMESTAMP,
        UNSIGNED,
        NULL,
        UUID,
        FLOAT16,
        OTHER
    }

    private final ThriftStruct fields;
    private final @Nullable Type type;
    private final @Nullable ConvertedType converted;

    /** The parameters of the logical type. Older writers give only a converted type. */
    private final @Nullable ThriftStruct logical;

    private final Annotation annotation;

    SchemaElement(ThriftStruct fields) {
        this.fields = fields;
        type = Type.findByValue((int) fields.number(1, -1));
        converted = ConvertedType.findByValue((int) fields.number(6, -1));
        int chosen = fields.has(10) ? fields.struct(10).chosen() : 0;
        logical = chosen == 0 ? null : fields.struct(10).struct(chosen);
        annotation = logical != null ? annotation(chosen, logical) : annotation(converted);
    }

    String name() {
        return fields.text(4);
    }

    int children() {
        return (int) fields.number(5, 0);
    }

    FieldRepetitionType repetition() {
        return known(FieldRepetitionType.findByValue(fields.integer(3)));
    }

    boolean isColumn() {
        return children() == 0 && type != null;
    }

    Type type() {
        return known(type);
    }

    /** The bytes in a value of fixed length. */
    int length() {
        return fields.integer(2);
    }

    Annotation annotation() {
        return annotation;
    }

    /** A decimal's digits after the point. */
    int scale() {
        return logical != null ? logical.integer(1) : (int) fields.number(7, 0);
    }

    /** Whether a timestamp is a moment, rather than a time on a clock. */
    boolean isInstant() {
        return logical == null || logical.flag(1, true);
    }

    long unitsPerMillisecond() {
        if (logical == null) {
            return converted == ConvertedType.TIMESTAMP_MILLIS ? 1 : 1000;
        }
        int unit = logical.struct(2).chosen();
        return unit == 1 ? 1 : unit == 2 ? 1000 : 1_000_000;
    }

    /** The column's type if Pig lacks it, and else null. */
    trotter.language.type.@Nullable Type fileType() {
        int chosen = logical == null ? 0 : fields.struct(10).chosen();
        if (logical != null && chosen == 10) {
            return whole(logical.integer(1), logical.flag(2, true));
        } else if (logical != null && chosen == 7) {
            return FileType.of(isInstant() ? FileType.Name.UTC_TIME : FileType.Name.TIME, timeDigits());
        }
        return switch (annotation) {
            case DECIMAL ->
                FileType.decimal((int) (logical != null ? logical.number(2, 0) : fields.number(8, 0)), scale());
            case DATE -> FileType.of(FileType.Name.DATE);
            case TIMESTAMP ->
                FileType.of(isInstant() ? FileType.Name.TIMESTAMP : FileType.Name.LOCAL_TIMESTAMP, timeDigits());
            case UUID -> FileType.of(FileType.Name.UUID);
            case FLOAT16 -> FileType.of(FileType.Name.FLOAT16);
            default -> convertedFileType();
        };
    }

    /** Writers give these a converted type too. */
    private @Nullable FileType convertedFileType() {
        if (converted == null) {
            return type == Type.FIXED_LEN_BYTE_ARRAY && length() > 0
                    ? FileType.of(FileType.Name.FIXED, length())
                    : null;
        }
        return switch (converted) {
            case INT_8, INT_16, UINT_8, UINT_16, UINT_32, UINT_64 ->
                whole(
                        Integer.parseInt(
                                converted.name().substring(converted.name().indexOf('_') + 1)),
                        converted.name().startsWith("INT"));
            case TIME_MILLIS -> FileType.of(FileType.Name.UTC_TIME, 3);
            case TIME_MICROS -> FileType.of(FileType.Name.UTC_TIME, 6);
            case JSON -> FileType.of(FileType.Name.JSON);
            case ENUM -> FileType.of(FileType.Name.ENUM);
            case BSON -> FileType.of(FileType.Name.BSON);
            case INTERVAL -> FileType.of(FileType.Name.INTERVAL, 12);
            default -> null;
        };
    }

    private static @Nullable FileType whole(int bits, boolean signed) {
        boolean small = bits == Byte.SIZE || bits == Short.SIZE;
        return small || (!signed && (bits == Integer.SIZE || bits == Long.SIZE))
                ? FileType.of(signed ? FileType.Name.SIGNED : FileType.Name.UNSIGNED, bits)
                : null;
    }

    private int timeDigits() {
        return unitsPerMillisecond() == 1 ? 3 : unitsPerMillisecond() == 1000 ? 6 : 9;
    }

    private static <T> T known(@Nullable T constant) {
        if (constant == null) {
            throw new IllegalArgumentException("its schema is malformed");
        }
        return constant;
    }

    private static Annotation annotation(int chosen, ThriftStruct logical) {
        return switch (chosen) {
            // A string, an enum or JSON.
            case 1, 4, 12 -> Annotation.TEXT;
            case 2 -> Annotation.MAP;
            case 3 -> Annotation.LIST;
            case 5 -> Annotation.DECIMAL;
            case 6 -> Annotation.DATE;
            case 8 -> Annotation.TIMESTAMP;
            case 10 ->
                logical.flag(2, true) || logical.number(1) < Integer.SIZE ? Annotation.OTHER : Annotation.UNSIGNED;
            case 11 -> Annotation.NULL;
            case 14 -> Annotation.UUID;
            case 15 -> Annotation.FLOAT16;
            default -> Annotation.OTHER;
        };
    }

    private static Annotation annotation(@Nullable ConvertedType converted) {
        return converted == null
                ? Annotation.NONE
                : switch (converted) {
                    case UTF8, ENUM, JSON -> Annotation.TEXT;
                    case MAP, MAP_KEY_VALUE -> Annotation.MAP;
                    case LIST -> Annotation.LIST;
                    case DECIMAL -> Annotation.DECIMAL;
                    case DATE -> Annotation.DATE;
                    case TIMESTAMP_MILLIS, TIMESTAMP_MICROS -> Annotation.TIMESTAMP;
                    case UINT_32, UINT_64 -> Annotation.UNSIGNED;
                    default -> Annotation.OTHER;
                };
    }
}
