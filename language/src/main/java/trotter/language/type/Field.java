package trotter.language.type;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** One column of a schema. */
public record Field(@Nullable String name, Type type) implements Serializable {
    @Override
    public String toString() {
        return name == null ? type.toString() : name + ": " + type;
    }
}
