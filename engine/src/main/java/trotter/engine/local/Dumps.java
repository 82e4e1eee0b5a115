package trotter.engine.local;

import java.util.BitSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import trotter.engine.exchange.Exchange;
import trotter.engine.job.Job;
import trotter.engine.operator.GatherRows;
import trotter.engine.spill.BlockSerde;
import trotter.engine.spill.BlockStore;
import trotter.engine.stage.Stage;
import trotter.engine.stage.Step;
import trotter.engine.stage.TaskRunner;

/** Hands the rows of DUMPs to the job's client: each task's as soon as it and those before it have ended, or else at the end. */
final class Dumps {
    private final Job job;
    private final Map<Integer, Exchange> exchanges;
    private final BlockStore transport;
    private final TaskRunner runner;
    private final BitSet endedWriters = new BitSet();
    private int nextWriter;

    /** @param exchanges by the id of each DUMP's sink */
    Dumps(Job job, Map<Integer, Exchange> exchanges, BlockStore transport, TaskRunner runner) {
        this.job = job;
        this.exchanges = exchanges;
        this.transport = transport;
        this.runner = runner;
    }

    /** A slow client holds up the tasks that call this, so that rows do not pile up on disk. */
    synchronized void taskEnded(Stage stage, int index) {
        if (exchanges.size() != 1 || runner.failures().includeAll(exchanges.keySet())) {
            return;
        }
        Exchange exchange = exchanges.values().iterator().next();
        for (Step step : stage.steps()) {
            if (step.operation() instanceof GatherRows gather
                    && gather.exchange().id() == exchange.id()) {
                endedWriters.set(gather.firstWriter() + index);
            }
        }
        while (endedWriters.get(nextWriter)) {
            deliver(transport.take(exchange, nextWriter++));
        }
    }

    synchronized void deliverRest() {
        exchanges.forEach((sink, exchange) -> {
            if (!runner.failures().includeAll(Set.of(sink))) {
                deliver(transport.read(exchange, 0));
            }
        });
    }

    private void deliver(Iterator<byte[]> blocks) {
        job.deliver(BlockSerde.receive(blocks, runner.spiller()));
    }
}
