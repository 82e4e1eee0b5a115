package trotter.language.type;

/**
 * Values under chararray keys.
 *
 * @param declared false for {@code map[]}, whose values are bytearrays
 */
public record MapType(Type value, boolean declared) implements Type {
    @Override
    public Kind kind() {
        return Kind.MAP;
    }

    @Override
    public String toString() {
        return "map[" + (declared ? value : "") + "]";
    }
}
