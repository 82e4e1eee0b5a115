package org.apache.pig.backend.hadoop.hbase;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives a task's rows their timestamps. HBase would hide a row that was put in the millisecond of its own deletion. */
final class WriteClock {
    private final Set<@Nullable Object> justDeleted = new HashSet<>();
    private long latest;

    long timestampFor(@Nullable Object key) {
        long now = System.currentTimeMillis();
        while (now == latest && justDeleted.contains(key)) {
            Thread.onSpinWait();
            now = System.currentTimeMillis();
        }
        if (now != latest) {
            latest = now;
            justDeleted.clear();
        }
        return now;
    }

    /** Call it after {@link #timestampFor}. */
    void deleted(@Nullable Object key) {
        justDeleted.add(key);
    }
}
