package trotter.language.type;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Values under chararray keys.
 *
 * @param declared false for {@code map[]}, whose values are bytearrays
 * @param valueName the {@code k} of {@code map[k:int]}, which names a value that is looked up
 */
public record MapType(
        Type value, boolean declared, @Nullable String valueName) implements Type {
    public MapType(Type value, boolean declared) {
        this(value, declared, null);
    }

    @Override
    public Kind kind() {
        return Kind.MAP;
    }

    @Override
    public Schema inner() {
        return Schema.of(List.of(new Field("key", SimpleType.CHARARRAY), new Field("value", value)));
    }

    @Override
    public String toString() {
        return "map[" + (valueName == null ? "" : valueName + ": ") + (declared ? value : "") + "]";
    }
}
