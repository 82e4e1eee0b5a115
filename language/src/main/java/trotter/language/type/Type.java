package trotter.language.type;

import java.io.Serializable;

/**
 * What a value is declared to be; the value itself may be something else. {@code toString} gives the form that DESCRIBE
 * prints.
 */
public sealed interface Type extends Serializable
        permits SimpleType, ByteArrayType, TupleType, BagType, MapType, FileType {
    Kind kind();

    /** The fields of a tuple, of a bag's rows or of a map's entries; unknown for any other type. */
    Schema inner();

    /** The same tuple, bag or map with other fields in place of {@link #inner}. */
    default Type withInner(Schema inner) {
        if (this instanceof BagType bag) {
            return new BagType(inner, bag.tupleName(), bag.bare());
        }
        return this instanceof MapType map
                ? new MapType(inner.typeAt(1), map.declared(), map.valueName())
                : new TupleType(inner);
    }

    /** The type of a kind about which nothing more is known. */
    static Type of(Kind kind) {
        return switch (kind) {
            case NULL, BYTEARRAY -> ByteArrayType.TEXT;
            case MAP -> new MapType(ByteArrayType.TEXT, false);
            case TUPLE -> new TupleType(Schema.UNKNOWN);
            case BAG -> new BagType(Schema.UNKNOWN);
            default -> SimpleType.valueOf(kind.name());
        };
    }
}
