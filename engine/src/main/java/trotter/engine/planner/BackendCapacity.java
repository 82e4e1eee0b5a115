package trotter.engine.planner;

import trotter.engine.memory.MemoryBudget;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;

/**
 * What a back end can run.
 *
 * @param slots how many tasks run at once
 * @param taskMemory the budget that each of them can count on
 */
public record BackendCapacity(Tasks tasks, int slots, long taskMemory) {
    /** A guess, since a shared cluster's free slots are not known beforehand. It affects only the size of tasks. */
    private static final int CLUSTER_SLOTS = 64;

    /** Where tasks run. The more a task costs to start, the more splits it takes. */
    public enum Tasks {
        THREADS(1, 1),
        /** Scheduled by Hadoop or Spark on this machine. */
        LOCAL(1, 64),
        CLUSTER(8, 64);

        final int leastSplits;
        final int mostSplits;

        Tasks(int leastSplits, int mostSplits) {
            this.leastSplits = leastSplits;
            this.mostSplits = mostSplits;
        }
    }

    /** Each task has batches and buffers in flight that the budget does not count. */
    private static final long HEAP_PER_SLOT = 24 << 20;

    /** The cores and heap of this JVM. */
    public static BackendCapacity here(Tasks tasks, Settings settings) {
        long set = settings.number(Setting.THREADS);
        Runtime runtime = Runtime.getRuntime();
        int slots = (int)
                (set > 0
                        ? Math.min(set, 1024)
                        : Math.max(1, Math.min(runtime.availableProcessors(), runtime.maxMemory() / HEAP_PER_SLOT)));
        return new BackendCapacity(tasks, slots, MemoryBudget.limit(settings, runtime.maxMemory()) / slots);
    }

    /** JVMs elsewhere, each with this heap and this many tasks at once. */
    public static BackendCapacity cluster(long heap, int tasksPerJvm, Settings settings) {
        return new BackendCapacity(Tasks.CLUSTER, CLUSTER_SLOTS, MemoryBudget.limit(settings, heap) / tasksPerJvm);
    }

    /** How many splits' worth of input one of unknown size is taken for. On a cluster it fills a task. */
    int unsizedSplits() {
        return tasks == Tasks.CLUSTER ? tasks.mostSplits : 0;
    }

    /** The memory for a task's broadcasts. Local threads share one copy, so they pool their budgets. */
    long broadcastMemory() {
        return tasks == Tasks.THREADS ? taskMemory * slots : taskMemory;
    }
}
