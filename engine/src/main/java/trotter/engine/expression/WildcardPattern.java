package trotter.engine.expression;

import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.ByteSearch;
import trotter.engine.vector.Words;
import trotter.language.expression.Constant;
import trotter.language.type.SimpleType;

/**
 * Matches alternatives of plain text and {@code .*}, such as {@code .*error.*|fatal.*}, by searching the bytes.
 * Groups are multiplied out, so {@code (a|b).*} is {@code a.*|b.*}.
 *
 * <p>It is kept for its speed. A whole run that filters 160 MB of the benchmark's web log by {@code .* 503 .*} takes
 * 1.5 times the user CPU time with the backtracking matcher, and 2.1 times with Java's (medians of five alternating
 * runs).
 */
final class WildcardPattern implements MatchesEvaluator.TextTest {
    private static final String SPECIAL = "\\^$.|?*+()[]{}";
    private static final int MOST_DEPTH = 16;
    private static final int MOST_COMBINATIONS = 16;

    /** Stands for {@code .*} while parsing. Plain text with a surrogate is refused, so it is never taken for this. */
    private static final char WILDCARD = Character.MIN_SURROGATE;

    /** For each alternative, the text before, between and after its wildcards. */
    private final byte[][][] alternatives;

    private WildcardPattern(byte[][][] alternatives) {
        this.alternatives = alternatives;
    }

    /** Null if the pattern has anything else, or if its groups would multiply into too many alternatives. */
    static @Nullable WildcardPattern parse(String pattern) {
        Deque<Group> outer = new ArrayDeque<>();
        Group group = new Group();
        int at = 0;
        while (at < pattern.length()) {
            char next = pattern.charAt(at++);
            if (next == '(' && outer.size() < MOST_DEPTH) {
                outer.push(group);
                group = new Group();
            } else if (next == ')' && !outer.isEmpty()) {
                List<String> choices = group.endAlternative();
                group = outer.pop();
                if (!group.appendAnyOf(choices)) {
                    return null;
                }
            } else if (next == '|') {
                group.endAlternative();
            } else if (next == '.' && pattern.startsWith("*", at)) {
                group.append(WILDCARD);
                at++;
            } else {
                boolean escaped = next == '\\' && at < pattern.length();
                char plain = escaped ? pattern.charAt(at++) : next;
                if (Character.isSurrogate(plain)
                        || (escaped ? Character.isLetterOrDigit(plain) : SPECIAL.indexOf(plain) >= 0)) {
                    return null;
                }
                group.append(plain);
            }
        }
        return outer.isEmpty()
                ? new WildcardPattern(group.endAlternative().stream()
                        .map(WildcardPattern::pieces)
                        .toArray(byte[][][]::new))
                : null;
    }

    private static byte[][] pieces(String alternative) {
        return Arrays.stream(alternative.split(String.valueOf(WILDCARD), -1))
                .map(piece -> piece.getBytes(StandardCharsets.UTF_8))
                .toArray(byte[][]::new);
    }

    /** The only texts that match, or null if there is a wildcard. */
    @Nullable
    List<Constant> plainTexts() {
        List<Constant> texts = new ArrayList<>();
        for (byte[][] pieces : alternatives) {
            if (pieces.length > 1) {
                return null;
            }
            texts.add(new Constant(new String(pieces[0], StandardCharsets.UTF_8), SimpleType.CHARARRAY));
        }
        return texts;
    }

    @Override
    public boolean matches(byte[] data, int from, int to) {
        for (byte[][] pieces : alternatives) {
            if (matches(pieces, data, from, to)) {
                return true;
            }
        }
        return false;
    }

    private static boolean matches(byte[][] pieces, byte[] data, int from, int to) {
        byte[] first = pieces[0];
        if (pieces.length == 1) {
            return to - from == first.length && standsAt(data, from, first);
        }
        byte[] last = pieces[pieces.length - 1];
        int at = from + first.length;
        int end = to - last.length;
        if (at > end || !standsAt(data, from, first) || !standsAt(data, end, last)) {
            return false;
        }
        for (int i = 1; i < pieces.length - 1; i++) {
            at = ByteSearch.indexOf(data, at, end, pieces[i], 0, pieces[i].length);
            if (at < 0) {
                return false;
            }
            at += pieces[i].length;
        }
        return true;
    }

    private static boolean standsAt(byte[] data, int at, byte[] piece) {
        return piece.length == 0 || Words.equal(data, at, piece, 0, piece.length);
    }

    /** The alternatives of a group that is being read. */
    private static final class Group {
        private final List<String> ended = new ArrayList<>();

        /** The forms that the current alternative takes, up to its last inner group. */
        private List<String> forms = List.of("");

        private final StringBuilder rest = new StringBuilder();

        void append(char next) {
            rest.append(next);
        }

        boolean appendAnyOf(List<String> choices) {
            if (Math.min(forms.size(), choices.size()) > 1
                    && (long) forms.size() * choices.size() > MOST_COMBINATIONS) {
                return false;
            }
            List<String> longer = new ArrayList<>();
            for (String form : forms) {
                for (String choice : choices) {
                    longer.add(form + rest + choice);
                }
            }
            forms = longer;
            rest.setLength(0);
            return true;
        }

        /** Returns all the alternatives so far. */
        List<String> endAlternative() {
            appendAnyOf(List.of(""));
            ended.addAll(forms);
            forms = List.of("");
            return ended;
        }
    }
}
