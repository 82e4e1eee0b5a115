package trotter.language.type;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An untyped value: raw bytes from a loader, or any value at all.
 *
 * @param number the type that it is compared, ordered and calculated as, if it is known to be the text of a number
 */
public record ByteArrayType(Caster caster, @Nullable SimpleType number) implements Type {
    public static final ByteArrayType TEXT = new ByteArrayType(Caster.TEXT);

    /** The type of a value that analysis could not work out. It fits wherever a bytearray does, and is in no plan that runs. */
    public static final ByteArrayType UNRESOLVED = new ByteArrayType(Caster.UNRESOLVED);

    public ByteArrayType(Caster caster) {
        this(caster, null);
    }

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

    /** Written out, since the first call of a generated one takes over ten milliseconds. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ByteArrayType bytes && number == bytes.number && Objects.equals(caster, bytes.caster);
    }

    @Override
    public int hashCode() {
        return Objects.hash(caster, number);
    }
}
