package trotter.engine.stage;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import trotter.engine.exchange.BlockEncoder;
import trotter.engine.exchange.Exchange;
import trotter.engine.exchange.Transport;
import trotter.engine.expression.ExpressionCompiler;
import trotter.engine.function.FunctionLibrary;
import trotter.engine.operator.Operator;
import trotter.engine.operator.OperatorContext;
import trotter.engine.operator.StoreRows;
import trotter.engine.spill.BlockSerde;
import trotter.engine.spill.Spiller;
import trotter.engine.spill.WriterMemory;
import trotter.engine.task.Resources;
import trotter.engine.task.TaskActivity;
import trotter.engine.task.TaskContext;
import trotter.engine.task.Warnings;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;

/**
 * Runs the tasks of one job in this JVM, for any back end.
 *
 * @param seed the job's own, from which each task's is made
 * @param cancelled asked between batches
 */
public record TaskRunner(
        Settings settings,
        FunctionLibrary functions,
        Map<Integer, Exchange> scalars,
        Transport transport,
        Spiller spiller,
        Warnings warnings,
        FailedSinks failures,
        RunningTasks running,
        long seed,
        BooleanSupplier cancelled) {
    /**
     * The stack size of a task's thread. Each step calls the next, and a script may chain thousands. Unused stack takes
     * no memory.
     */
    public static final long STACK_BYTES = 256L << 20;

    /**
     * Runs one task.
     *
     * @param pieces gives the pieces of the source to read, and then a negative number
     * @param sourceRows told the size of each batch that counts as input, and zero for any other
     * @param pieceBytes told how many bytes of the current piece are done, if the source knows
     */
    public TaskCounts run(
            Stage stage,
            int index,
            int attempt,
            IntSupplier pieces,
            IntConsumer sourceRows,
            LongConsumer pieceBytes,
            TaskActivity activity) {
        int number = stage.firstTask() + index;
        List<StepRunner> nodes = new ArrayList<>();
        StepTimers timers = new StepTimers(stage.label().span(), spiller.spilledByThisThread());
        running.started(timers);
        int[] piece = {0};
        try (Resources resources = new Resources()) {
            spiller.cores().take();
            resources.onClose(spiller.cores()::release);
            TaskContext task = new TaskContext(
                    settings,
                    warnings,
                    new SplittableRandom(seed + number).nextLong(),
                    number,
                    attempt,
                    resources,
                    spiller,
                    new WriterMemory(spiller),
                    activity);
            OperatorContext context = new OperatorContext(
                    task,
                    index,
                    () -> piece[0],
                    functions,
                    new ExpressionCompiler(functions, task, this::scalar),
                    transport,
                    spiller,
                    new BlockEncoder());
            FanOut first = new FanOut(timers.source);
            for (Step step : stage.steps()) {
                StepRunner node = new StepRunner(step, context, timers);
                (step.input() == Step.SOURCE ? first : nodes.get(step.input()).next).branches.add(node);
                nodes.add(node);
            }
            Operator counted = rows -> {
                sourceRows.accept(stage.readsInput() ? rows.size() : 0);
                return first.accept(rows);
            };
            piece[0] = pieces.getAsInt();
            while (piece[0] >= 0
                    && !failures.includeAll(stage.sinks())
                    && stage.source().read(piece[0], context, counted, pieceBytes)) {
                piece[0] = pieces.getAsInt();
            }
            // A user's storer may publish its output as it finishes, so first finish every other step that could fail.
            nodes.stream().filter(node -> !node.stores()).forEach(StepRunner::finish);
            nodes.stream().filter(StepRunner::stores).forEach(StepRunner::finish);
        } catch (ScriptException failure) {
            timers.source.failed = true;
            failures.add(stage.sinks(), failure.orAt(stage.label().span()));
        } catch (OutOfMemoryError error) {
            running.ranOutOfMemory(timers, error);
            throw error;
        } finally {
            running.ended(timers);
        }
        timers.switchTo(timers.source);
        Map<Integer, Map<String, Long>> files = new HashMap<>();
        for (StepRunner node : nodes) {
            if (node.stores() && node.operator != null) {
                // A UNION of a relation with itself has two steps for one sink.
                for (int sink : node.step.sinks()) {
                    files.computeIfAbsent(sink, absent -> new HashMap<>()).putAll(node.operator.files());
                }
            }
        }
        return new TaskCounts(
                timers.source.counts(),
                nodes.stream().map(node -> node.meter.counts()).toList(),
                files);
    }

    /** A scalar's relation, cut to two rows, which is enough to tell that it has too many. */
    private Batch scalar(int id) {
        Exchange exchange = Objects.requireNonNull(scalars.get(id));
        return transport.shared(exchange, Batch.class, () -> {
            BatchBuilder rows = new BatchBuilder();
            Iterator<Batch> batches = BlockSerde.receive(transport.read(exchange, 0), spiller);
            while (rows.size() < 2 && batches.hasNext()) {
                rows.append(batches.next());
            }
            return rows.build().slice(0, Math.min(2, rows.size()));
        });
    }

    /** Hands each batch to every step that still wants rows. */
    private final class FanOut implements Operator {
        private final List<StepRunner> branches = new ArrayList<>();
        private final StepTimers.Meter producer;

        FanOut(StepTimers.Meter producer) {
            this.producer = producer;
        }

        @Override
        public boolean accept(Batch rows) {
            if (cancelled.getAsBoolean()) {
                throw new CancellationException();
            }
            producer.rowsOut += rows.size();
            boolean wanted = false;
            for (int i = 0; i < branches.size(); i++) {
                wanted |= branches.get(i).accept(rows);
            }
            producer.stopped |= !wanted;
            return wanted;
        }
    }

    /**
     * Runs a step's operator, and catches its failure so that only the sinks that depend on the step fail. Anything else
     * that it throws leaves it the current step of the timers.
     */
    private final class StepRunner {
        private final Step step;
        private final StepTimers timers;
        private final StepTimers.Meter meter;
        private final FanOut next;
        private @Nullable Operator operator;
        private boolean wanted = true;

        StepRunner(Step step, OperatorContext context, StepTimers timers) {
            this.step = step;
            this.timers = timers;
            this.meter = new StepTimers.Meter(step.label().span());
            this.next = new FanOut(meter);
            StepTimers.Meter caller = timers.switchTo(meter);
            try {
                operator = failures.includeAll(step.sinks())
                        ? null
                        : step.operation().open(context, next);
            } catch (ScriptException failure) {
                fail(failure);
            }
            timers.switchTo(caller);
        }

        boolean accept(Batch batch) {
            if (operator == null || failures.includeAll(step.sinks())) {
                return false;
            }
            if (wanted && batch.size() > 0) {
                meter.rowsIn += batch.size();
                StepTimers.Meter caller = timers.switchTo(meter);
                try {
                    wanted = operator.accept(batch);
                } catch (ScriptException failure) {
                    fail(failure);
                }
                timers.switchTo(caller);
            }
            return wanted;
        }

        boolean stores() {
            return step.operation() instanceof StoreRows;
        }

        void finish() {
            if (cancelled.getAsBoolean()) {
                throw new CancellationException();
            }
            StepTimers.Meter caller = timers.switchTo(meter);
            try {
                if (operator != null && !failures.includeAll(step.sinks())) {
                    operator.finish();
                }
            } catch (ScriptException failure) {
                fail(failure);
            }
            timers.switchTo(caller);
        }

        private void fail(ScriptException failure) {
            meter.failed = true;
            wanted = false;
            failures.add(step.sinks(), failure.orAt(step.label().span()));
        }
    }
}
