package trotter.spark;

import java.io.Serializable;

/** A block in Spark's shuffle. It is a class because Kryo cannot serialise records. */
final class ShuffleRecord implements Serializable {
    private static final long serialVersionUID = 1;

    final int exchange;
    final int partition;
    final long order;
    final byte[] block;

    ShuffleRecord(int exchange, int partition, long order, byte[] block) {
        this.exchange = exchange;
        this.partition = partition;
        this.order = order;
        this.block = block;
    }
}
