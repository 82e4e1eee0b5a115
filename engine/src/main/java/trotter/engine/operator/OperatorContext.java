package trotter.engine.operator;

import java.util.function.IntSupplier;
import trotter.engine.exchange.BlockEncoder;
import trotter.engine.exchange.Exchange;
import trotter.engine.exchange.Transport;
import trotter.engine.expression.ExpressionCompiler;
import trotter.engine.function.FunctionLibrary;
import trotter.engine.memory.Reservation;
import trotter.engine.spill.BlockSerde;
import trotter.engine.spill.Spiller;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;

/**
 * All that the operators of one task share.
 *
 * @param index the task's place among those of its stage
 * @param piece gives the piece of the stage's source that is being read
 * @param encoder serves all the task's steps, since it keeps room for the largest block that it has written
 */
public record OperatorContext(
        TaskContext task,
        int index,
        IntSupplier piece,
        FunctionLibrary functions,
        ExpressionCompiler compiler,
        Transport transport,
        Spiller spiller,
        BlockEncoder encoder) {
    /** A share of the budget that is given back when the task ends. */
    public Reservation reservation() {
        Reservation reservation = new Reservation(spiller.memory());
        task.resources().onClose(reservation::release);
        return reservation;
    }

    /** A context for repeating another task's work without repeating its warnings. It has no scalars. */
    public OperatorContext muted() {
        TaskContext muted = task.muted();
        return new OperatorContext(
                muted,
                index,
                piece,
                functions,
                new ExpressionCompiler(functions, muted, id -> Batch.of(0)),
                transport,
                spiller,
                encoder);
    }

    /** The batches of one partition, in order. */
    public Iterable<Batch> batches(Exchange exchange, int partition) {
        return () -> BlockSerde.receive(
                transport.read(exchange, partition), spiller, column -> transport.dictionary(exchange, column));
    }

    /** A small broadcast as one batch. */
    public Batch collect(Exchange exchange) {
        BatchBuilder rows = new BatchBuilder();
        batches(exchange, 0).forEach(rows::append);
        return rows.build();
    }

    public void send(Batch rows, Exchange exchange, int partition, int writer) {
        BlockSerde.send(rows, encoder, block -> transport.write(exchange, partition, writer, block));
    }

    /** Pushes rows in the given order, a batch at a time, and returns false if no more are wanted. */
    public boolean push(Batch rows, int[] order, Operator next) {
        return rows.inBatches(order, task.batchRows(), next::accept);
    }
}
