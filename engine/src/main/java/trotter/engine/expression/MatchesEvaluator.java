package trotter.engine.expression;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Casts;
import trotter.engine.cast.Samples;
import trotter.engine.regex.ByteMatcher;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.Nulls;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.language.expression.Constant;
import trotter.language.expression.Matches;
import trotter.language.source.Diagnostic;
import trotter.language.type.Kind;
import trotter.language.type.SimpleType;

/** MATCHES. The pattern is compiled again only when it differs from that of the row before. */
final class MatchesEvaluator {
    /** Whether the whole of a range of UTF-8 matches. */
    interface TextTest {
        boolean matches(byte[] data, int from, int to);
    }

    private static final List<String> JAVA_ONLY =
            List.of("^", "$", "(?", "*?", "+?", "??", "}?", "*+", "++", "?+", "}+", "&&");
    private final Matches expression;
    private final Casts casts;
    private final boolean constant;
    private final @Nullable WildcardPattern wildcards;

    /** The texts that match, if the pattern only lists them. */
    private final @Nullable InListEvaluator list;

    private byte[] source = {};
    private @Nullable TextTest test;

    MatchesEvaluator(Matches expression, Casts casts) {
        this.expression = expression;
        this.casts = casts;
        this.constant = expression.pattern() instanceof Constant;
        this.wildcards = wildcards(expression);
        List<Constant> texts = wildcards == null ? null : wildcards.plainTexts();
        this.list = texts == null ? null : new InListEvaluator(texts);
    }

    /** Null unless the pattern is a constant that needs no regex engine. */
    static @Nullable WildcardPattern wildcards(Matches expression) {
        return expression.pattern() instanceof Constant constant
                        && constant.value() instanceof String pattern
                        && isSimple(pattern)
                ? WildcardPattern.parse(pattern)
                : null;
    }

    Vector test(Vector texts, Vector patterns) {
        if (!(casts.cast(texts, expression.text().type(), SimpleType.CHARARRAY) instanceof BytesVector text)
                || !(casts.cast(patterns, expression.pattern().type(), SimpleType.CHARARRAY)
                        instanceof BytesVector pattern)) {
            return new NullVector(texts.size());
        }
        if (list != null) {
            return list.test(text);
        }
        long[] result = new long[text.size()];
        boolean[] nulls = Nulls.either(text.nulls(), pattern.nulls(), result.length);
        try {
            for (int row = 0; row < result.length; row++) {
                if (nulls == null || !nulls[row]) {
                    int start = text.starts()[row];
                    result[row] =
                            testFor(pattern, row).matches(text.data(), start, start + text.lengths()[row]) ? 1 : 0;
                }
            }
        } catch (PatternSyntaxException invalid) {
            throw Diagnostic.error(
                            "'" + Samples.of(invalid.getPattern()) + "' is not a valid regular expression",
                            expression.span())
                    .withLabel(invalid.getDescription()
                            + (invalid.getPattern().startsWith("*") ? "; for any text, write .*" : ""))
                    .exception();
        } catch (IllegalArgumentException overflow) {
            throw Diagnostic.error("MATCHES failed: " + overflow.getMessage(), expression.span())
                    .exception();
        }
        return new NumberVector(Kind.BOOLEAN, result.length, result, nulls);
    }

    private TextTest testFor(BytesVector patterns, int row) {
        if (constant && test != null) {
            return test;
        }
        int start = patterns.starts()[row];
        int end = start + patterns.lengths()[row];
        if (test == null || !Arrays.equals(source, 0, source.length, patterns.data(), start, end)) {
            test = compile(patterns.stringAt(row));
            source = Arrays.copyOfRange(patterns.data(), start, end);
        }
        return test;
    }

    private TextTest compile(String pattern) {
        boolean dotMatchesLineBreak = constant && isSimple(pattern);
        return wildcards != null
                ? wildcards
                : AnyCaseWildcards.orElse(
                        pattern,
                        ByteMatcher.of(Pattern.compile(pattern, dotMatchesLineBreak ? Pattern.DOTALL : 0))::matches);
    }
    /**
     * Whether Apache Pig would match this constant pattern with its other regex engine, in which a dot also matches a
     * line break.
     */
    private static boolean isSimple(String pattern) {
        for (String feature : JAVA_ONLY) {
            if (pattern.contains(feature)) {
                return false;
            }
        }
        for (int at = pattern.indexOf('\\'); at >= 0 && at + 1 < pattern.length(); at = pattern.indexOf('\\', at + 2)) {
            char escaped = pattern.charAt(at + 1);
            if (Character.isLetterOrDigit(escaped) && escaped != 't') {
                return false;
            }
        }
        return true;
    }
}
