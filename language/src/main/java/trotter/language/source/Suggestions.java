package trotter.language.source;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the name that the user probably meant. */
public final class Suggestions {
    private Suggestions() {}

    /** The first of the nearest candidates, ignoring case and allowing about one slip in three letters. */
    public static Optional<String> nearest(String written, Collection<String> candidates) {
        String wanted = written.toLowerCase(Locale.ROOT);
        int best = Math.min(3, (wanted.length() + 1) / 3) + 1;
        String nearest = null;
        for (String candidate : candidates) {
            if (!candidate.equals(written) && Math.abs(candidate.length() - wanted.length()) < best) {
                int distance = distance(wanted, candidate.toLowerCase(Locale.ROOT));
                if (distance < best) {
                    best = distance;
                    nearest = candidate;
                }
            }
        }
        return Optional.ofNullable(nearest);
    }

    /** Edits from one word to the other, where swapping two neighbours is one edit. */
    private static int distance(String from, String to) {
        int[] twoBack = new int[to.length() + 1];
        int[] previous = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= from.length(); i++) {
            int[] current = new int[to.length() + 1];
            current[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int replace = previous[j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                current[j] = Math.min(replace, Math.min(previous[j], current[j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && from.charAt(i - 1) == to.charAt(j - 2)
                        && from.charAt(i - 2) == to.charAt(j - 1)) {
                    current[j] = Math.min(current[j], twoBack[j - 2] + 1);
                }
            }
            twoBack = previous;
            previous = current;
        }
        return previous[to.length()];
    }
}
