package trotter.formats.orc.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Vector;

/**
 * Reads one column of a stripe, in order. A column has an entry for each value of the column around it, and its other
 * streams hold only the entries that are not null.
 */
abstract class ColumnReader {
    private static final int SKIPPED_AT_ONCE = 1 << 13;

    final Stripe stripe;
    final OrcType type;

    private final List<Seekable> indexed = new ArrayList<>();
    private final @Nullable BitDecoder present;

    ColumnReader(Stripe stripe, OrcType type) {
        this.stripe = stripe;
        this.type = type;
        present =
                stripe.has(type, Stripe.PRESENT) ? indexed(new BitDecoder(stripe.stream(type, Stripe.PRESENT))) : null;
    }

    static ColumnReader of(Stripe stripe, OrcType type) {
        if (type.isNested()) {
            return new NestedReader(stripe, type);
        }
        return switch (type.type().kind()) {
            case CHARARRAY, BYTEARRAY -> new TextReader(stripe, type);
            case BIGDECIMAL -> new DecimalReader(stripe, type);
            case DATETIME -> new TimeReader(stripe, type);
            case BOOLEAN -> new NumberReaders.Booleans(stripe, type);
            case FLOAT, DOUBLE -> new NumberReaders.Floats(stripe, type);
            default -> new NumberReaders.Integers(stripe, type);
        };
    }

    /**
     * The next rows. The vector may be lazy, but never reads a stream.
     *
     * @param values how many of the rows are not null
     */
    abstract Vector read(int count, int values, boolean @Nullable [] nulls) throws IOException;

    void skipValues(int values) throws IOException {
        read(values, values, null);
    }

    /** @param absent the rows that have no entry, and become null */
    final Vector read(int count, boolean @Nullable [] absent) throws IOException {
        boolean[] nulls = absent;
        if (present != null) {
            nulls = present.zeros(count - countSet(absent));
            nulls = absent == null ? nulls : either(absent, nulls);
        }
        int values = count - countSet(nulls);
        return read(count, values, values == count ? null : nulls);
    }

    /** An infinite date is read as null. */
    final boolean lacksNulls() {
        return present == null && type.category() != OrcType.Category.DATE;
    }

    final void skip(long entries) throws IOException {
        for (long left = entries; left > 0; left -= SKIPPED_AT_ONCE) {
            int count = (int) Math.min(left, SKIPPED_AT_ONCE);
            skipValues(present == null ? count : count - countSet(present.zeros(count)));
        }
    }

    /** Notes the next of the streams for which the index has positions. */
    final <T extends Seekable> T indexed(T stream) {
        indexed.add(stream);
        return stream;
    }

    /** Whether the index has the right number of positions for a row group. Some writers leave out or add a few. */
    boolean canSeek(int group) {
        int count = 0;
        for (Seekable stream : indexed) {
            count += stream.positions();
        }
        return stripe.positions(type, group).size() == count;
    }

    /** Moves to the start of a row group. That of the first needs no index. */
    void seek(int group) throws IOException {
        LongSupplier positions =
                group == 0 ? () -> 0 : stripe.positions(type, group).iterator()::next;
        for (Seekable stream : indexed) {
            stream.seek(positions);
        }
    }

    /** Puts each value at its row, with zero at the nulls. */
    static long[] spread(long[] values, boolean @Nullable [] nulls) {
        if (nulls == null) {
            return values;
        }
        long[] rows = new long[nulls.length];
        for (int row = 0, next = 0; next < values.length; row++) {
            int step = nulls[row] ? 0 : 1;
            rows[row] = values[next] & -step;
            next += step;
        }
        return rows;
    }

    /** Lengths as ints. It fails unless their sum is an int too. */
    static int[] lengths(long[] stored) {
        int[] lengths = new int[stored.length];
        long bits = 0;
        long sum = 0;
        for (int i = 0; i < stored.length; i++) {
            lengths[i] = (int) stored[i];
            bits |= stored[i];
            sum += stored[i];
        }
        RunDecoder.require((bits | sum) >>> 31 == 0);
        return lengths;
    }

    private static int countSet(boolean @Nullable [] flags) {
        int count = 0;
        for (int i = 0; flags != null && i < flags.length; i++) {
            count += flags[i] ? 1 : 0;
        }
        return count;
    }

    private static boolean[] either(boolean[] absent, boolean[] nullEntries) {
        boolean[] nulls = new boolean[absent.length];
        for (int row = 0, entry = 0; row < nulls.length; row++) {
            nulls[row] = absent[row] || nullEntries[entry++];
        }
        return nulls;
    }
}
