package trotter.language.parameter;

import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The parameters that hold at some place. */
public interface ParameterScope {
    @Nullable
    ParameterValue find(String name);

    default @Nullable String value(String name) {
        ParameterValue found = find(name);
        return found == null ? null : found.text();
    }

    /** The names that have values, from which an error suggests one. */
    Set<String> names();

    /** This scope with more parameters added. They hide any that have the same names. */
    default ParameterScope under(Map<String, ParameterValue> inner) {
        ParameterScope outer = this;
        return new ParameterScope() {
            @Override
            public @Nullable ParameterValue find(String name) {
                return inner.containsKey(name) ? inner.get(name) : outer.find(name);
            }

            @Override
            public Set<String> names() {
                Set<String> names = new TreeSet<>(outer.names());
                names.addAll(inner.keySet());
                return names;
            }
        };
    }
}
