package trotter.engine.regex;

import java.util.regex.Pattern;

/**
 * Matches a Java regular expression against valid UTF-8, with the same outcome as on the decoded String. Offsets are
 * positions in the caller's array. It keeps the last match, so one thread uses it.
 *
 * <p>A text that overflows the stack of Java's matcher gives an {@code IllegalArgumentException}.
 */
public sealed interface ByteMatcher permits JavaMatcher, BacktrackingMatcher {
    static ByteMatcher of(Pattern pattern) {
        Instruction[] instructions = InstructionParser.parse(pattern);
        JavaMatcher javaMatcher = new JavaMatcher(pattern);
        return instructions == null ? javaMatcher : new BacktrackingMatcher(instructions, javaMatcher);
    }

    Pattern pattern();

    /** Whether every match is known to be one or more whole characters. Others may fall inside a surrogate pair. */
    default boolean takesWholeCharacters() {
        return false;
    }

    /** Whether the whole text matches. */
    boolean matches(byte[] data, int from, int to);

    /** Looks for the first match in the text. */
    boolean find(byte[] data, int from, int to);

    /** Looks for the match after the one just found. */
    boolean findNext();

    int groupCount();

    /** Where a group of the last match starts, or -1 if it took no part. */
    int start(int group);

    int end(int group);
}
