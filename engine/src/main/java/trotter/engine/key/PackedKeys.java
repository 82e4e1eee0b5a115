package trotter.engine.key;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Unit;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.type.Kind;
import trotter.language.value.Values;

/** A batch of keys as the words of a {@link KeyPacking}. One thread reuses it for batch after batch. */
final class PackedKeys {
    /** So many leading rows show whether a batch has runs of equal keys. */
    private static final int SAMPLED_ROWS = 64;

    final KeyPacking packing;

    /** Each word of every row. After {@link #hashRuns}, of the first row of every run. */
    final long[][] words;

    int[] hashes = {};
    int[] spare = {};
    int count;

    private final KeyField.Reader[] readers;
    private final boolean adding;
    private int rows;

    /** The run of each row, if there are fewer runs than rows. */
    private int[] runs = {};

    private boolean @Nullable [] rejected;

    /** @param adding whether text that the packing numbers may be new */
    PackedKeys(KeyPacking packing, boolean adding) {
        this.packing = packing;
        this.adding = adding;
        this.words = new long[packing.width()][0];
        this.readers = new KeyField.Reader[packing.fields().size()];
        for (int i = 0; i < readers.length; i++) {
            readers[i] = packing.fields().get(i).reader(adding);
        }
    }

    /** Returns false if the packing has no words for some row. */
    boolean pack(Batch keys) {
        start(keys.size());
        for (int row = 0; (keys.widths() != null || keys.columnCount() != readers.length) && row < rows; row++) {
            if (keys.width(row) != readers.length || keys.isNull(row)) {
                reject(row);
            }
        }
        for (int i = 0; i < readers.length; i++) {
            readers[i].pack(only(packing.fields().get(i), keys.encoded(i).loaded()), this);
        }
        return rejected == null;
    }

    /** The words that {@link #pack} gave, in arrays that the next batch reuses. */
    Batch asColumns() {
        Vector[] columns = new Vector[words.length];
        for (int word = 0; word < columns.length; word++) {
            columns[word] = new NumberVector(Kind.LONG, rows, words[word], null);
        }
        return Batch.of(rows, columns);
    }

    /** Takes a range of rows whose leading columns came from {@link #asColumns}. */
    void load(Batch packed, int from, int to) {
        start(to - from);
        for (int word = 0; word < words.length; word++) {
            System.arraycopy(((NumberVector) packed.column(word)).values(), from, words[word], 0, rows);
        }
    }

    private void start(int size) {
        rows = size;
        count = size;
        rejected = null;
        if (hashes.length < size) {
            hashes = new int[size];
            spare = new int[size];
            runs = new int[size];
            for (int word = 0; word < words.length; word++) {
                words[word] = new long[size];
            }
        }
    }

    /** Notes that a row's key cannot be in the table. Its words may be anything that the packing has room for. */
    void reject(int row) {
        if (rejected == null) {
            rejected = new boolean[rows];
        }
        rejected[row] = true;
    }

    /** Keeps one row of each run of equal keys, if runs are common, and hashes the rows that are left. */
    void hashRuns() {
        int sampled = Math.min(rows, SAMPLED_ROWS);
        if (sampled > 1 && numberRuns(sampled) <= sampled * 2 / 3) {
            count = numberRuns(rows);
            for (long[] word : words) {
                compact(word, runs, rows);
            }
        }
        hashRows();
    }

    void hashRows() {
        hash(words, count, hashes);
    }

    /** Turns the numbers of the rows that were looked up into those of all rows. */
    void finish(int[] numbers) {
        if (count < rows) {
            expand(numbers, runs, rows);
        }
        for (int row = 0; rejected != null && row < rows; row++) {
            numbers[row] = rejected[row] ? -1 : numbers[row];
        }
    }

    /** Hashes keys whose words lie in one array for each. */
    static void hash(long[][] words, int count, int[] hashes) {
        for (int word = 0; word < words.length; word += 2) {
            stir(words[word], words[Math.min(word + 1, words.length - 1)], word == 0 ? 0 : -1, count, hashes);
        }
    }

    /** Stirs two words of each key, which may be the same word, into the kept bits of its hash. */
    private static void stir(long[] ones, long[] others, int kept, int count, int[] hashes) {
        for (int i = 0; i < count; i++) {
            // The factor is even, so that a word that is given twice is multiplied by an odd number and loses no bit.
            long both = ones[i] + (others[i] + (hashes[i] & kept)) * (KeyHashes.ODD + 1);
            hashes[i] = (int) (KeyHashes.stir(both) >>> 32);
        }
    }

    /** Returns how many runs the leading rows have. */
    private int numberRuns(int size) {
        Arrays.fill(runs, 0, size, 0);
        for (long[] word : words) {
            markChanges(word, runs, size);
        }
        return Rows.accumulate(runs, size) + 1;
    }

    private static void markChanges(long[] words, int[] changes, int size) {
        for (int row = 1; row < size; row++) {
            long difference = words[row] ^ words[row - 1];
            changes[row] |= (int) ((difference | -difference) >>> 63);
        }
    }

    private static void compact(long[] words, int[] runs, int size) {
        for (int row = 0; row < size; row++) {
            words[runs[row]] = words[row];
        }
    }

    private static void expand(int[] numbers, int[] runs, int size) {
        for (int row = size - 1; row >= 0; row--) {
            numbers[row] = numbers[runs[row]];
        }
    }

    /**
     * The column as a vector of a field's kind and unit, or of nulls. Other rows are rejected. A key that is only looked up may
     * be converted to the unit, but one that is added must keep its zone or scale.
     */
    private Vector only(KeyField field, Vector column) {
        Unit unit = field.unit();
        if (column instanceof NullVector
                || (KeyField.kindOf(column) == field.kind() && Objects.equals(unit, FixedPointVector.unitOf(column)))) {
            return column;
        }
        VectorBuilder values = new VectorBuilder(rows);
        for (int row = 0; row < rows; row++) {
            Object value = column.get(row);
            Object key = value == null || unit == null || adding ? value : unit.convert(value);
            boolean fits = unit == null ? Values.kindOf(key) == field.kind() : unit.holds(key);
            values.add(fits ? key : null);
            if (!fits && value != null) {
                reject(row);
            }
        }
        return values.build();
    }
}
