package trotter.session.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import trotter.language.parser.Syntax;
import trotter.language.setting.Settings;
import trotter.language.source.Source;

/** Keeps passwords, keys and the values of parameters out of a report, which people pass around. */
final class Secrets {
    private static final String MASK = "***";
    private static final Pattern SECRET_NAME = Pattern.compile(
            "(?i)passw|passphrase|pwd|secret|token|credential|(?:(?<![a-z])(?:db|pg)?|(?-i:(?<=[a-z])(?=[A-Z])))(?:pass|pw|auth|sig|sas|salt)(?![a-z])|(?:access|api|private|account|encryption|signing)[._-]?key");
    /** A name such as {@code join_key} is common, so any other key is secret only if it is as long as real ones are. */
    private static final int SHORTEST_KEY = 12;
    /** Shorter values turn up in ordinary words and numbers. */
    private static final int SHORTEST_SECRET = 4;

    private static final int SHORTEST_PARAMETER = 6;

    private static final String VALUE = "('(?:[^'\\\\\n]++|\\\\.)*+'|\"[^\"\n]*+\"|`[^`]*+`|[^\\s;]++)";
    private static final Pattern STATEMENT =
            Pattern.compile("(?i)(?:\\bset|%declare|%default)\\s++['\"]?([\\w.$-]++)['\"]?(?=[\\s=]++" + VALUE + ")");
    /** As in a URL's query, a connection string, JSON or a command's flags. */
    private static final Pattern ASSIGNMENT =
            Pattern.compile("(?<![\\w.-])([\\w.-]++)(?=(?:=(?!=)|\"\\s*+:\\s*+)\\\\?['\"]?([^\\s'\"&;,`\\\\]++))");

    private static final Pattern FLAG =
            Pattern.compile("(?<=\\s)(--?[a-zA-Z][\\w-]*+)(?= ++['\"]?([^\\s'\"`;-][^\\s'\"`;]*+))");
    /** As in {@code password = x}, which outside a string would define an alias. */
    private static final Pattern SPACED = Pattern.compile("(?<![\\w.-])([\\w.-]++)(?= ++= *+([^\\s'\"&;,`\\\\=]++))");
    /** Passwords that only their place gives away. Each shape has one group. */
    private static final Pattern PLACED = Pattern.compile(String.join(
            "|",
            "(?:://[^\\s/:@']*+:|jdbc:oracle:\\w++:\\w++/)([^\\s@']++(?:@[^\\s/@']++(?=@))*+)@",
            "DBStorage\\s*+\\((?:\\s*+'[^']*+'\\s*+,){3}\\s*+'([^']++)'\\s*+,",
            "(?i:Authorization): *+\\w++ ++([^\\s'\"`\\\\]++)",
            "\\bcurl\\b[^`\n]{0,200}?\\s(?:-u|--user) *+[\"']?[^\\s:`]++:([^\\s'\"`]++)",
            "\\bmysql[^`\n]{0,200}?\\s-p[\"']?([^\\s'\"`]++)"));

    private static final Pattern PARAMETER = Pattern.compile("\\$\\{?([A-Za-z_]\\w*+)}?");

    private final Set<String> secrets =
            new TreeSet<>(Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));
    /** The names of the parameters, by value. */
    private final Map<String, String> parameters = new TreeMap<>(Comparator.reverseOrder());

    /**
     * @param values each parameter, with every value that it had
     * @param locations those of the run's LOADs and STOREs; parameters that are part of one stay readable
     */
    Secrets(Settings settings, Map<String, Set<String>> values, List<Source> scripts, List<String> locations) {
        settings.values().forEach(this::learn);
        values.forEach((name, all) -> all.forEach(value -> {
            learn(name, value);
            if (value.length() >= SHORTEST_PARAMETER
                    && locations.stream().noneMatch(location -> location.contains(value))) {
                parameters.put(value, name);
            }
        }));
        for (Source script : scripts) {
            for (MatchResult found : find(script.text())) {
                String written = unquoted(found.group(valueGroup(found)));
                Matcher uses = PARAMETER.matcher(written);
                if (!uses.matches()) {
                    add(written);
                }
                uses.reset()
                        .results()
                        .forEach(use ->
                                values.getOrDefault(use.group(1), Set.of()).forEach(this::add));
            }
        }
    }

    /** For messages and locations, in which parameters have been substituted. */
    String hide(String text) {
        String hidden = hideInScript(text);
        for (Map.Entry<String, String> parameter : parameters.entrySet()) {
            hidden = hidden.replace(parameter.getKey(), "$" + parameter.getValue());
        }
        return hidden;
    }

    /** For text that is made of the script's names. */
    String hideInName(String text) {
        String hidden = text;
        for (String secret : secrets) {
            hidden = hidden.replace(secret, mask(secret));
        }
        return hidden;
    }

    /** Keeps the number of lines. */
    String hideInScript(String text) {
        String known = hideInName(text);
        StringBuilder hidden = new StringBuilder();
        int done = 0;
        for (MatchResult found : find(known)) {
            int group = valueGroup(found);
            String written = found.group(group);
            String value = unquoted(written);
            int start = found.start(group) + (written.length() - value.length()) / 2;
            if (start >= done && !PARAMETER.matcher(value).matches()) {
                hidden.append(known, done, start).append(mask(value));
                done = start + value.length();
            }
        }
        return hidden.append(known, done, known.length()).toString();
    }

    /** The places that hold a secret, in order. */
    private static List<MatchResult> find(String text) {
        List<MatchResult> found = new ArrayList<>(PLACED.matcher(text).results().toList());
        for (Pattern named : List.of(STATEMENT, ASSIGNMENT, SPACED, FLAG)) {
            named.matcher(text)
                    .results()
                    .filter(match -> isSecret(match.group(1), unquoted(match.group(2))) && isMeant(named, match, text))
                    .forEach(found::add);
        }
        found.sort(Comparator.comparingInt(MatchResult::start));
        return found;
    }

    private static int valueGroup(MatchResult match) {
        int group = match.groupCount();
        while (match.group(group) == null) {
            group--;
        }
        return group;
    }

    /** The same shapes occur in comments, and where an alias is defined. */
    private static boolean isMeant(Pattern shape, MatchResult match, String text) {
        String before = text.substring(text.lastIndexOf('\n', match.start()) + 1, match.start())
                .strip();
        String value = match.group(2);
        if (shape == STATEMENT) {
            return !before.contains("--")
                    || match.group().startsWith("%")
                    || !unquoted(value).equals(value)
                    || match.group(1).contains(".");
        }
        if (shape == FLAG) {
            return before.contains("`")
                    || before.regionMatches(true, 0, "sh ", 0, 3)
                    || isOpen('`', text, match.start());
        }
        boolean inString = isOpen('\'', before, before.length());
        return (inString || (shape != SPACED && !value.contains("(")))
                && !Syntax.keywords().contains(value.toLowerCase(Locale.ROOT));
    }

    private static boolean isOpen(char quote, String text, int end) {
        return text.chars().limit(end).filter(character -> character == quote).count() % 2 == 1;
    }

    private static boolean isSecret(String name, String value) {
        return SECRET_NAME.matcher(name).find()
                || (name.toLowerCase(Locale.ROOT).contains("key")
                        && (value.length() >= SHORTEST_KEY || value.startsWith("$")));
    }

    private void learn(String name, String value) {
        if (isSecret(name, value)) {
            add(value);
        }
    }

    private void add(String value) {
        if (value.length() >= SHORTEST_SECRET && !List.of("true", "false").contains(value)) {
            secrets.add(value);
        }
    }

    private static String mask(String value) {
        return MASK
                + "\n".repeat((int)
                        value.chars().filter(character -> character == '\n').count());
    }

    private static String unquoted(String value) {
        boolean quoted =
                value.length() > 1 && "'\"`".indexOf(value.charAt(0)) >= 0 && value.endsWith(value.substring(0, 1));
        return quoted ? value.substring(1, value.length() - 1) : value;
    }
}
