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
    BIGDECIMAL(Kind.BIGDECIMAL);

    private final Kind kind;

    SimpleType(Kind kind) {
        this.kind = kind;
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
