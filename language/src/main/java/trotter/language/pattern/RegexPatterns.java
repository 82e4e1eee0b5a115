package trotter.language.pattern;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Finds likely slips in a regular expression, given what it is used for. Each method that is named for a use says what is wrong and what
 * to write instead, or gives null.
 */
public final class RegexPatterns {
    private static final String OPERATORS = "\\.|^$*+?()[]{}";

    private RegexPatterns() {}

    public static @Nullable String inMatch(String regex) {
        if (regex.length() > 2 && regex.startsWith("%") && regex.endsWith("%") && !hasAny(regex, OPERATORS)) {
            return "'%' is a plain character in a regular expression; for any text, write .*";
        }
        return inAny(regex);
    }

    /** Whether it is well formed, and repeats nothing that Java matches by recursion, which long text could exhaust. */
    public static boolean cannotFail(String regex) {
        for (String repetition : List.of(")*", ")+", "{", "\\R", "\\X", "(?")) {
            if (regex.contains(repetition)) {
                return false;
            }
        }
        try {
            Pattern.compile(regex);
            return true;
        } catch (PatternSyntaxException malformed) {
            return false;
        }
    }

    public static @Nullable String inSplit(String regex) {
        if (isPlainTextWithOperators(regex)) {
            return literal(regex);
        }
        int middle = regex.length() / 2;
        String half = regex.substring(0, middle);
        return regex.equals(half + "|" + half) && !hasAny(half, "[]()|") && !half.endsWith("\\")
                ? "'|' stands between two equal choices here; for the character, write \\\\|"
                : inAny(regex);
    }

    public static @Nullable String inExtract(String regex, int group) {
        String advice = inAny(regex);
        return advice != null ? advice : missingGroup(regex, group);
    }

    /** @param replacement null if it is not a constant */
    public static @Nullable String inReplace(String regex, @Nullable String replacement) {
        // '^' and '$' add a prefix or suffix, and '.' masks each character.
        boolean idiom = replacement == null
                ? regex.equals("^") || regex.equals("$")
                : regex.equals(".")
                        ? List.of("*", "x", "X", "#").contains(replacement)
                        : !replacement.isEmpty() && (regex.equals("^") || regex.equals("$"));
        String advice = idiom ? null : inSplit(regex);
        for (int at = 0; advice == null && replacement != null && at + 1 < replacement.length(); at++) {
            if (replacement.charAt(at) == '$' && Character.isDigit(replacement.charAt(at + 1))) {
                advice = missingGroup(regex, replacement.charAt(at + 1) - '0');
            }
            at += replacement.charAt(at) == '\\' ? 1 : 0;
        }
        return advice;
    }

    /** For TOKENIZE, whose delimiters are single characters. */
    public static @Nullable String inDelimiters(String delimiters) {
        for (String escape : List.of("\\s", "\\t", "\\n", "\\W")) {
            if (delimiters.contains(escape)) {
                return "these are single characters and no regular expression, so each '" + escape.charAt(1)
                        + "' ends a word; use STRSPLITTOBAG";
            }
        }
        return null;
    }

    private static @Nullable String inAny(String regex) {
        if (regex.indexOf('\b') >= 0) {
            return "in a string, \\b is a backspace; the word boundary of a regular expression is written \\\\b";
        }
        try {
            Pattern.compile(regex);
            return null;
        } catch (PatternSyntaxException malformed) {
            return regex.length() <= 2
                    ? literal(regex)
                    : "this is no regular expression (" + malformed.getDescription() + ")";
        }
    }

    /** A separator such as {@code .}, {@code $} or {@code ~|~}, whose operators can only have been meant as text. */
    private static boolean isPlainTextWithOperators(String regex) {
        if (regex.isEmpty() || hasAny(regex, "\\()[]{}*+?")) {
            return false;
        }
        List<String> choices = Arrays.asList(regex.split("\\|", -1));
        if (choices.size() > 1) {
            return choices.contains("") || new HashSet<>(choices).size() == 1;
        }
        return (!regex.isBlank() && regex.replace(".", "").isBlank())
                || regex.replace("^", "").isEmpty()
                || regex.replace("$", "").isEmpty();
    }

    private static String literal(String regex) {
        StringBuilder escaped = new StringBuilder();
        for (int at = 0; at < regex.length(); at++) {
            char next = regex.charAt(at);
            escaped.append(OPERATORS.indexOf(next) < 0 ? "" : "\\\\").append(next == '\\' ? "\\\\" : next);
        }
        return "this is a regular expression, where '" + regex + "' is no plain text; for that text, write '" + escaped
                + "'";
    }

    private static @Nullable String missingGroup(String regex, int group) {
        int groups = Pattern.compile(regex).matcher("").groupCount();
        return group <= groups
                ? null
                : "the regular expression has no group " + group
                        + (groups == 0
                                ? "; put parentheses around the part to keep"
                                : "; its last is " + groups + ", and 0 is the whole match");
    }

    private static boolean hasAny(String text, String characters) {
        return characters.chars().anyMatch(character -> text.indexOf(character) >= 0);
    }
}
