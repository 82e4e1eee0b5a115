package trotter.engine.task;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;

/** The warnings of one job, from all its threads. Repeats are counted and never described again. */
public final class Warnings {
    /** The first occurrence of a warning, and how many there were. */
    public record Warning(Diagnostic first, long count) implements Serializable {}

    /**
     * What repeats of a warning are counted under. Scans of one LOAD may meet the same values, so each has its own
     * count, and the highest is given.
     */
    public record Key(Object event, int scan) implements Serializable {}

    private record Tally(Key key, Diagnostic first, LongAdder count) {}

    private final Settings settings;
    private final boolean muted;
    private final int scan;
    private final Map<Key, Tally> tallies;
    private final Queue<Tally> inOrder;
    private final AtomicLong events;

    public Warnings(Settings settings) {
        this(settings, false);
    }

    private Warnings(Settings settings, boolean muted) {
        this.settings = settings;
        this.muted = muted;
        scan = 0;
        tallies = new ConcurrentHashMap<>();
        inOrder = new ConcurrentLinkedQueue<>();
        events = new AtomicLong();
    }

    private Warnings(Warnings all, int scan) {
        settings = all.settings;
        muted = all.muted;
        this.scan = scan;
        tallies = all.tallies;
        inOrder = all.inOrder;
        events = all.events;
    }

    /** The same warnings, counted for one of several scans of a LOAD. */
    public Warnings forScan(int other) {
        return new Warnings(this, other);
    }

    /**
     * An instance that drops all warnings and never throws. It does not even build their messages, which can mean
     * reading a file again.
     */
    Warnings muted() {
        return new Warnings(settings, true);
    }

    /**
     * Reports the event of a check, and throws if that check is set to stop.
     *
     * @param key equal for repeats of one event, such as a span and a field's number
     */
    public void report(Check check, Object key, long count, Supplier<Diagnostic> describe) {
        if (!muted && !tallies.containsKey(new Key(key, scan)) && stopsAt(check)) {
            throw describe.get()
                    .withSeverity(Diagnostic.Severity.ERROR)
                    .withNote("to go on regardless: SET " + check.key() + " 'warn';")
                    .exception();
        }
        warn(key, count, () -> describe.get().withNote("to stop at this: SET " + check.key() + " 'stop';"));
    }

    public boolean stopsAt(Check check) {
        return check.stops(settings);
    }

    /** Reports something that never stops the job. */
    public void warn(Object key, long count, Supplier<Diagnostic> describe) {
        events.incrementAndGet();
        if (muted) {
            return;
        }
        tallies.computeIfAbsent(new Key(key, scan), absent -> {
                    Tally tally = new Tally(
                            absent, describe.get().withSeverity(Diagnostic.Severity.WARNING), new LongAdder());
                    inOrder.add(tally);
                    return tally;
                })
                .count()
                .add(count);
    }

    /** A number that rises with each warning, even a muted one. */
    public long events() {
        return events.get();
    }

    public boolean isMuted() {
        return muted;
    }

    public List<Warning> all() {
        Map<Object, Warning> all = new LinkedHashMap<>();
        for (Tally tally : inOrder) {
            Warning other = all.get(tally.key().event());
            if (other == null || other.count() < tally.count().sum()) {
                all.put(
                        tally.key().event(),
                        new Warning(tally.first(), tally.count().sum()));
            }
        }
        return List.copyOf(all.values());
    }

    /** The warnings by the text of their keys, for merging with those of other JVMs. */
    public Map<Key, Warning> byKey() {
        Map<Key, Warning> all = new LinkedHashMap<>();
        for (Tally tally : inOrder) {
            Span span = tally.first().span();
            all.merge(
                    new Key(
                            tally.key().event() + " " + (span == null ? "" : span.outermost()),
                            tally.key().scan()),
                    new Warning(tally.first(), tally.count().sum()),
                    (first, next) -> new Warning(first.first(), first.count() + next.count()));
        }
        return all;
    }
}
