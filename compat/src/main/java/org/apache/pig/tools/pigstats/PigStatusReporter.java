package org.apache.pig.tools.pigstats;

import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.UserCodeContext;

/** Counters and signs of life. Outside a script there are no counters, and asking for one gives null. */
public class PigStatusReporter extends StatusReporter implements Progressable {
    private static final PigStatusReporter INSTANCE = new PigStatusReporter();

    private PigStatusReporter() {}

    public static PigStatusReporter getInstance() {
        return INSTANCE;
    }

    @Override
    public @Nullable Counter getCounter(Enum<?> name) {
        return getCounter(name.getDeclaringClass().getName(), name.name());
    }

    @Override
    public @Nullable Counter getCounter(String group, String name) {
        UserCodeContext userCode = UserCodeContext.current();
        return userCode == null ? null : userCode.code().counter(group, name);
    }

    public boolean incrCounter(Enum<?> name, long amount) {
        return incrCounter(name.getDeclaringClass().getName(), name.name(), amount);
    }

    public boolean incrCounter(String group, String name, long amount) {
        Counter counter = getCounter(group, name);
        if (counter != null) {
            counter.increment(amount);
        }
        return counter != null;
    }

    /** Keeps a task that waits from being taken for stuck. */
    @Override
    public void progress() {
        UserCodeContext userCode = UserCodeContext.current();
        if (userCode != null) {
            userCode.task().activity().heartbeat();
        }
    }

    @Override
    public void setStatus(String status) {
        progress();
    }

    @Override
    public float getProgress() {
        return 0;
    }
}
