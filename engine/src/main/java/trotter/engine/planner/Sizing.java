package trotter.engine.planner;

import trotter.language.plan.Distribution;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;

/**
 * Chooses how many tasks and partitions a job's stages have.
 *
 * @param small whether the whole input is so small that the result is that of one task, with keys in Apache Pig's order
 * @param mostReducers the most tasks that a cluster gives a stage after a shuffle, unless PARALLEL sets the number
 * @param reducerBytes the most input for each such task, until there are {@code mostReducers} of them
 */
public record Sizing(
        boolean small,
        BackendCapacity capacity,
        long splitBytes,
        int defaultParallel,
        long mostReducers,
        long reducerBytes) {
    /** A partition of this fraction of a split is merged or sorted inside a core's own cache. */
    private static final int PARTITIONS_PER_SPLIT = 8;

    /** More partitions make a shuffle's blocks too small, so there are more only if memory demands it. */
    private static final int USUAL_PARTITIONS = 256;

    private static final int MOST_PARTITIONS = 4096;
    /** Past this, looking rows up in one table misses the cache so often that a shuffle is as quick. */
    private static final long MOST_BROADCAST_BYTES = 256 << 20;

    /** A runtime filter of more keys would cost more to make and to hold than it saves. */
    private static final long MOST_KEY_BYTES = 32 << 20;

    private static final long LEAST_KEY_BYTES = 1 << 20;

    private static final int TASKS_PER_SLOT = 8;

    /** About how many times the size of its columns a relation takes while it is hashed or sorted. */
    private static final int EXPANSION = 4;

    public static Sizing of(Settings settings, long inputBytes, BackendCapacity capacity) {
        return new Sizing(
                inputBytes < settings.number(Setting.SMALL_INPUT_BYTES),
                capacity,
                splitBytes(settings),
                (int) Math.min(MOST_PARTITIONS, settings.number(Setting.DEFAULT_PARALLEL)),
                Math.max(1, settings.number(Setting.MOST_REDUCERS)),
                Math.max(1, settings.number(Setting.REDUCER_BYTES)));
    }

    public int slots() {
        return capacity.slots();
    }

    public static long splitBytes(Settings settings) {
        return Math.max(1, settings.number(Setting.SPLIT_BYTES));
    }

    /** The least input that is worth a task of its own after an exchange. */
    public long partitionBytes() {
        return Math.max(1, splitBytes / PARTITIONS_PER_SPLIT);
    }

    int scanTasks(long bytes, int splits) {
        return small ? 1 : (int) Math.max(1, Math.min(splits, ceilDiv(bytes, taskBytes(bytes))));
    }

    /**
     * The input of one task: enough that one wave of tasks fills all slots, within the back end's limits on splits for
     * each task.
     */
    private long taskBytes(long bytes) {
        long splits = ceilDiv(ceilDiv(bytes, slots()), splitBytes);
        return Math.max(capacity.tasks().leastSplits, Math.min(capacity.tasks().mostSplits, splits)) * splitBytes;
    }

    private static long ceilDiv(long bytes, long each) {
        return bytes <= 0 ? 0 : (bytes - 1) / each + 1;
    }

    /** The number of part files that the script asks for, or zero. */
    int parallel(Distribution distribution) {
        return distribution.parallel() > 0 ? Math.min(MOST_PARTITIONS, distribution.parallel()) : defaultParallel;
    }

    int partitions(long bytes, int parallel) {
        long forSpeed =
                Math.max(slots(), Math.min(USUAL_PARTITIONS, bytes / Math.max(1, partitionBytes() / EXPANSION)));
        long forMemory = Math.min(MOST_PARTITIONS, bytes / Math.max(1 << 20, capacity.taskMemory() / EXPANSION));
        return (int) Math.max(Math.max(1, parallel), small ? 1 : Math.max(forSpeed, forMemory));
    }

    /**
     * The number of tasks after a shuffle. Local threads get many, since they divide partitions by their real sizes. A
     * cluster's tasks are fixed beforehand, from the estimate.
     */
    int tasks(int pieces, long bytes) {
        long wanted = capacity.tasks() == BackendCapacity.Tasks.THREADS
                ? (long) slots() * TASKS_PER_SLOT
                : Math.min(mostReducers, ceilDiv(bytes, Math.min(reducerBytes, taskBytes(bytes))));
        return small ? 1 : (int) Math.max(1, Math.min(pieces, wanted));
    }

    /**
     * How large a relation may be hashed in memory, beside those that the job already holds. It leaves half the budget
     * free, since a broadcast that turns out too large is far slower than a shuffle.
     */
    long broadcastRoom(long alreadyBroadcast) {
        return Math.min(MOST_BROADCAST_BYTES, capacity.broadcastMemory() / 2 / EXPANSION - alreadyBroadcast);
    }

    /** Whether work on this many bytes takes longer than it does to start another stage. */
    boolean isWorthAStage(long bytes) {
        return bytes >= (capacity.tasks() == BackendCapacity.Tasks.CLUSTER ? taskBytes(0) : partitionBytes());
    }

    /** How many bytes of keys a runtime filter may be made from. */
    long mostKeyBytes() {
        return Math.max(LEAST_KEY_BYTES, Math.min(MOST_KEY_BYTES, capacity.broadcastMemory() / EXPANSION));
    }

    /**
     * Whether to gather keys of this estimated size for a runtime filter. Local threads try even in a small heap: there are
     * often far fewer, and if not they only spill.
     */
    boolean isWorthFiltering(long keyBytes) {
        return capacity.tasks() == BackendCapacity.Tasks.THREADS
                ? keyBytes <= MOST_BROADCAST_BYTES
                : keyBytes <= broadcastRoom(0);
    }
}
