package trotter.formats.orc;

import org.apache.hadoop.conf.Configuration;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.WriterImpl;

/**
 * The memory that the library's writer needs.
 *
 * @param fixedBytes what it holds for its columns, and leaves out of its own estimate
 * @param leastStripeBytes its estimate for a stripe whose buffers are all in use, and which is worth writing
 */
record OrcWriterSizes(long fixedBytes, long leastStripeBytes) {
    /** The arrays of a column's two encoders of whole numbers. */
    private static final int COLUMN_BYTES = 28 << 10;

    /** A hash table has 600 bytes in each bucket, and about this much by the time that the library judges its use. */
    private static final int HASH_TABLE_BYTES = 10 << 20;

    private static final int TREE_BYTES = 160 << 10;
    private static final int LEAST_DATA_BYTES = 2 << 20;

    /** Chooses the dictionaries and the size of the buffers that a budget has room for, and sets them in the options. */
    static OrcWriterSizes fit(OrcFile.WriterOptions options, TypeDescription type, long budget) {
        Configuration configuration = options.getConfiguration();
        long texts = OrcTypes.count(type, column -> switch (column.getCategory()) {
            case STRING, CHAR, VARCHAR -> true;
            default -> false;
        });
        // A sorted tree makes a STORE of text a fifth slower.
        boolean hashes = texts * HASH_TABLE_BYTES <= budget / 16;
        OrcConf.DICTIONARY_IMPL.setString(configuration, hashes ? "hash" : "rbtree");
        long dictionaryBytes = texts * (hashes ? HASH_TABLE_BYTES : TREE_BYTES);
        if (dictionaryBytes > budget / 4) {
            OrcConf.DICTIONARY_KEY_SIZE_THRESHOLD.setDouble(configuration, 0);
            dictionaryBytes = 0;
        }
        // Otherwise it ignores a lower limit on its stripe until it has had 5,000 more rows.
        OrcConf.ROWS_BETWEEN_CHECKS.setLong(configuration, 0);
        int columns = type.getMaximumId() + 1;
        int buffer = WriterImpl.getEstimatedBufferSize(
                Math.min(options.getStripeSize(), budget / 8), columns, options.getBufferSize());
        options.bufferSize(buffer);
        return new OrcWriterSizes(
                (long) columns * COLUMN_BYTES + dictionaryBytes, 6L * columns * buffer + LEAST_DATA_BYTES);
    }
}
