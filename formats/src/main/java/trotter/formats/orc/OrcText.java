package trotter.formats.orc;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.Utf8;
import trotter.engine.vector.BytesBuilder;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.Vector;
import trotter.formats.typed.FileScan;
import trotter.language.type.Kind;

/**
 * The text of one column in one stripe, without a copy. The library points all of a batch's values into one array, which
 * it never changes. It does not give a dictionary's ids, but an array that recurs is a dictionary, and a value's place
 * in it names its entry.
 */
final class OrcText {
    /** The table of places takes four times as much, and should stay in the cache. */
    private static final int MOST_DICTIONARY_BYTES = 1 << 16;

    private static final byte[] EMPTY = {};

    private final FileScan scan;
    private byte[] latest = EMPTY;

    /** For each place, one more than the id of the entry that starts there. The last place is for empty text. */
    private int[] idsByPlace = {};

    private int[] starts = {};
    private int[] lengths = {};
    private int entries;
    private @Nullable Vector dictionary;

    OrcText(FileScan scan) {
        this.scan = scan;
    }

    static BytesVector bytes(BytesColumnVector source, int size, boolean @Nullable [] nulls) {
        int[] starts = new int[size];
        int[] lengths = new int[size];
        byte[] data = EMPTY;
        for (int i = 0; i < size; i++) {
            if ((nulls == null || !nulls[i]) && source.length[i] != 0) {
                starts[i] = source.start[i];
                lengths[i] = source.length[i];
                if (data != EMPTY && data != source.vector[i]) {
                    return copied(source, size, nulls);
                }
                data = source.vector[i];
                if (starts[i] < 0 || lengths[i] < 0 || lengths[i] > data.length - starts[i]) {
                    throw new IllegalArgumentException("a value lies outside its stream");
                }
            }
        }
        return new BytesVector(Kind.BYTEARRAY, size, data, starts, lengths, nulls);
    }

    /** Under a branch of a union that no row takes, the library leaves the values of earlier batches. */
    private static BytesVector copied(BytesColumnVector source, int size, boolean @Nullable [] nulls) {
        BytesBuilder values = new BytesBuilder(Kind.BYTEARRAY, size);
        for (int i = 0; i < size; i++) {
            if (nulls != null && nulls[i]) {
                values.addNull();
            } else if (source.length[i] == 0) {
                values.add(EMPTY, 0, 0);
            } else {
                values.add(source.vector[i], source.start[i], source.length[i]);
            }
        }
        return values.build();
    }

    Vector text(BytesVector bytes) {
        if (bytes.data() != latest) {
            latest = bytes.data();
            idsByPlace = new int[0];
        } else if (latest.length <= MOST_DICTIONARY_BYTES) {
            Vector coded = withDictionary(bytes);
            if (coded != null) {
                return coded;
            }
        }
        return scan.text(bytes);
    }

    /** Null if a value is not UTF-8, which is reported for each row that has it. */
    private @Nullable Vector withDictionary(BytesVector bytes) {
        if (idsByPlace.length == 0) {
            idsByPlace = new int[latest.length + 1];
            starts = new int[16];
            lengths = new int[16];
            entries = 0;
            dictionary = null;
        }
        int[] ids = new int[bytes.size()];
        for (int i = 0; i < ids.length; i++) {
            int length = bytes.lengths()[i];
            int place = length == 0 ? latest.length : bytes.starts()[i];
            if (idsByPlace[place] == 0 && !add(place, length)) {
                return null;
            }
            ids[i] = bytes.isNull(i) ? -1 : idsByPlace[place] - 1;
        }
        if (dictionary == null || dictionary.size() < entries) {
            dictionary = new BytesVector(Kind.CHARARRAY, entries, latest, starts, lengths, null);
        }
        return new DictionaryVector(ids.length, dictionary, ids);
    }

    private boolean add(int place, int length) {
        if (!Utf8.isValid(latest, place, length)) {
            return false;
        }
        if (entries == starts.length) {
            starts = Arrays.copyOf(starts, 2 * entries);
            lengths = Arrays.copyOf(lengths, 2 * entries);
        }
        starts[entries] = length == 0 ? 0 : place;
        lengths[entries] = length;
        idsByPlace[place] = ++entries;
        return true;
    }
}
