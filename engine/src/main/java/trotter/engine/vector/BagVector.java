package trotter.engine.vector;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;

/**
 * Bags, each a range of one child batch. Ranges may overlap or leave rows out, until {@link #compact} is called.
 *
 * @param lengths zero where the bag is null
 * @param nulls absent if no bag is null
 */
public record BagVector(int size, Batch rows, int[] starts, int[] lengths, boolean @Nullable [] nulls)
        implements Vector {
    /** Boxes take many times the room of columns, so a longer bag boxes each row only as it is read. */
    private static final int MOST_BOXED_ROWS = 4096;

    private static final int SAMPLED_ROWS = 64;

    /** Bags whose rows follow one another in {@code rows}. */
    public static BagVector consecutive(int size, Batch rows, int[] lengths, boolean @Nullable [] nulls) {
        int[] starts = new int[size];
        Rows.starts(lengths, size, 0, starts, 0);
        return new BagVector(size, rows, starts, lengths, nulls);
    }

    /** One bag of all the rows. */
    public static BagVector single(Batch rows) {
        return consecutive(1, rows, new int[] {rows.size()}, null);
    }

    /** The same bags, with a child batch that holds exactly their rows, in order. */
    public BagVector compact() {
        if (isCompact()) {
            return this;
        }
        int[] members = members();
        return consecutive(size, rows.pick(members, members.length), lengths, nulls);
    }

    public boolean isCompact() {
        return Rows.sum(lengths, size) == rows.size()
                && (size == 0 || starts[0] == 0)
                && Rows.areConsecutive(starts, lengths, size);
    }

    /** The rows of each bag in turn. */
    public int[] members() {
        int[] members = new int[Math.toIntExact(Rows.sum(lengths, size))];
        for (int i = 0, at = 0; i < size; i++) {
            for (int j = 0; j < lengths[i]; j++) {
                members[at++] = starts[i] + j;
            }
        }
        return members;
    }

    /** The same bags, with these flags for those that are null. Those must be empty. */
    public BagVector withNulls(boolean @Nullable [] flags) {
        return new BagVector(size, rows, starts, lengths, flags);
    }

    public Batch rowsOf(int bag) {
        return rows.slice(starts[bag], starts[bag] + lengths[bag]);
    }

    /** The same ranges of another batch, which has a row for each of these rows. */
    public BagVector withRows(Batch replaced) {
        return new BagVector(size, replaced, starts, lengths, nulls);
    }

    /** For each child row of compact bags, the number of its bag. */
    public int[] parents() {
        // Bags are short, so a loop for each would often end where the processor does not expect. This has no branch.
        int[] parents = new int[rows.size()];
        int last = size - 1;
        while (last > 0 && lengths[last] == 0) {
            last--;
        }
        for (int i = 1; i <= last; i++) {
            parents[starts[i]]++;
        }
        Rows.accumulate(parents, parents.length);
        return parents;
    }

    @Override
    public boolean isNull(int row) {
        return nulls != null && nulls[row];
    }

    @Override
    public @Nullable Object get(int row) {
        if (isNull(row)) {
            return null;
        }
        List<Tuple> tuples = new RowList(rows, starts[row], lengths[row]);
        return Bag.of(lengths[row] > MOST_BOXED_ROWS ? tuples : new ArrayList<>(tuples));
    }

    @Override
    public BagVector gather(int[] picked, int count) {
        return new BagVector(
                count,
                rows,
                Rows.gather(starts, picked, count),
                Rows.gather(lengths, picked, count),
                Rows.gatherNulls(nulls, picked, count));
    }

    @Override
    public long bytes() {
        long members = Rows.sum(lengths, size);
        // A few bags may share their child with a whole partition, which is too much to measure for each batch.
        Batch measured = members < rows.size() / 4 ? sample(members) : rows;
        return 2L * Integer.BYTES * size + (long) (members / (double) Math.max(1, measured.size()) * measured.bytes());
    }

    /** Rows of these bags, spread evenly over all {@code members} of them. */
    private Batch sample(long members) {
        int[] picked = new int[(int) Math.min(SAMPLED_ROWS, members)];
        long before = 0;
        for (int i = 0, bag = 0; i < picked.length; i++) {
            long member = i * members / picked.length;
            while (before + lengths[bag] <= member) {
                before += lengths[bag++];
            }
            picked[i] = starts[bag] + (int) (member - before);
        }
        return rows.gather(picked, picked.length);
    }
}
