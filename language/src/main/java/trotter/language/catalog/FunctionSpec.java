package trotter.language.catalog;

import java.io.Serializable;
import java.util.List;

/** A function, loader or storer by name, with the arguments of its USING or DEFINE. */
public record FunctionSpec(String name, List<String> arguments) implements Serializable {
    public FunctionSpec(String name) {
        this(name, List.of());
    }
}
