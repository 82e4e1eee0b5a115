package trotter.engine.join;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.operator.Operator;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Rows;

/**
 * Looks one side's rows up in the tables of the others, and pushes the joined rows. They keep the order of that side,
 * and then of each table's rows. No value is copied: the side's columns are selected, and a table's are dictionaries.
 */
final class Prober {
    private final List<JoinTable> tables;
    private final KeyIndex.Finder[] finders;
    private final int position;
    private final boolean padded;
    private final boolean mayBeHeavy;
    private final int batchRows;
    private final Operator next;
    private int[] rows = {};
    private int[] numbers = {};

    /**
     * @param position the place of the probing side among all sides
     * @param padded whether its unmatched rows are kept, with nulls beside them
     */
    Prober(List<JoinTable> tables, int position, boolean padded, int batchRows, Operator next) {
        this.tables = tables;
        this.finders = tables.stream().map(JoinTable::finder).toArray(KeyIndex.Finder[]::new);
        this.position = position;
        this.padded = padded;
        this.mayBeHeavy = tables.stream().anyMatch(JoinTable::mayBeHeavy);
        this.batchRows = batchRows;
        this.next = next;
    }

    /**
     * Returns false if no more rows are wanted.
     *
     * @param leading columns to put before those of all sides
     */
    boolean probe(Batch keys, Batch leading, Batch fields) {
        return probe(new Batch[] {keys, leading, fields});
    }

    /** @param parts the keys, the leading columns, the probing side's fields, and those of each table so far */
    private boolean probe(Batch[] parts) {
        int level = parts.length - 3;
        int size = parts[0].size();
        if (level == finders.length) {
            return push(parts);
        }
        if (rows.length < size) {
            rows = new int[size];
            numbers = new int[size];
        }
        int found = finders[level].find(parts[0], rows, numbers);
        int count = padded ? size : found;
        int[] matched = padded ? Rows.range(0, size) : Arrays.copyOf(rows, found);
        int[] keyNumbers = padded ? spread(found, size) : Arrays.copyOf(numbers, found);
        int[] offsets = tables.get(level).offsets();
        return offsets == null
                ? count == 0 || pair(parts, count == size ? null : matched, keyNumbers, count)
                : multiply(parts, matched, keyNumbers, offsets);
    }

    /** The number of each row's key, which is negative if it was not found. */
    private int[] spread(int found, int size) {
        int[] all = new int[size];
        Arrays.fill(all, -1);
        for (int i = 0; i < found; i++) {
            all[rows[i]] = numbers[i];
        }
        return all;
    }

    /** Pairs each matched row with every member of its key, a batch at a time. */
    private boolean multiply(Batch[] parts, int[] matched, int[] keyNumbers, int[] offsets) {
        Matches matches = new Matches(matched, keyNumbers, offsets);
        for (long left = matches.count(); left > 0; left -= batchRows) {
            int[] repeated = new int[(int) Math.min(left, batchRows)];
            int[] members = new int[repeated.length];
            matches.fill(repeated, members);
            if (!pair(parts, repeated, members, members.length)) {
                return false;
            }
        }
        return true;
    }

    /** @param picked absent if every row is taken once */
    private boolean pair(Batch[] parts, int @Nullable [] picked, int[] members, int count) {
        Batch[] more = Arrays.copyOf(parts, parts.length + 1);
        for (int i = 0; picked != null && i < parts.length; i++) {
            more[i] = parts[i].select(picked, count);
        }
        more[parts.length] = tables.get(parts.length - 3).fields(members, count);
        return probe(more);
    }

    private boolean push(Batch[] parts) {
        Batch joined = parts[1];
        for (int side = 0; side <= finders.length; side++) {
            joined = joined.beside(parts[side == position ? 2 : side < position ? side + 3 : side + 2]);
        }
        return mayBeHeavy ? joined.inPieces(next::accept) : next.accept(joined);
    }

    /** Goes through the pairs of a row and a member. A negative key number has one member, which is negative too. */
    private static final class Matches {
        private final int[] rows;
        private final int[] numbers;
        private final int[] offsets;
        private int at;
        private int taken;

        Matches(int[] rows, int[] numbers, int[] offsets) {
            this.rows = rows;
            this.numbers = numbers;
            this.offsets = offsets;
        }

        long count() {
            long count = 0;
            for (int number : numbers) {
                count += number < 0 ? 1 : offsets[number + 1] - offsets[number];
            }
            return count;
        }

        void fill(int[] repeated, int[] members) {
            for (int i = 0; i < members.length; i++) {
                int number = numbers[at];
                repeated[i] = rows[at];
                members[i] = number < 0 ? -1 : offsets[number] + taken++;
                if (number < 0 || members[i] + 1 == offsets[number + 1]) {
                    at++;
                    taken = 0;
                }
            }
        }
    }
}
