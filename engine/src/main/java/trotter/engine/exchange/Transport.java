package trotter.engine.exchange;

import java.util.Iterator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends and fetches the blocks of exchanges, without knowing what they hold. Each back end implements it. */
public interface Transport {
    /** Sends a block. Each task that writes to an exchange has its own writer number. */
    void write(Exchange exchange, int partition, int writer, byte[] block);

    /**
     * A partition's blocks, by writer and then in the order written. Unless the exchange is a broadcast, a task reads
     * each partition once, in ascending order, and within a partition its exchanges in the order of their ids.
     */
    Iterator<byte[]> read(Exchange exchange, int partition);

    /** The dictionary of one column of a shuffle. It is null unless all the job's tasks run in this JVM. */
    default @Nullable SharedDictionary dictionary(Exchange exchange, int column) {
        return null;
    }

    /** Returns a value that is made from a broadcast, such as a hash table. It is made once, and tasks may share it. */
    <T> T shared(Exchange exchange, Class<T> type, Supplier<T> make);

    /** A {@link #shared} value that holds reserved memory, which is released when its exchange is dropped. */
    interface Releasable {
        void release();
    }
}
