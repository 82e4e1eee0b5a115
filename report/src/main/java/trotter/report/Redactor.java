package trotter.report;

import static trotter.language.parser.Characters.at;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.Builtins;
import trotter.formats.BuiltinFormat;
import trotter.language.parser.Keywords;
import trotter.language.parser.Syntax;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;

/**
 * Hides values that may be passwords, since people pass reports around. These are the values of parameters, of settings
 * that are not Trotter's own, and those that {@link SensitiveValues} finds in the scripts. They are also hidden
 * wherever a message repeats them.
 */
final class Redactor {
    static final String MASK = "***";

    /** Shorter values are also ordinary words and numbers, so they count only between quotes or the like. */
    private static final int SHORT = 4;

    private static final String DELIMITERS = "'\"/(),=:";

    /** A shorter value in another string of the script is most likely there by chance. */
    private static final int SHORTEST_REPEATED = 6;

    private static final Pattern DEFINED = Pattern.compile("(?i)\\bdefine\\s++(\\w++)");
    private static final Pattern SEPARATORS = Pattern.compile("[\\s=;&,@:?'\"\\\\]++|\\$\\{?\\w++}?");

    /**
     * Matches a command's arguments, or the value after a key, but not our own advice such as {@code b = FOREACH} or
     * {@code n=VALUE}.
     */
    private static final Pattern IN_MESSAGE = Pattern.compile("`[^`\\s]*+\\s([^`]++)`|(?:" + SensitiveValues.KEY
            + ")\\s*+\\\\?['\"]?+(?!(?:VALUE|FOREACH|FILTER|GROUP|LOAD)\\b)([^\\s'\"&;,`\\\\]++)");

    /** @param whole false for a word of a longer value, which counts only as a whole word */
    private record Secret(String text, String shownAs, boolean whole) {}

    private final boolean showsAll;

    private final Set<String> keywords = Set.copyOf(Keywords.keywords());
    private final Set<String> defined = new HashSet<>();
    private final Set<String> shownWords = new HashSet<>(Set.of("true", "false"));

    /** The values to hide, indexed by their first characters in lower case. */
    private final Map<String, List<Secret>> values = new HashMap<>();

    /** @param parameters the name of each parameter, by the value that it stood for */
    Redactor(Settings settings, Map<String, String> parameters, Collection<Source> scripts) {
        showsAll = settings.flag(Setting.REPORT_VALUES);
        scripts.forEach(script -> DEFINED.matcher(script.text()).results().forEach(name -> defined.add(name.group(1))));
        List<SensitiveValues> found =
                scripts.stream().map(script -> scan(script.text())).toList();
        found.forEach(script -> shownWords.addAll(script.words));
        parameters.forEach((value, name) -> remember(value, "$" + name));
        found.forEach(script -> script.values.forEach(value -> remember(value, MASK)));
        settings.values().forEach((key, value) -> {
            if (!SensitiveValues.isSetting(key) && value.length() >= SHORT) {
                add(new Secret(value, MASK, true));
            }
        });
    }

    boolean showsAll() {
        return showsAll;
    }

    /** Hides values in a message or a name, in which parameters have been substituted. */
    String hide(String text) {
        if (showsAll) {
            return text;
        }
        StringBuilder known = new StringBuilder();
        for (int offset = 0; offset < text.length(); ) {
            Secret value = valueAt(text, offset);
            known.append(value == null ? text.substring(offset, offset + 1) : value.shownAs);
            offset += value == null ? 1 : value.text.length();
        }
        String rest = known.toString();
        BitSet hidden = new BitSet();
        for (Pattern shape : List.of(SensitiveValues.CREDENTIALS, IN_MESSAGE)) {
            for (Matcher found = shape.matcher(rest); found.find(); ) {
                int group = found.start(1) < 0 ? 2 : 1;
                hidden.set(found.start(group), found.end(group));
            }
        }
        return masked(rest, hidden);
    }

    /** Hides values in Pig Latin as it was written. The number of lines stays the same. */
    String hideInScript(String text) {
        if (showsAll) {
            return text;
        }
        SensitiveValues script = scan(text);
        script.quoted.stream().forEach(offset -> {
            Secret value = valueAt(text, offset);
            if (value != null && value.whole && value.text.length() >= SHORTEST_REPEATED) {
                script.hidden.set(offset, offset + value.text.length());
            }
        });
        return masked(text, script.hidden);
    }

    private SensitiveValues scan(String text) {
        return new SensitiveValues(
                text,
                name -> !defined.contains(name)
                        && (keywords.contains(name.toLowerCase(Locale.ROOT))
                                || new Builtins().has(name)
                                || BuiltinFormat.has(name)));
    }

    /** A message may quote the value, the value with its escapes undone, or one word of it. */
    private void remember(String value, String shownAs) {
        add(new Secret(value.strip(), shownAs, true));
        if (value.contains("\\")) {
            try {
                add(new Secret(String.valueOf(Syntax.constant("'" + value + "'")), shownAs, true));
            } catch (ScriptException notString) {
                // The value has an invalid escape, so no message can quote it unescaped.
            }
        }
        SEPARATORS
                .splitAsStream(value)
                .filter(word -> word.length() >= SHORT && word.length() < value.length())
                .forEach(word -> add(new Secret(word, MASK, false)));
    }

    private void add(Secret value) {
        if (value.text.chars().anyMatch(Character::isLetterOrDigit) && !shownWords.contains(value.text)) {
            values.computeIfAbsent(key(value.text, 0, SHORT), first -> new ArrayList<>())
                    .add(value);
        }
    }

    private static String key(String text, int start, int length) {
        return text.substring(start, Math.min(text.length(), start + length)).toLowerCase(Locale.ROOT);
    }

    /** The longest value that starts at an offset, or as much of one as a shortened sample has. */
    private @Nullable Secret valueAt(String text, int offset) {
        Secret longest = null;
        for (int length = 1; length <= SHORT; length++) {
            for (Secret value : values.getOrDefault(key(text, offset, length), List.of())) {
                int same = 0;
                while (same < value.text.length() && text.regionMatches(true, offset + same, value.text, same, 1)) {
                    same++;
                }
                boolean fits = same == value.text.length()
                        ? standsAlone(value, at(text, offset - 1), at(text, offset + same))
                        : text.startsWith("...", offset + same);
                if (fits && (longest == null || same > longest.text.length())) {
                    longest = new Secret(value.text.substring(0, same), value.shownAs, value.whole);
                }
            }
        }
        return longest == null || longest.text.isEmpty() ? null : longest;
    }

    private static boolean standsAlone(Secret value, char before, char after) {
        if (value.text.length() < SHORT) {
            return DELIMITERS.indexOf(before) >= 0 && (after == '\0' || DELIMITERS.indexOf(after) >= 0);
        }
        return value.whole || !(Character.isLetterOrDigit(before) || Character.isLetterOrDigit(after));
    }

    private static String masked(String text, BitSet hidden) {
        StringBuilder shown = new StringBuilder();
        for (int offset = 0; offset < text.length(); offset++) {
            if (!hidden.get(offset) || text.charAt(offset) == '\n') {
                shown.append(text.charAt(offset));
            } else if (offset == 0 || !hidden.get(offset - 1)) {
                shown.append(MASK);
            }
        }
        return shown.toString();
    }
}
