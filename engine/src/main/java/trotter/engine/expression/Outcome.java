package trotter.engine.expression;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.Nulls;
import trotter.engine.vector.NumberBuilder;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;

/**
 * The result of testing a condition for one value, true or false.
 *
 * @param kept the rows of {@code tested} in which it has that value or is null
 * @param unknown for each kept row, whether it is null there; absent if it is nowhere
 */
record Outcome(Frame tested, Frame kept, boolean @Nullable [] unknown) {
    /**
     * @param rows those that passed the test, which may include any of the null ones
     * @param nulls for each row of the frame
     */
    static Outcome of(Frame frame, int[] rows, int count, boolean @Nullable [] nulls) {
        if (nulls == null) {
            return new Outcome(frame, frame.select(rows, count), null);
        }
        boolean[] flags = Arrays.copyOf(nulls, frame.size());
        mark(flags, rows, count);
        Frame kept = frame.where(flags, true);
        return new Outcome(frame, kept, carry(nulls, frame, kept));
    }

    /** The outcome for a column of booleans, in which any other value counts as null. */
    static Outcome ofTruths(Frame frame, Vector column, boolean wanted) {
        int size = frame.size();
        int[] rows = new int[size];
        int flip = wanted ? 0 : 1;
        if (column.loaded() instanceof DictionaryVector coded
                && coded.dictionary() instanceof NumberVector entries
                && entries.kind() == Kind.BOOLEAN
                && entries.size() > 0) {
            return of(frame, rows, pickCoded(entries.values(), coded.ids(), flip, rows), Nulls.of(coded));
        }
        NumberVector truths = booleans(column.flat());
        return of(frame, rows, pick(truths.values(), flip, rows), truths.nulls());
    }

    /** The rows that have the value. */
    Frame certain() {
        return unknown == null ? kept : kept.where(unknown, false);
    }

    /** The rows that have the other value. */
    Frame rejected() {
        return without(kept);
    }

    /** The outcome of testing for the other value. */
    Outcome opposite() {
        Frame others = without(certain());
        return new Outcome(tested, others, unknown == null ? null : carry(nulls(), tested, others));
    }

    /** For each tested row, whether it has the value. */
    NumberVector truths() {
        long[] values = new long[tested.size()];
        int[] rows = kept.rowsIn(tested);
        for (int i = 0, count = kept.size(); i < count; i++) {
            values[rows[i]] = 1;
        }
        return new NumberVector(Kind.BOOLEAN, values.length, values, unknown == null ? null : nulls());
    }

    /** This outcome, followed by a test of the rows that it kept. */
    Outcome then(Outcome next) {
        boolean[] earlier = unknown == null ? null : carry(unknown, kept, next.kept);
        return new Outcome(tested, next.kept, Nulls.either(earlier, next.unknown, next.kept.size()));
    }

    private boolean[] nulls() {
        boolean[] nulls = new boolean[tested.size()];
        int[] rows = kept.rowsIn(tested);
        for (int i = 0; unknown != null && i < kept.size(); i++) {
            nulls[rows[i]] = unknown[i];
        }
        return nulls;
    }

    private Frame without(Frame some) {
        if (some.size() == 0) {
            return tested;
        }
        boolean[] flags = new boolean[tested.size()];
        mark(flags, some.rowsIn(tested), some.size());
        return tested.where(flags, false);
    }

    /** The flags of one frame's rows, for the rows that another kept of them. */
    private static boolean @Nullable [] carry(boolean[] flags, Frame from, Frame to) {
        return Rows.gatherNulls(flags, to.rowsIn(from), to.size());
    }

    private static void mark(boolean[] flags, int[] rows, int count) {
        for (int i = 0; i < count; i++) {
            flags[rows[i]] = true;
        }
    }

    // These loops do not branch on the values, since a condition is hard to predict.
    private static int pick(long[] truths, int flip, int[] rows) {
        int count = 0;
        for (int i = 0; i < rows.length; i++) {
            rows[count] = i;
            count += ((int) truths[i] ^ flip) & 1;
        }
        return count;
    }

    private static int pickCoded(long[] truths, int[] ids, int flip, int[] rows) {
        int count = 0;
        for (int i = 0; i < rows.length; i++) {
            rows[count] = i;
            count += ((int) truths[Math.max(0, ids[i])] ^ flip) & 1;
        }
        return count;
    }

    private static NumberVector booleans(Vector values) {
        if (values instanceof NumberVector truths && truths.kind() == Kind.BOOLEAN) {
            return truths;
        }
        NumberBuilder truths = new NumberBuilder(Kind.BOOLEAN, values.size());
        for (int row = 0; row < values.size(); row++) {
            if (values.get(row) instanceof Boolean truth) {
                truths.addLong(truth ? 1 : 0);
            } else {
                truths.addNull();
            }
        }
        return truths.build();
    }
}
