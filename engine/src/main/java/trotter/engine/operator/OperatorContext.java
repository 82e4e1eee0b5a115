package trotter.engine.operator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import trotter.engine.exchange.BlockDecoder;
import trotter.engine.exchange.Exchange;
import trotter.engine.exchange.Transport;
import trotter.engine.expression.ExpressionCompiler;
import trotter.engine.function.FunctionLibrary;
import trotter.engine.memory.MemoryBudget;
import trotter.engine.memory.Reservation;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;

/**
 * All that the operators of one task share.
 *
 * @param index the task's place among those of its stage
 */
public record OperatorContext(
        TaskContext task,
        int index,
        FunctionLibrary functions,
        ExpressionCompiler compiler,
        Transport transport,
        MemoryBudget memory) {
    /** A share of the budget that is given back when the task ends. */
    public Reservation reservation() {
        Reservation reservation = new Reservation(memory);
        task.resources().onClose(reservation::release);
        return reservation;
    }

    /** The batches of one partition, in order. */
    public Iterable<Batch> batches(Exchange exchange, int partition) {
        return batches(transport, exchange, partition);
    }

    public static Iterable<Batch> batches(Transport transport, Exchange exchange, int partition) {
        return () -> new Iterator<>() {
            private final Iterator<byte[]> blocks = transport.read(exchange, partition);

            @Override
            public boolean hasNext() {
                return blocks.hasNext();
            }

            @Override
            public Batch next() {
                return BlockDecoder.decode(blocks.next());
            }
        };
    }

    /** One partition as one batch. */
    public Batch collect(Exchange exchange, int partition) {
        List<Batch> batches = new ArrayList<>();
        batches(exchange, partition).forEach(batches::add);
        return BatchBuilder.concatenate(batches);
    }

    /** Pushes rows in the given order, a batch at a time, and returns false if no more are wanted. */
    public boolean push(Batch rows, int[] order, Operator next) {
        int batchRows = task.batchRows();
        for (int from = 0; from < order.length; from += batchRows) {
            int to = Math.min(order.length, from + batchRows);
            if (!next.accept(rows.gather(Arrays.copyOfRange(order, from, to), to - from))) {
                return false;
            }
        }
        return true;
    }
}
