package trotter.formats.parquet;

import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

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
