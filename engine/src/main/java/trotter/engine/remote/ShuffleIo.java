package trotter.engine.remote;

import java.util.Iterator;
import trotter.engine.exchange.Exchange;

/** How one task's blocks come and go. It is a {@link Transport} less what is the same in every cluster. */
public interface ShuffleIo {
    /** @param order ascends with the writer, and then with each block that it writes */
    void write(Exchange exchange, int partition, long order, byte[] block);

    /** See {@link Transport#read}. */
    Iterator<byte[]> read(Exchange exchange, int partition);

    /** The writer of a block with this place in the order. */
    static int writer(long order) {
        return (int) (order >>> Integer.SIZE);
    }
}
