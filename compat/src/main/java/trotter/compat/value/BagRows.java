package trotter.compat.value;

import com.google.common.collect.Iterators;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DefaultAbstractBag;
import org.apache.pig.data.DefaultTuple;
import org.apache.pig.data.SizeUtil;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.UserCodeContext;
import trotter.engine.spill.SpilledBag;
import trotter.engine.spill.SpilledBatches;
import trotter.engine.spill.Spiller;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.ObjectVector;
import trotter.language.value.Bag;

/**
 * The rows of a DataBag: some stored in the engine's form, in memory or on disk, and the latest held as the API's tuples.
 * A function may change the tuples that it reads, so stored rows become held ones when first read, if there is room.
 */
public final class BagRows implements Serializable {
    private static final long serialVersionUID = 1;

    /** One bag may hold this much of the memory budget, and never has to hold less than the floor. */
    private static final int SHARE_OF_BUDGET = 8;

    private static final long FLOOR_BYTES = 4L << 20;
    private static final int MOST_ROWS_BETWEEN_SAMPLES = 128;
    private static final long BATCH_BYTES = 1L << 20;

    private final @Nullable Comparator<Tuple> order;
    private final long limit;
    private Collection<Tuple> held;

    /** Each is sorted if the bag is. */
    private transient List<Bag> stored = List.of();

    private transient @Nullable SpilledBatches open;
    private long heldBytes;
    private int sampled;
    private boolean lostChange;
    private boolean foreign;

    /** Apache Pig's bags that can spill never hand over a null tuple, and its others do. */
    private boolean keepsNulls;

    /** Uses the list itself and not a copy. */
    public BagRows(List<Tuple> rows) {
        this(rows, null, Long.MAX_VALUE);
    }

    public BagRows(Bag source) {
        this(new ArrayList<>());
        stored = List.of(source);
        keepsNulls = true;
    }

    private BagRows(Collection<Tuple> held, @Nullable Comparator<Tuple> order, long limit) {
        this.held = held;
        this.order = order;
        this.limit = limit;
    }

    /** Uses the list itself and not a copy, with any null tuples in it. */
    public static BagRows keepingNulls(List<Tuple> rows) {
        BagRows all = new BagRows(rows);
        all.keepsNulls = true;
        return all;
    }

    public static BagRows sorted(@Nullable Comparator<Tuple> order, long limit) {
        return new BagRows(
                new ArrayList<>(), order == null ? Comparator.nullsFirst(Comparator.naturalOrder()) : order, limit);
    }

    public static BagRows distinct(Set<Tuple> rows) {
        return new BagRows(rows, Comparator.naturalOrder(), Long.MAX_VALUE);
    }

    public long size() {
        if (held instanceof Set && !stored.isEmpty()) {
            long size = 0;
            for (Iterator<Tuple> rows = iterator(); rows.hasNext(); rows.next()) {
                size++;
            }
            return size;
        }
        long size = held.size();
        for (Bag part : stored) {
            size += part.size();
        }
        return Math.min(limit, size);
    }

    public void add(Tuple row) {
        // Spilling comes first, because a function may fill a tuple in after adding it.
        if (heldBytes > FLOOR_BYTES && held.size() == sampled && heldBytes > roomBytes()) {
            spill();
        }
        held.add(row);
        int count = held.size();
        if (count / 2 > limit) {
            held = sortedHeld();
            heldBytes = 0;
            sampled = 0;
        } else if (count - sampled > Math.min(sampled, MOST_ROWS_BETWEEN_SAMPLES)) {
            heldBytes += (count - sampled) * SizeUtil.getPigObjMemSize(row);
            sampled = count;
        }
    }

    public void clear() {
        stored = List.of();
        open = null;
        lostChange = false;
        dropHeld();
    }

    /** About how much heap the held rows take. */
    public long heldBytes() {
        return held.isEmpty()
                ? 0
                : sampled == 0
                        ? held.size()
                                * SizeUtil.getPigObjMemSize(held.iterator().next())
                        : heldBytes * held.size() / sampled;
    }

    /** Moves the held rows to disk, unless they hold objects that Pig has no type for, and returns how many went. */
    public long spill() {
        if (held.isEmpty() || foreign) {
            return 0;
        }
        List<Batch> batches = new ArrayList<>();
        try {
            inBatches(new HeldRows(sortedHeld().iterator(), keepsNulls), PigValues::toEngineRow, batches::add);
        } catch (ForeignValueException kept) {
            foreign = true;
            return 0;
        }
        if (open == null || order != null) {
            Spiller spiller = UserCodeContext.currentTask().spiller();
            open = spiller.newBag();
            stored = new ArrayList<>(stored);
            stored.add(new SpilledBag(open, spiller));
        }
        batches.forEach(open::add);
        long moved = held.size();
        dropHeld();
        return moved;
    }

    public Iterator<Tuple> iterator() {
        refuseLostChange();
        if (stored.size() == 1 && open == null && order == null && fits(stored.get(0))) {
            holdAll();
        }
        if (stored.isEmpty()) {
            return new HeldRows(sortedHeld().iterator(), keepsNulls);
        }
        List<Iterator<Tuple>> parts = new ArrayList<>();
        for (Bag part : stored) {
            parts.add(Iterators.transform(part.iterator(), this::fromStored));
        }
        parts.add(new HeldRows(sortedHeld().iterator(), keepsNulls));
        if (order == null) {
            return Iterators.concat(parts.iterator());
        }
        Iterator<Tuple> merged = Iterators.mergeSorted(parts, order);
        return held instanceof Set
                ? withoutRepeats(merged)
                : limit < Integer.MAX_VALUE ? Iterators.limit(merged, (int) limit) : merged;
    }

    private static Iterator<Tuple> withoutRepeats(Iterator<Tuple> sorted) {
        AtomicReference<@Nullable Tuple> last = new AtomicReference<>();
        return Iterators.filter(sorted, row -> !row.equals(last.getAndSet(row)));
    }

    @SuppressWarnings("NullAway") // A null tuple is handed over as null.
    private Tuple fromStored(trotter.language.value.Tuple row) {
        return row.isNull() ? null : new StoredTuple(PigValues.fields(row), this);
    }

    /** The rows that a bag has now, which later changes to it do not reach. */
    static Bag toEngine(DataBag bag) {
        BagRows rows = bag instanceof DefaultAbstractBag ours ? ours.bagRows() : null;
        if (rows != null && rows.order == null && rows.stored.size() == 1) {
            rows.refuseLostChange();
            if (rows.open != null) {
                rows.spill();
            }
            if (rows.held.isEmpty()) {
                rows.open = null;
                return rows.stored.get(0);
            }
        }
        if (rows != null && (rows.open != null || rows.stored.stream().anyMatch(part -> !fits(part)))) {
            return SpilledBag.of(
                    UserCodeContext.currentTask().spiller(),
                    spool -> inBatches(bag.iterator(), PigValues::toEngineRow, spool::add));
        }
        List<trotter.language.value.Tuple> converted = new ArrayList<>();
        for (Tuple row : bag) {
            converted.add(PigValues.toEngineRow(row));
        }
        return Bag.of(converted);
    }

    /** A bag of these rows, which is on disk if they are many. */
    public static Bag collect(Iterator<trotter.language.value.Tuple> rows, Spiller spiller) {
        List<trotter.language.value.Tuple> leading = new ArrayList<>();
        for (long room = roomBytes(spiller); room >= 0 && rows.hasNext(); ) {
            leading.add(rows.next());
            room -= ObjectVector.bytesOf(leading.get(leading.size() - 1));
        }
        return rows.hasNext()
                ? SpilledBag.of(
                        spiller, spool -> inBatches(Iterators.concat(leading.iterator(), rows), row -> row, spool::add))
                : Bag.of(leading);
    }

    private void holdAll() {
        List<Tuple> rows = new ArrayList<>();
        for (Bag part : stored) {
            if (part instanceof RowRange range) {
                for (int i = 0; i < range.length(); i++) {
                    int row = range.start() + i;
                    rows.add(range.rows().isNull(row) ? null : PigValues.row(range.rows(), row));
                }
            } else {
                part.forEach(row -> rows.add(PigValues.toPigRow(row)));
            }
        }
        rows.addAll(held);
        clear();
        held = held instanceof Set ? new HashSet<>(rows) : rows;
    }

    private void dropHeld() {
        held = held instanceof Set ? new HashSet<>() : new ArrayList<>();
        heldBytes = 0;
        sampled = 0;
    }

    private Collection<Tuple> sortedHeld() {
        if (order == null) {
            return held;
        }
        List<Tuple> rows = new ArrayList<>(held);
        rows.sort(order);
        return rows.size() > limit ? new ArrayList<>(rows.subList(0, (int) limit)) : rows;
    }

    private void refuseLostChange() {
        if (lostChange) {
            throw new IllegalStateException(
                    "rows were changed in a bag that is too large for memory, where changes are not kept; add the changed rows to a new bag");
        }
    }

    /** Whether there is room to convert all of a bag at once. */
    public static boolean fits(Bag bag) {
        if (bag.size() == 0 || (bag instanceof RowRange && bag.size() <= MOST_ROWS_BETWEEN_SAMPLES)) {
            return true;
        }
        // The first row tells how much converting adds, but the others may be far larger.
        long bytes = Math.max(
                bag.size() * ObjectVector.bytesOf(bag.iterator().next()),
                bag instanceof SpilledBag spilled ? spilled.batches().bytes() : 0);
        return bytes <= FLOOR_BYTES || bytes <= roomBytes();
    }

    private static long roomBytes() {
        return roomBytes(UserCodeContext.currentTask().spiller());
    }

    private static long roomBytes(Spiller spiller) {
        return Math.max(FLOOR_BYTES, spiller.memory().limit() / SHARE_OF_BUDGET);
    }

    private static <T> void inBatches(
            Iterator<T> rows, Function<T, trotter.language.value.Tuple> convert, Consumer<Batch> next) {
        while (rows.hasNext()) {
            BatchBuilder batch = new BatchBuilder();
            do {
                batch.add(convert.apply(rows.next()));
            } while (rows.hasNext() && batch.bytes() < BATCH_BYTES);
            next.accept(batch.build());
        }
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        holdAll();
        out.defaultWriteObject();
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        stored = List.of();
    }

    /** A tuple read from the stored rows, which tells its bag if a function changes it. */
    private static final class StoredTuple extends DefaultTuple {
        private static final long serialVersionUID = 1;

        private final transient @Nullable BagRows source;

        StoredTuple(List<@Nullable Object> fields, BagRows source) {
            mFields = fields;
            this.source = source;
        }

        @Override
        public void set(int index, @Nullable Object value) throws ExecException {
            changed();
            super.set(index, value);
        }

        @Override
        public void append(@Nullable Object value) {
            changed();
            super.append(value);
        }

        private void changed() {
            if (source != null && !source.stored.isEmpty()) {
                source.lostChange = true;
            }
        }
    }

    /** The held rows, with or without their null tuples. */
    private static final class HeldRows implements Iterator<Tuple> {
        private final Iterator<Tuple> rows;
        private final boolean keepsNulls;
        private @Nullable Tuple next;
        private boolean found;

        HeldRows(Iterator<Tuple> rows, boolean keepsNulls) {
            this.rows = rows;
            this.keepsNulls = keepsNulls;
        }

        @Override
        public boolean hasNext() {
            while (!found && rows.hasNext()) {
                next = rows.next();
                found = next != null || keepsNulls;
            }
            return found;
        }

        /** Null past the end, as on Apache Pig, where functions rely on it. */
        @Override
        public @Nullable Tuple next() {
            Tuple row = hasNext() ? next : null;
            found = false;
            return row;
        }

        /** Does nothing, as on Apache Pig. */
        @Override
        public void remove() {}
    }
}
