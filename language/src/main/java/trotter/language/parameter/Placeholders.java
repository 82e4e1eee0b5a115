package trotter.language.parameter;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;
import trotter.language.source.Source;
import trotter.language.source.Span;

/**
 * Made-up values for the parameters that have none and the backticks that may not run, so that the rest of a script can
 * be read. Each is an unlikely number, which fits most places and can be recognised in any value that is built from it.
 */
public final class Placeholders {
    private static final String MARK = "199937";
    private static final int FIRST = 1000;

    /** A place where a placeholder went into the text. */
    public record Use(Span span, boolean quoted) {}

    /** One text: a script, or a macro's body in one call. */
    private record Expansion(Source source, @Nullable Span call) {}

    private final Map<String, String> values = new HashMap<>();
    private final Map<String, Span> parameters = new LinkedHashMap<>();
    private final List<Span> commands = new ArrayList<>();
    private final Map<Expansion, NavigableMap<Integer, Use>> uses = new HashMap<>();

    public static boolean occurIn(String text) {
        return text.contains(MARK);
    }

    /** The parameters that had no value, each with its first use. */
    public Map<String, Span> parameters() {
        return parameters;
    }

    /** The backticks that were not run. */
    public List<Span> commands() {
        return commands;
    }

    /** The uses that start in a span, in order. */
    public Collection<Use> within(Span span) {
        NavigableMap<Integer, Use> all = uses.isEmpty() ? null : uses.get(new Expansion(span.source(), span.call()));
        return all == null
                ? List.of()
                : all.subMap(span.start(), Math.max(span.end(), span.start() + 1))
                        .values();
    }

    /** The first placeholder in a span that is outside quotes, and so may stand for any Pig Latin. */
    public @Nullable Span firstUnquoted(Span span) {
        for (Use use : within(span)) {
            if (!use.quoted()) {
                return use.span();
            }
        }
        return null;
    }

    /** The note that takes the place of an error which may follow from what is missing at a span. */
    public Diagnostic unchecked(Span missing) {
        return Diagnostic.unchecked(
                "what depends on this is not checked in full",
                missing,
                firstUnquoted(missing) != null
                        ? "give its parameters values with -p or -m"
                        : "check it where its parameters, input and jars are, or name its fields and their types with AS");
    }

    /** One of a series of values to give parameters from outside, which no parameter gets by itself. */
    public static String given(int index) {
        return MARK + "0" + index;
    }

    /** A placeholder that is a valid alias or field name. */
    public String word(String name) {
        return "name" + value(name);
    }

    String parameter(String name, Span use) {
        parameters.putIfAbsent(name, use);
        return value(name);
    }

    String command(String line, Span place) {
        commands.add(place);
        return value("`" + line);
    }

    void used(Span span, boolean quoted) {
        uses.computeIfAbsent(new Expansion(span.source(), span.call()), absent -> new TreeMap<>())
                .put(span.start(), new Use(span, quoted));
    }

    /** Each parameter gets a number of its own, so that two STOREs to missing parameters do not seem to write to one place. */
    private String value(String key) {
        return values.computeIfAbsent(key, absent -> MARK + (FIRST + values.size()));
    }
}
