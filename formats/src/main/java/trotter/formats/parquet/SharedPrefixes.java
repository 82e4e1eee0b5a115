package trotter.formats.parquet;

import java.io.IOException;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.engine.vector.Words;
import trotter.language.type.Kind;

/**
 * Byte arrays that each start as the one before does, and store only the rest. Together they may be thousands of times as
 * large as their page, so only those that are asked for are put together.
 */
final class SharedPrefixes implements PageValues {
    private final byte[] page;
    private final int[] bounds;
    private final int[] prefixes;

    /** For each value, the nearest earlier one with a shorter prefix, whose suffix has the end of this one's prefix. */
    private final int[] sources;

    SharedPrefixes(int[] prefixes, PageBytes suffixes) throws IOException {
        this.page = suffixes.page();
        this.bounds = suffixes.bounds();
        this.prefixes = prefixes;
        sources = new int[prefixes.length];
        for (int i = 0; i < prefixes.length; i++) {
            if (prefixes[i] < 0 || prefixes[i] > (i == 0 ? 0 : length(i - 1))) {
                throw new IOException("a page is malformed");
            }
            int source = i - 1;
            while (source >= 0 && prefixes[source] >= prefixes[i]) {
                source = sources[source];
            }
            sources[i] = source;
        }
    }

    private int length(int value) {
        return prefixes[value] + bounds[value + 1] - bounds[value];
    }

    @Override
    public int[] lengths(int from, int count) {
        int[] lengths = new int[count];
        for (int i = 0; i < count; i++) {
            lengths[i] = length(from + i);
        }
        return lengths;
    }

    @Override
    public Vector range(int from, int count) {
        return select(Rows.range(0, count), from, count);
    }

    @Override
    public Vector select(int[] rows, int offset, int count) {
        int[] starts = new int[count];
        int[] lengths = new int[count];
        int size = 0;
        for (int i = 0; i < count; i++) {
            lengths[i] = length(rows[i] + offset);
            // A join repeats rows, which share one copy.
            boolean repeats = i > 0 && rows[i] == rows[i - 1];
            starts[i] = repeats ? starts[i - 1] : size;
            size = Math.addExact(size, repeats ? 0 : lengths[i]);
        }
        byte[] data = new byte[Math.addExact(size, Words.SLACK)];
        for (int i = 0; i < count; i++) {
            int value = rows[i] + offset;
            int prefix = prefixes[value];
            if (i > 0 && rows[i] == rows[i - 1] + 1) {
                System.arraycopy(data, starts[i - 1], data, starts[i], prefix);
            } else {
                copyPrefix(value, data, starts[i]);
            }
            Words.append(page, bounds[value], lengths[i] - prefix, data, starts[i] + prefix);
        }
        return new BytesVector(Kind.BYTEARRAY, count, data, starts, lengths, null);
    }

    private void copyPrefix(int value, byte[] target, int at) {
        for (int later = value; prefixes[later] > 0; later = sources[later]) {
            int source = sources[later];
            System.arraycopy(page, bounds[source], target, at + prefixes[source], prefixes[later] - prefixes[source]);
        }
    }
}
