package trotter.engine.exchange;

import java.util.Iterator;
import java.util.function.Supplier;

/** How a back end moves blocks. It knows nothing of what they hold. */
public interface Transport {
    /** Each writer of an exchange has its own number. */
    void write(Exchange exchange, int partition, int writer, byte[] block);

    /**
     * A partition's blocks, by writer and then in the order written. Unless the exchange is a broadcast, a task reads
     * each partition once, in ascending order, and within a partition its exchanges in the order of their ids.
     */
    Iterator<byte[]> read(Exchange exchange, int partition);

    /** Something made from a broadcast once, for all the tasks of a JVM. */
    <T> T shared(Exchange exchange, Class<T> type, Supplier<T> make);

    /** Something shared that holds part of the budget until its exchange is done with. */
    interface Held {
        void release();
    }
}
