package trotter.language.setting;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;

/**
 * What {@code pig.blacklist} and {@code pig.whitelist} forbid. Every list that has been given stays in force, so a
 * script's SET can forbid more but never less.
 */
public record Restrictions(Set<String> blacklist, List<Set<String>> whitelists) {
    public static final Restrictions NONE = new Restrictions(Set.of(), List.of());

    /** The operators and commands that a list can name. Any other is always allowed. */
    public static final List<String> NAMES = List.of(("assert cat cd cogroup copyfromlocal copytolocal cp cross cube "
                    + "declare default define distinct dump exec explain filter foreach fs group illustrate import join "
                    + "kill limit load ls mapreduce mkdir mv order pwd rank register rm rmf run sample set sh show split "
                    + "sql store stream union")
            .split(" "));

    /** These restrictions, and those of some settings. */
    public Restrictions and(Settings settings) {
        Set<String> forbidden = new HashSet<>(blacklist);
        forbidden.addAll(names(settings.text(Setting.BLACKLIST)));
        List<Set<String>> allowed = new ArrayList<>(whitelists);
        Set<String> whitelist = names(settings.text(Setting.WHITELIST));
        if (!whitelist.isEmpty() && !allowed.contains(whitelist)) {
            allowed.add(whitelist);
        }
        return new Restrictions(forbidden, allowed);
    }

    /** The names in a list, in lower case. */
    public static Set<String> names(String list) {
        Set<String> names = new HashSet<>();
        for (String name : list.split(",", -1)) {
            if (!name.isBlank()) {
                names.add(name.strip().toLowerCase(Locale.ROOT));
            }
        }
        return names;
    }

    /** Throws if an operator or command, named in any letter case, is forbidden. */
    public void require(String written, @Nullable Span place) {
        String word = written.toLowerCase(Locale.ROOT);
        if (!NAMES.contains(word)) {
            return;
        }
        for (String name : countsAs(word)) {
            if (blacklist.contains(word) || blacklist.contains(name)) {
                refuse(word, "pig.blacklist names '" + (blacklist.contains(word) ? word : name) + "'", place);
            }
            for (Set<String> whitelist : whitelists) {
                if (!whitelist.contains(name)) {
                    refuse(word, "pig.whitelist does not name '" + name + "'", place);
                }
            }
        }
    }

    /** The names under which Apache Pig checks an operator or command. */
    private static List<String> countsAs(String word) {
        return switch (word) {
            case "group", "cogroup" -> List.of("group", "cogroup");
            case "cube" -> List.of("foreach", "group", "cogroup");
            case "sample", "assert" -> List.of("filter");
            case "mapreduce" -> List.of("mapreduce", "load", "store");
            case "dump", "show", "summarize" -> List.of("dump", "store");
            // A script can set hcat.bin to any program.
            case "sql" -> List.of("sh");
            case "rm", "rmf" -> List.of("rm", "rmf");
            default -> List.of(word);
        };
    }

    private static void refuse(String word, String reason, @Nullable Span place) {
        throw Diagnostic.error("'" + word + "' is not permitted, because " + reason, place)
                .withNote("SET cannot lift this; change the list in the properties that the run starts with")
                .exception();
    }
}
