package trotter.diff;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Pairs each row that only one output has with a row of the other whose doubles are all close to its own. The rows come in
 * the order of {@link SurplusQuery}, so a partner can only be among the latest. A row has at most one partner, and every pair
 * is checked, so a row can be reported wrongly but never passed wrongly.
 */
final class RowMatcher {
    private static final int MOST_SHOWN = 10;
    private static final int MOST_WAITING_CHARACTERS = 100_000;
    private static final int LEAST_WAITING_ROWS = 8;

    private final @Nullable Double tolerance;
    private final Deque<Waiting> waiting = new ArrayDeque<>();
    final Unmatched older = new Unmatched();
    final Unmatched newer = new Unmatched();
    long nearRows;

    private static final class Waiting {
        final long number;
        final String form;
        final String shape;
        final List<String> doubles;
        final double position;

        /** Negative for the new output. */
        long weight;

        Waiting(long number, String form, long weight, double position) {
            this.number = number;
            this.form = form;
            this.weight = weight;
            this.position = position;
            shape = CanonicalText.shape(form);
            doubles = CanonicalText.doubles(form);
        }
    }

    /** Counts the rows of one output that have no partner, and keeps the first of them by number and text. */
    static final class Unmatched {
        private final NavigableSet<DiffResult.Row> first =
                new TreeSet<>(Comparator.comparingLong(DiffResult.Row::number).thenComparing(DiffResult.Row::text));
        long count;

        private void add(Waiting row) {
            count += Math.abs(row.weight);
            first.add(new DiffResult.Row(row.number, row.form, Math.abs(row.weight)));
            if (first.size() > MOST_SHOWN) {
                first.pollLast();
            }
        }

        List<DiffResult.Row> first() {
            return first.stream()
                    .map(row -> new DiffResult.Row(row.number(), CanonicalText.shown(row.text()), row.times()))
                    .toList();
        }
    }

    RowMatcher(@Nullable Double tolerance) {
        this.tolerance = tolerance;
    }

    void add(long number, String form, long weight, double position) {
        Waiting row = new Waiting(number, form, weight, position);
        int most = LEAST_WAITING_ROWS + MOST_WAITING_CHARACTERS / (form.length() + 1);
        while (!waiting.isEmpty() && (waiting.size() > most || !isInReach(waiting.getFirst(), row))) {
            giveUp(waiting.removeFirst());
        }
        for (Iterator<Waiting> others = waiting.iterator(); row.weight != 0 && others.hasNext(); ) {
            Waiting other = others.next();
            if ((other.weight > 0) != (row.weight > 0) && areClose(row, other)) {
                long pairs = Math.min(Math.abs(row.weight), Math.abs(other.weight));
                nearRows += pairs;
                row.weight -= Long.signum(row.weight) * pairs;
                other.weight -= Long.signum(other.weight) * pairs;
                if (other.weight == 0) {
                    others.remove();
                }
            }
        }
        if (row.weight != 0) {
            waiting.add(row);
        }
    }

    void finish() {
        waiting.forEach(this::giveUp);
        waiting.clear();
    }

    private void giveUp(Waiting row) {
        (row.weight > 0 ? older : newer).add(row);
    }

    private boolean isInReach(Waiting earlier, Waiting row) {
        return earlier.number == row.number
                && earlier.shape.hashCode() == row.shape.hashCode()
                && row.position - earlier.position < CanonicalText.reach(row.doubles.size(), tolerance);
    }

    private boolean areClose(Waiting row, Waiting other) {
        return row.shape.equals(other.shape)
                && IntStream.range(0, row.doubles.size())
                        .allMatch(i -> CanonicalText.areClose(row.doubles.get(i), other.doubles.get(i), tolerance));
    }
}
