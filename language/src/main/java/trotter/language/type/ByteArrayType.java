package trotter.language.type;

/** An untyped value: raw bytes from a loader, or any value at all. */
public record ByteArrayType(Caster caster) implements Type {
    public static final ByteArrayType TEXT = new ByteArrayType(Caster.TEXT);

    @Override
    public Kind kind() {
        return Kind.BYTEARRAY;
    }

    @Override
    public Schema inner() {
        return Schema.unknown(caster);
    }

    @Override
    public String toString() {
        return "bytearray";
    }
}
