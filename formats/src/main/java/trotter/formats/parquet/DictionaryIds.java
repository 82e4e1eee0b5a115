package trotter.formats.parquet;

import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.Vector;

/** A page whose values are entries of its chunk's dictionary. */
record DictionaryIds(RleDecoder ids, Vector dictionary) implements PageValues {
    @Override
    public Vector range(int from, int count) {
        int[] read = new int[count];
        ids.read(from, count, read);
        return checked(read);
    }

    @Override
    public Vector select(int[] rows, int offset, int count) {
        int[] read = new int[count];
        ids.select(rows, offset, count, read);
        return checked(read);
    }

    @Override
    public int @Nullable [] lengths(int from, int count) {
        return dictionary instanceof BytesVector && range(from, count).flat() instanceof BytesVector text
                ? text.lengths()
                : null;
    }

    private Vector checked(int[] read) {
        if (!allBelow(read, dictionary.size())) {
            throw new IllegalArgumentException("a value is not in its column's dictionary");
        }
        return DictionaryVector.complete(read.length, dictionary, read);
    }

    private static boolean allBelow(int[] values, int limit) {
        int signs = 0;
        for (int value : values) {
            signs |= value | (limit - 1 - value);
        }
        return signs >= 0;
    }
}
