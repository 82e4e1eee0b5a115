package trotter.language.type;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * A type that typed files have and Pig lacks, such as a date or {@code decimal(9,2)}. It is only in the schema that a
 * loader reports and the one that a storer is given, and no relation has it. It prints as the Pig type that holds its
 * values.
 *
 * @param size a whole number's bits, a decimal's digits, a time's digits after the second, or a length
 * @param scale a decimal's digits after the point
 * @param symbols those of an enum, if the file lists them
 */
public record FileType(Name name, int size, int scale, List<String> symbols) implements Type {
    /** The families of types. */
    public enum Name {
        SIGNED,
        UNSIGNED,
        DECIMAL,
        FLOAT16,
        DATE,
        TIME,
        UTC_TIME,
        /** A moment. */
        TIMESTAMP,
        /** What a clock shows, in no zone. */
        LOCAL_TIMESTAMP,
        /** A moment in Parquet's old form. */
        INT96,
        /** A moment in ORC's own type for one, which Spark cannot read. */
        ORC_INSTANT,
        UUID,
        JSON,
        ENUM,
        CHAR,
        VARCHAR,
        BSON,
        INTERVAL,
        FIXED
    }

    public static FileType of(Name name) {
        return of(name, 0);
    }

    public static FileType of(Name name, int size) {
        return new FileType(name, size, 0, List.of());
    }

    /** A plain bigdecimal unless these are a valid precision and scale. */
    public static Type decimal(int precision, int scale) {
        return precision > 0 && scale >= 0 && scale <= precision
                ? new FileType(Name.DECIMAL, precision, scale, List.of())
                : SimpleType.BIGDECIMAL;
    }

    /** The type that holds the values of two simple types, where the first's kind holds those of the second. */
    public static Type common(Type first, Type second) {
        if (!(first instanceof FileType one)) {
            return first;
        }
        if (second instanceof FileType other && one.name == other.name && one.kind() == other.kind()) {
            int scale = Math.max(one.scale, other.scale);
            int size = Math.max(one.size - one.scale, other.size - other.scale) + scale;
            boolean widens = switch (one.name) {
                case SIGNED, UNSIGNED, VARCHAR -> true;
                // Few programs read more than 38 digits.
                case DECIMAL -> size <= 38;
                default -> false;
            };
            if (widens || (one.size == other.size && one.scale == other.scale && one.symbols.equals(other.symbols))) {
                return new FileType(one.name, size, scale, one.symbols);
            }
            // Microseconds hold every value that is loaded, and reach further than nanoseconds.
            if (one.name == Name.TIMESTAMP || one.name == Name.LOCAL_TIMESTAMP) {
                return of(one.name, 6);
            }
        }
        return Type.of(one.kind());
    }

    /** A schema with Pig's own types only. It is the same object if it had no others. */
    public static Schema without(Schema schema) {
        return copy(Schema.UNKNOWN, schema);
    }

    /** A schema with the file types that another has in the same places for the same kinds, and with no others. */
    public static Schema copy(Schema from, Schema to) {
        List<Field> fields = new ArrayList<>();
        boolean changed = false;
        for (Field field : to.fields()) {
            Type type = copy(from.typeAt(fields.size()), field.type());
            changed |= type != field.type();
            fields.add(new Field(field.name(), type));
        }
        return changed ? new Schema(true, List.copyOf(fields), to.caster()) : to;
    }

    public static Type copy(Type from, Type to) {
        if (!to.kind().isComplex()) {
            boolean kept = from instanceof FileType && from.kind() == to.kind();
            return kept ? from : to instanceof FileType ? Type.of(to.kind()) : to;
        }
        Schema before = to.inner();
        Schema inner = copy(from.kind() == to.kind() ? from.inner() : Schema.UNKNOWN, before);
        return inner == before ? to : to.withInner(inner);
    }

    @Override
    public Kind kind() {
        return switch (name) {
            case SIGNED -> Kind.INT;
            case UNSIGNED -> size < Integer.SIZE ? Kind.INT : size == Integer.SIZE ? Kind.LONG : Kind.BIGINTEGER;
            case DECIMAL -> Kind.BIGDECIMAL;
            case FLOAT16 -> Kind.FLOAT;
            case TIME, UTC_TIME -> size <= 3 ? Kind.INT : Kind.LONG;
            case DATE, TIMESTAMP, LOCAL_TIMESTAMP, INT96, ORC_INSTANT -> Kind.DATETIME;
            case UUID, JSON, ENUM, CHAR, VARCHAR -> Kind.CHARARRAY;
            case BSON, INTERVAL, FIXED -> Kind.BYTEARRAY;
        };
    }

    @Override
    public Schema inner() {
        return Schema.UNKNOWN;
    }

    @Override
    public String toString() {
        return kind().toString();
    }
}
