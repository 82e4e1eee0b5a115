package trotter.engine.expression;

import java.util.Locale;
import trotter.engine.text.ByteSearch;
import trotter.engine.vector.Words;

/**
 * Matches a {@link WildcardPattern} that follows {@code (?i)} against a lower-case copy of the text. A dot in such a pattern
 * stops at a line break, so text that may hold one goes to the regex engine.
 */
final class AnyCaseWildcards implements MatchesEvaluator.TextTest {
    private static final String FLAG = "(?i)";
    private static final long LINE_FEEDS = Words.repeat((byte) '\n');
    private static final long RETURNS = Words.repeat((byte) '\r');

    private final WildcardPattern wildcards;
    private final MatchesEvaluator.TextTest regex;
    private byte[] lower = {};

    private AnyCaseWildcards(WildcardPattern wildcards, MatchesEvaluator.TextTest regex) {
        this.wildcards = wildcards;
        this.regex = regex;
    }

    /** Gives back the pattern's regex if the pattern is not of this form. */
    static MatchesEvaluator.TextTest orElse(String pattern, MatchesEvaluator.TextTest regex) {
        WildcardPattern wildcards = pattern.startsWith(FLAG) && pattern.chars().allMatch(unit -> unit < 0x80)
                ? WildcardPattern.parse(pattern.substring(FLAG.length()).toLowerCase(Locale.ROOT))
                : null;
        return wildcards == null ? regex : new AnyCaseWildcards(wildcards, regex);
    }

    @Override
    public boolean matches(byte[] data, int from, int to) {
        int length = to - from;
        if (lower.length < length + Long.BYTES) {
            lower = new byte[length + Long.BYTES];
        }
        long breaks = 0;
        for (int at = 0; at < length; at += Long.BYTES) {
            long word = Words.readUpTo(data, from + at, length - at);
            breaks |= Words.matches(word, LINE_FEEDS) | Words.matches(word, RETURNS);
            Words.write(lower, at, ByteSearch.flipCase(word, 'A'));
        }
        return (breaks == 0 && ByteSearch.isAscii(data, from, to))
                ? wildcards.matches(lower, 0, length)
                : regex.matches(data, from, to);
    }
}
