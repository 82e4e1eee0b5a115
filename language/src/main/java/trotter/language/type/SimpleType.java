package trotter.language.type;

/** The types that have nothing inside. */
public enum SimpleType implements Type {
    BOOLEAN(Kind.BOOLEAN),
    INT(Kind.INT),
    LONG(Kind.LONG),
    FLOAT(Kind.FLOAT),
    DOUBLE(Kind.DOUBLE),
    DATETIME(Kind.DATETIME),
    CHARARRAY(Kind.CHARARRAY),
    BIGINTEGER(Kind.BIGINTEGER),
    BIGDECIMAL(Kind.BIGDECIMAL),
    /** A long that was inferred from text which it prints as again, so it can still be used as that text. */
    INFERRED_LONG(Kind.LONG),
    /** The same for a boolean. */
    INFERRED_BOOLEAN(Kind.BOOLEAN),
    /** A long that was computed from inferred ones. The script never asked for a whole number, so a division keeps its fraction. */
    DERIVED_LONG(Kind.LONG);

    private final Kind kind;

    SimpleType(Kind kind) {
        this.kind = kind;
    }

    /** Whether values of a type are cast to chararray, unasked, where they meet text. */
    public static boolean standsForText(Type type) {
        return type == INFERRED_LONG || type == INFERRED_BOOLEAN;
    }

    @Override
    public Kind kind() {
        return kind;
    }

    @Override
    public Schema inner() {
        return Schema.UNKNOWN;
    }

    @Override
    public String toString() {
        return kind.toString();
    }
}
