package trotter.engine.builtin.call;

import java.util.List;
import java.util.Set;
import trotter.engine.function.Signature;
import trotter.language.catalog.Binding;
import trotter.language.type.BagType;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.Type;

/**
 * One way to call a function.
 *
 * @param options the arguments of DEFINE, each {@code name} or {@code name=fallback}; the last may be {@code name...}
 */
public record Overload(Signature signature, Kind result, Set<Binding.Trait> traits, List<String> options) {
    /** A result with no name, and nothing declared inside. */
    public static Field plainResult(Kind kind) {
        return new Field(null, kind == Kind.BAG ? new BagType(Schema.UNKNOWN, null, true) : Type.of(kind));
    }

    public boolean acceptsOptions(int count) {
        return count <= options.size()
                || (!options.isEmpty() && options.get(options.size() - 1).endsWith("..."));
    }
}
