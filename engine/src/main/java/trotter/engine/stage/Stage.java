package trotter.engine.stage;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import trotter.engine.exchange.Exchange;
import trotter.engine.io.Split;
import trotter.engine.operator.RowSource;
import trotter.engine.operator.SamplingLoader;
import trotter.engine.operator.ScanSplits;
import trotter.language.plan.Label;

/**
 * A tree of steps from one source to one or more sinks or exchanges. It is plain data, for tasks in any JVM.
 *
 * @param after the ids of the stages that must end first
 * @param sinks the ids of the sinks that fail if the source does
 * @param tasks how many tasks it may have; writers and part files are numbered to leave room for all
 * @param exactTasks whether it must have that many, because PARALLEL asked for them
 * @param firstTask the number of its first task among all those of the job
 * @param bytes an estimate of its input
 */
public record Stage(
        int id,
        RowSource source,
        Label label,
        List<Step> steps,
        Set<Integer> after,
        Set<Integer> sinks,
        int tasks,
        boolean exactTasks,
        int firstTask,
        long bytes)
        implements Serializable {
    /** Whether its source's rows count as rows read: it scans a LOAD, and not just to take a sample. */
    public boolean readsInput() {
        return source instanceof ScanSplits scan && !(scan.loader() instanceof SamplingLoader);
    }

    /** A copy that scans these splits in place of its own. A stage that scans no LOAD is returned as it is. */
    public Stage withSplits(List<Split> splits) {
        return source instanceof ScanSplits scan
                ? new Stage(
                        id,
                        new ScanSplits(scan.load(), scan.loader(), splits, scan.late()),
                        label,
                        steps,
                        after,
                        sinks,
                        tasks,
                        exactTasks,
                        firstTask,
                        bytes)
                : this;
    }

    /** Whether any task may take any piece of the source. */
    public boolean piecesAreInterchangeable() {
        return steps.stream().noneMatch(step -> step.operation().dependsOnTask());
    }

    /**
     * Cuts the source's pieces into runs of about equal size, one for each task.
     *
     * @param leastBytes fewer tasks are made, and so fewer part files, where each would get less than this
     * @return where each task's pieces start, and one more entry for the end
     */
    public int[] divide(long[] pieceBytes, long leastBytes) {
        if (exactTasks && tasks == pieceBytes.length) {
            // A custom partitioner has chosen each row's part file, so each task must get exactly its own partition.
            return IntStream.rangeClosed(0, tasks).toArray();
        }
        long total = Arrays.stream(pieceBytes).sum();
        int count = exactTasks
                ? tasks
                : (int) Math.max(1, Math.min(Math.min(tasks, pieceBytes.length), total / Math.max(1, leastBytes)));
        int[] starts = new int[count + 1];
        long before = 0;
        int piece = 0;
        for (int task = 1; task < count; task++) {
            while (piece < pieceBytes.length && before + pieceBytes[piece] / 2.0 <= (double) total * task / count) {
                before += pieceBytes[piece++];
            }
            starts[task] = piece;
        }
        starts[count] = pieceBytes.length;
        return exactTasks || pieceBytes.length == 0
                ? starts
                : Arrays.stream(starts).distinct().toArray();
    }

    /** The exchanges that its steps write. */
    public List<Exchange> writes() {
        return steps.stream()
                .flatMap(step -> step.operation().writes().stream())
                .distinct()
                .toList();
    }
}
