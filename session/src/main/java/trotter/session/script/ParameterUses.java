package trotter.session.script;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import trotter.language.parameter.ParameterHost;
import trotter.language.parameter.ParameterScope;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.session.command.Shell;
import trotter.session.state.SessionContext;

/** Runs backticks for parameter substitution, and records which parameters a session's scripts have used. */
public final class ParameterUses implements ParameterHost {
    private final SessionContext context;

    /** The values that each name has stood for, with null where it could stand for any. */
    private final Map<String, Set<@Nullable String>> uses = new HashMap<>();

    private final Map<String, Span> emptyDefaults = new LinkedHashMap<>();

    public ParameterUses(SessionContext context) {
        this.context = context;
    }

    @Override
    public String run(String command) {
        return new Shell(context).backticks(command);
    }

    @Override
    public void permit(String command, Span place) {
        context.restrictions().require(command, place);
    }

    @Override
    public void used(String name, @Nullable String value) {
        if (uses.computeIfAbsent(name, first -> new HashSet<>()).add(value) && value != null) {
            context.observer().parameterUsed(name, value);
        }
    }

    @Override
    public void defaultedToEmpty(String name, Span place) {
        emptyDefaults.putIfAbsent(name, place);
    }

    /** The parameters whose empty defaults have been used, each with the place of its name. */
    public Map<String, Span> emptyDefaults() {
        Map<String, Span> used = new LinkedHashMap<>(emptyDefaults);
        used.keySet().removeIf(name -> !uses.getOrDefault(name, new HashSet<>()).contains(""));
        return used;
    }

    /**
     * Warns of each {@code name=value} that nothing has used. A parameter file is often shared, so its spare lines are no
     * error.
     *
     * @param given the parameters as they were before the script was read
     */
    public void warnOfUnused(List<String> assignments, ParameterScope given) {
        Set<String> names = new TreeSet<>();
        for (String assignment : assignments) {
            names.add(assignment.substring(0, assignment.indexOf('=')).strip());
        }
        List<String> others = new ArrayList<>(new TreeSet<>(uses.keySet()));
        others.removeAll(names);
        for (String name : names) {
            Set<@Nullable String> values = uses.get(name);
            if (values == null || !(values.contains(null) || values.contains(given.value(name)))) {
                Diagnostic unused =
                        Diagnostic.warning("the parameter '" + name + "' is given, but nothing uses it", null);
                context.observer()
                        .warned(
                                values == null
                                        ? unused.withNearest(name, others)
                                        : unused.withLabel(
                                                "the script gives it another value; %default, unlike %declare, keeps yours"));
            }
        }
    }
}
