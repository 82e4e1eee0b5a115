package trotter.language.analysis;

import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.expression.Constant;
import trotter.language.pattern.DatePatterns;
import trotter.language.pattern.RegexPatterns;
import trotter.language.source.Diagnostic;

/** Warns of constant patterns that cannot be meant. They still do what they do in Apache Pig. */
final class PatternWarnings {
    private PatternWarnings() {}

    /** @param function the short name of a built-in function, all of which take their pattern second */
    static void inCall(String function, List<TypedExpression> arguments, Environment environment) {
        if (arguments.size() < 2 || !(constant(arguments.get(1)) instanceof String pattern)) {
            return;
        }
        Object third = arguments.size() > 2 ? constant(arguments.get(2)) : null;
        String advice = switch (function) {
            case "ToDate", "ToDate2ARGS", "ToDate3ARGS", "ToString" -> DatePatterns.advice(pattern);
            case "STRSPLIT", "STRSPLITTOBAG" -> RegexPatterns.inSplit(pattern);
            case "REPLACE" -> RegexPatterns.inReplace(pattern, third instanceof String text ? text : null);
            case "REGEX_EXTRACT" -> RegexPatterns.inExtract(pattern, third instanceof Integer group ? group : 0);
            case "REGEX_EXTRACT_ALL", "REGEX_SEARCH" -> RegexPatterns.inExtract(pattern, 1);
            case "TOKENIZE" -> RegexPatterns.inDelimiters(pattern);
            default -> null;
        };
        warn(function, arguments.get(1), advice, environment);
    }

    static void inMatch(TypedExpression pattern, Environment environment) {
        if (constant(pattern) instanceof String regex) {
            warn("MATCHES", pattern, RegexPatterns.inMatch(regex), environment);
        }
    }

    private static void warn(String user, TypedExpression pattern, @Nullable String advice, Environment environment) {
        if (advice != null) {
            environment.warn(Diagnostic.warning("this pattern of " + user + " is unlikely to be meant", pattern.span())
                    .withLabel(advice));
        }
    }

    private static @Nullable Object constant(TypedExpression value) {
        return value.expression() instanceof Constant constant ? constant.value() : null;
    }
}
