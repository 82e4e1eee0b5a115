package trotter.lint;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import trotter.language.source.Source;

/**
 * Finds the parameters that a script needs although they have a default. Authors write {@code %default IN ''} both for a value
 * that must be given and for one that may be left out. It must be given if the script has a mistake without it.
 */
final class EmptyDefaults {
    private static final Pattern DIRECTIVE = Pattern.compile("(?im)^\\s*%default[ \t]+(\\w+)[ \t]+(''|\"\")");

    private EmptyDefaults() {}

    /** @param mistakes gives the places of the script's mistakes when the given parameters have placeholders for values */
    static List<String> needed(List<Source> texts, Function<List<String>, Set<String>> mistakes) {
        List<String> empty = texts.stream()
                .flatMap(source -> DIRECTIVE.matcher(source.text()).results())
                .map(match -> match.group(1))
                .distinct()
                .toList();
        Set<String> regardless = empty.isEmpty() ? Set.of() : mistakes.apply(empty);
        return empty.stream()
                .filter(name -> !regardless.containsAll(mistakes.apply(
                        empty.stream().filter(other -> !other.equals(name)).toList())))
                .toList();
    }
}
