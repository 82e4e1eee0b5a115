package trotter.lint;

import java.util.List;
import java.util.function.BiPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import trotter.language.parser.Token;
import trotter.language.source.Span;

/** Apache Pig decodes Unicode escapes before it substitutes and parses, so one for a character of the syntax acts as that. */
final class EscapeDifferences {
    private static final String CASE = "only-here/a-unicode-escape-is-only-text";

    /** Group 1 is the code of a Unicode escape, and group 2 any name after it. A doubled backslash starts none. */
    private static final Pattern ESCAPE = Pattern.compile("\\\\\\\\|\\\\u(\\p{XDigit}{4})(?:\\{?(_*[A-Za-z]\\w*))?");

    private EscapeDifferences() {}

    static List<Difference> all() {
        return List.of(
                Difference.inText(
                        CASE,
                        Finding.Kind.DIFFERENCE,
                        "this Unicode escape is only text; in Apache Pig it starts another escape or a parameter",
                        "write \\\\ for a backslash and \\$ for a plain $, and both agree",
                        text -> strings(
                                text,
                                (escape, string) ->
                                        is(escape, "005C") || (isDollar(escape) && namesParameter(escape, string)))),
                Difference.inText(
                        CASE,
                        Finding.Kind.NOTE,
                        "Apache Pig takes this Unicode escape for a quote, a line end or a parameter",
                        Difference.PORTABLE + "write \\', \\n, \\r or \\$",
                        text -> strings(
                                text,
                                (escape, string) -> is(escape, "0027|000A|000D")
                                        || (isDollar(escape) && !namesParameter(escape, string)))));
    }

    private static Stream<Span> strings(WrittenText text, BiPredicate<MatchResult, Span> test) {
        return text.where(at -> text.get(at).kind() == Token.Kind.STRING
                        && text.get(at).text().contains("\\u"))
                .filter(string ->
                        ESCAPE.matcher(string.text()).results().anyMatch(escape -> test.test(escape, string)));
    }

    private static boolean is(MatchResult escape, String codes) {
        return escape.group(1) != null && escape.group(1).matches("(?i)" + codes);
    }

    private static boolean isDollar(MatchResult escape) {
        return is(escape, "0024") && escape.group(2) != null;
    }

    /** Whether the file declares or uses a parameter of the name that follows the escape. */
    private static boolean namesParameter(MatchResult escape, Span string) {
        return Pattern.compile("(\\$\\{?|%(?i:declare|default)\\s+)" + escape.group(2) + "\\b")
                .matcher(string.source().text())
                .find();
    }
}
