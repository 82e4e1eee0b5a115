package trotter.engine.builtin.bloom;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.call.Slice;
import trotter.engine.text.ValueText;
import trotter.engine.vector.Batch;
import trotter.language.value.Bytes;

/**
 * The header of a Bloom filter as Hadoop stores it: -1, the number of hashes, the hash function's code in one byte and
 * the number of bits, all big-endian. The bits follow, lowest first. Filters are worked on in that form.
 */
record FilterShape(Hash hash, int hashes, int bits) {
    private static final int HEADER_BYTES = 13;
    private static final int VERSION = -1;

    /** From the arguments of BuildBloom's DEFINE. */
    static FilterShape of(List<String> options) {
        String usage =
                "DEFINE it as BuildBloom('jenkins', 'keys', 'false positive rate') or BuildBloom('jenkins', 'fixed', 'bits', 'hashes'), with positive numbers; the hash may also be 'murmur'";
        String name = options.size() < 3 ? "" : options.get(0).toLowerCase(Locale.ROOT);
        if (!name.contains("jenkins") && !name.contains("murmur")) {
            throw new IllegalArgumentException(usage);
        }
        int bits;
        int hashes;
        try {
            if (options.size() == 4) {
                bits = Integer.parseInt(options.get(2));
                hashes = Integer.parseInt(options.get(3));
            } else {
                int keys = Integer.parseInt(options.get(1));
                bits = (int) (-(keys * Math.log(Float.parseFloat(options.get(2)))) / (Math.log(2) * Math.log(2)));
                hashes = Math.max(1, (int) (0.7 * bits / keys));
            }
        } catch (NumberFormatException notNumber) {
            throw new IllegalArgumentException(usage, notNumber);
        }
        if (bits <= 0 || hashes <= 0) {
            throw new IllegalArgumentException(usage);
        }
        return new FilterShape(name.contains("jenkins") ? Hash.JENKINS : Hash.MURMUR, hashes, bits);
    }

    static FilterShape read(Slice filter) {
        ByteBuffer header = ByteBuffer.wrap(filter.data(), filter.start(), filter.length());
        if (filter.length() > HEADER_BYTES && header.getInt() == VERSION) {
            int hashes = header.getInt();
            int code = header.get();
            FilterShape shape = new FilterShape(code == 0 ? Hash.JENKINS : Hash.MURMUR, hashes, header.getInt());
            if ((code == 0 || code == 1) && hashes > 0 && shape.bits > 0 && shape.length() <= filter.length()) {
                return shape;
            }
        }
        throw new IllegalArgumentException("the filter is not the whole result of BuildBloom");
    }

    int length() {
        return HEADER_BYTES + (int) ((bits + 7L) / 8);
    }

    byte[] empty() {
        return ByteBuffer.allocate(length())
                .putInt(VERSION)
                .putInt(hashes)
                .put((byte) hash.ordinal())
                .putInt(bits)
                .array();
    }

    void add(byte[] filter, byte[] key) {
        for (int i = 0, seed = 0; i < hashes; i++) {
            seed = hash.of(key, seed);
            int bit = Math.abs(seed % bits);
            filter[HEADER_BYTES + bit / 8] |= (byte) (1 << (bit % 8));
        }
    }

    boolean mayHold(Slice filter, byte[] key) {
        for (int i = 0, seed = 0; i < hashes; i++) {
            seed = hash.of(key, seed);
            int bit = Math.abs(seed % bits);
            if ((filter.data()[filter.start() + HEADER_BYTES + bit / 8] & (1 << (bit % 8))) == 0) {
                return false;
            }
        }
        return true;
    }

    /** The printed form of a lone field, or of the tuple of several; null for a lone null. */
    static byte @Nullable [] keyOf(Batch rows, int row) {
        Object key = rows.width(row) == 1 ? rows.column(0).get(row) : rows.row(row);
        if (key instanceof Bytes bytes) {
            return bytes.array();
        }
        return key == null ? null : ValueText.of(key).getBytes(StandardCharsets.UTF_8);
    }
}
