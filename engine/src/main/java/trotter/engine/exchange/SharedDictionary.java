package trotter.engine.exchange;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import trotter.engine.key.ColumnWords;
import trotter.engine.key.KeyTable;
import trotter.engine.memory.MemoryBudget;
import trotter.engine.memory.Reservation;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.type.Kind;

/**
 * The values of one column of a shuffle whose writers and readers are in one JVM. Its blocks then hold each value's
 * code, and its readers all get the same dictionary. Threads share it.
 */
public final class SharedDictionary {
    /** With more entries than this, values repeat too little for codes to save much. */
    private static final int MOST_ENTRIES = 1 << 15;

    private final KeyTable table = new KeyTable();
    private final Reservation reservation;
    private final long ceiling;
    private volatile boolean full;
    private @Nullable Vector entries;

    public SharedDictionary(MemoryBudget memory) {
        reservation = new Reservation(memory);
        ceiling = memory.limit() / 2;
        table.add(Batch.of(1, new NullVector(1)));
    }

    /** Whether a loaded column already has a small dictionary, of values that are much wider than their codes. */
    public static boolean suits(Vector column) {
        return column instanceof DictionaryVector coded && coded.dictionary().size() <= MOST_ENTRIES && canHold(column);
    }

    /** Gives one writer the codes of loaded columns, in an array that it reuses, or null once it takes no more. */
    public Function<Vector, @Nullable Vector> coder() {
        ColumnWords codes = new ColumnWords(this::add);
        return column -> full || !(canHold(column) || column instanceof NullVector)
                ? null
                : new NumberVector(Kind.INT, column.size(), codes.of(column), null);
    }

    /** The values with these codes. Every writer must have ended. */
    Vector decode(long[] codes) {
        int[] ids = new int[codes.length];
        int signs = 0;
        for (int row = 0; row < ids.length; row++) {
            ids[row] = (int) codes[row] - 1;
            signs |= ids[row];
        }
        return signs < 0
                ? new DictionaryVector(ids.length, entries(), ids)
                : DictionaryVector.complete(ids.length, entries(), ids);
    }

    public synchronized void release() {
        reservation.release();
    }

    /** Values of other kinds, such as datetimes, may be equal as keys and yet differ. */
    private static boolean canHold(Vector column) {
        Vector values = column instanceof DictionaryVector coded ? coded.dictionary() : column;
        return values instanceof BytesVector || (values instanceof NumberVector numbers && numbers.isFloating());
    }

    private synchronized void add(Vector values, long[] codes) {
        int[] numbers = table.add(Batch.of(values.size(), values));
        for (int row = 0; row < values.size(); row++) {
            codes[row] = numbers[row];
        }
        full |= table.size() > MOST_ENTRIES || !reservation.growTo(table.bytes(), ceiling);
    }

    /** The entries leave out null, whose code is zero, so that a column without nulls is known to have none. */
    private synchronized Vector entries() {
        if (entries == null) {
            entries = VectorBuilder.unboxed(table.keys().slice(1, table.size()).column(0));
        }
        return entries;
    }
}
