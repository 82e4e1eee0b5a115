package trotter.engine.operator;

import java.io.Serializable;
import java.util.List;
import java.util.function.LongConsumer;
import trotter.engine.exchange.Exchange;

/** Where a stage's rows come from, as plain data. A task reads some of its pieces, in ascending order. */
public interface RowSource extends Serializable {
    int pieces();

    /** Pushes one piece's rows, and returns false if no more are wanted. */
    boolean read(int piece, OperatorContext context, Operator next);

    /** Reads a piece, and tells now and then how many of its bytes are done, if the source knows. */
    default boolean read(int piece, OperatorContext context, Operator next, LongConsumer bytesDone) {
        return read(piece, context, next);
    }

    /** The exchanges whose partitions are its pieces. */
    List<Exchange> reads();
}
