package trotter.engine.spill;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import trotter.engine.memory.Cores;
import trotter.engine.memory.MemoryBudget;
import trotter.engine.memory.MemoryGate;
import trotter.engine.memory.Reservation;
import trotter.engine.memory.SpillFile;
import trotter.engine.memory.SpillFolder;
import trotter.language.setting.Settings;

/** The memory budget, the cores and the spill files of one job in one JVM. Threads share it. */
public final class Spiller implements AutoCloseable {
    /** Hashing or sorting rows takes about this many times their own size. */
    private static final int WORKING_COPIES = 3;

    /** Limits the rows that are hashed or sorted at once, so that each of their columns fits in one Java array. */
    private static final long MOST_BYTES = 512L << 20;

    private final SpillFolder folder;
    private final MemoryBudget memory;
    private final MemoryGate gate;
    private final int tasks;
    private final Cores cores;
    private final AtomicLong spilled = new AtomicLong();
    private final Map<Thread, AtomicLong> spilledByThread = new ConcurrentHashMap<>();
    private final SpillFile bags;

    /** @param tasks how many run at once */
    public Spiller(Settings settings, int tasks) {
        this.folder = new SpillFolder(settings);
        this.memory = new MemoryBudget(
                MemoryBudget.limit(settings, Runtime.getRuntime().maxMemory()));
        this.gate = new MemoryGate(memory);
        this.tasks = tasks;
        this.cores = new Cores(tasks);
        this.bags = newFile();
    }

    public MemoryBudget memory() {
        return memory;
    }

    public MemoryGate gate() {
        return gate;
    }

    public Cores cores() {
        return cores;
    }

    /** A file that the caller closes. */
    public SpillFile newFile() {
        return new SpillFile(folder, bytes -> {
            spilled.addAndGet(bytes);
            spilledByThisThread().addAndGet(bytes);
        });
    }

    /** A place for the rows of a large bag, which may be passed anywhere and so lasts as long as the job. */
    public SpilledBatches newBag() {
        return new SpilledBatches(bags);
    }

    public long spilledBytes() {
        return spilled.get();
    }

    /** A running count of the calling thread's share of {@link #spilledBytes}. */
    public AtomicLong spilledByThisThread() {
        return spilledByThread.computeIfAbsent(Thread.currentThread(), thread -> new AtomicLong());
    }

    /** How many bytes of rows a task may work on even if the budget is used up, so that it always makes progress. */
    public long assuredBytes() {
        return Math.min(MOST_BYTES, memory.limit() / 4 / tasks / WORKING_COPIES);
    }

    /** The same for buffers, such as those of a task's readers or writers, which need no working copies. */
    public long assuredBufferBytes() {
        return memory.limit() / 4 / tasks;
    }

    /** Whether rows of this size may be worked on in memory, reserving the room if so. */
    public boolean admits(Reservation reservation, long bytes) {
        return bytes <= MOST_BYTES && (reservation.growTo(WORKING_COPIES * bytes) || bytes <= assuredBytes());
    }

    /** The same for rows that stay while other steps run. Nothing is assured, since a stage may have hundreds of those. */
    public boolean admitsToKeep(Reservation reservation, long bytes) {
        return bytes <= MOST_BYTES && reservation.growTo(WORKING_COPIES * bytes, ceiling(bytes));
    }

    /**
     * Whether an operator may keep this many bytes buffered, or must flush them. It reserves twice as much, since its
     * arrays grow by doubling.
     */
    public boolean admitsBuffer(Reservation reservation, long bytes) {
        return reservation.growTo(2 * bytes, ceiling(bytes));
    }

    /** Small holdings may exceed the budget by a quarter in total, so that blocks do not become tiny. */
    private long ceiling(long bytes) {
        return bytes <= assuredBytes() ? memory.limit() + memory.limit() / 4 : memory.limit();
    }

    @Override
    public void close() {
        bags.close();
    }
}
