package trotter.language.parser;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import trotter.language.syntax.CommandKind;

/** The words that mean something to the parser, in lower case. */
public final class Keywords {
    private static final Set<String> RESERVED =
            Set.of(("all and as asc assert bag bigdecimal biginteger boolean by bytearray cache case chararray cogroup "
                            + "cross datetime define dense desc distinct double eq false filter flatten float foreach full "
                            + "generate group gt gte if import inner input int into is join left limit load long lt lte map "
                            + "mapreduce matches neq not null onschema or order otherwise outer output parallel partition "
                            + "returns right rollup sample ship split stderr stdin stdout store stream through true tuple "
                            + "union using")
                    .split(" "));

    /** Keywords in some places, and ordinary names in all others. */
    private static final List<String> CONTEXTUAL =
            List.of("any", "cube", "else", "end", "in", "native", "rank", "then", "void", "when");

    /** The commands that have a statement of their own, unlike those of {@link CommandKind}. */
    private static final List<String> COMMANDS =
            List.of("describe", "dump", "exec", "explain", "illustrate", "register", "run", "set", "show", "summarize");

    public static final List<String> OPERATORS = List.of(
            "load",
            "filter",
            "foreach",
            "group",
            "cogroup",
            "cube",
            "join",
            "cross",
            "union",
            "distinct",
            "order",
            "rank",
            "limit",
            "sample",
            "stream",
            "mapreduce",
            "native");

    public static final List<String> NESTED_OPERATORS =
            List.of("filter", "order", "distinct", "limit", "cross", "foreach");

    /** The words, other than commands, that start a statement without an alias. */
    public static final List<String> STATEMENTS = List.of("store", "split", "assert", "define", "import");

    private Keywords() {}

    public static boolean isReserved(String key) {
        return RESERVED.contains(key);
    }

    static boolean isKeyword(String key) {
        return isReserved(key) || CONTEXTUAL.contains(key);
    }

    /** Whether a word starts a Grunt command, which is plain words up to a line end or a semicolon. */
    public static boolean isCommand(String word) {
        return COMMANDS.contains(word.toLowerCase(Locale.ROOT)) || commandKind(word) != null;
    }

    static @Nullable CommandKind commandKind(String word) {
        for (CommandKind kind : CommandKind.values()) {
            if (kind.word().equalsIgnoreCase(word)) {
                return kind;
            }
        }
        return null;
    }

    /** All of them, in order. */
    public static List<String> keywords() {
        Set<String> all = new TreeSet<>(RESERVED);
        all.addAll(CONTEXTUAL);
        return List.copyOf(all);
    }

    /** The words that start a Grunt command, in order. */
    public static List<String> commands() {
        Set<String> all = new TreeSet<>(COMMANDS);
        for (CommandKind kind : CommandKind.values()) {
            all.add(kind.word());
        }
        return List.copyOf(all);
    }

    static String upper(String word) {
        return word.toUpperCase(Locale.ROOT);
    }

    /** Whether a script can write a name. Some are made up, for inline relations and the results of functions. */
    public static boolean isWritable(String name) {
        int at = 0;
        while (Characters.startsName(name, at)) {
            at = Characters.nameEnd(name, at);
            if (!name.startsWith("::", at)) {
                return at == name.length() && (name.equals("group") || !isReserved(name.toLowerCase(Locale.ROOT)));
            }
            at += 2;
        }
        return false;
    }
}
