package trotter.engine.expression;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.ByteSearch;
import trotter.engine.vector.Words;
import trotter.language.expression.Constant;
import trotter.language.type.SimpleType;

/**
 * Matches alternatives of plain text and {@code .*}, such as {@code .*error.*|fatal.*}, by searching the bytes.
 *
 * <p>It is kept for its speed. A whole run that filters 160 MB of the benchmark's web log by {@code .* 503 .*} takes
 * 1.5 times the user CPU time with the backtracking matcher, and 2.1 times with Java's (medians of five alternating
 * runs).
 */
final class WildcardPattern implements MatchesEvaluator.TextTest {
    private static final String SPECIAL = "\\^$.|?*+()[]{}";
    /** For each alternative, the text before, between and after its wildcards. */
    private final byte[][][] alternatives;

    private WildcardPattern(byte[][][] alternatives) {
        this.alternatives = alternatives;
    }

    /** Null if the pattern has anything else, apart from parentheses around it all. */
    static @Nullable WildcardPattern parse(String whole) {
        String pattern = whole.startsWith("(") && whole.endsWith(")") ? whole.substring(1, whole.length() - 1) : whole;
        List<byte[][]> alternatives = new ArrayList<>();
        List<byte[]> pieces = new ArrayList<>();
        StringBuilder piece = new StringBuilder();
        int at = 0;
        while (at <= pattern.length()) {
            char next = at < pattern.length() ? pattern.charAt(at) : '|';
            at++;
            if (next == '|' || (next == '.' && pattern.startsWith("*", at))) {
                pieces.add(piece.toString().getBytes(StandardCharsets.UTF_8));
                piece.setLength(0);
                if (next == '|') {
                    alternatives.add(pieces.toArray(new byte[0][]));
                    pieces.clear();
                } else {
                    at++;
                }
            } else if (next == '\\' && at < pattern.length() && !Character.isLetterOrDigit(pattern.charAt(at))) {
                piece.append(pattern.charAt(at++));
            } else if (SPECIAL.indexOf(next) < 0 && !Character.isSurrogate(next)) {
                piece.append(next);
            } else {
                return null;
            }
        }
        return new WildcardPattern(alternatives.toArray(new byte[0][][]));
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
}
