package trotter.session.batch;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import trotter.engine.vector.Batch;
import trotter.formats.connector.OutputIndex;
import trotter.formats.file.Place;
import trotter.language.catalog.Location;
import trotter.language.plan.Load;
import trotter.language.plan.Query;
import trotter.language.plan.Sink;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/** The STOREs and ASSERTs that wait to run together. docs/running.md gives the rules. */
public final class StoreBatch {
    /** How many STOREs were committed, and how many STOREs and ASSERTs failed. */
    public record Counts(int stored, int failed) {
        public Counts plus(Counts other) {
            return new Counts(stored + other.stored, failed + other.failed);
        }
    }

    private final JobServices jobs;
    private final Function<List<Sink>, Query> queries;
    private final NativeJobs nativeJobs;
    private final List<PendingSink> waiting = new ArrayList<>();
    private OutputIndex<Sink> outputs;

    public StoreBatch(JobServices jobs, Function<List<Sink>, Query> queries, NativeJobs nativeJobs) {
        this.nativeJobs = nativeJobs;
        this.jobs = jobs;
        this.queries = queries;
        outputs = new OutputIndex<>(jobs.locations());
    }

    public void add(Sink sink) {
        waiting.add(new PendingSink(sink, queries));
        if (sink.action() instanceof Sink.Store store) {
            outputs.add(store.location(), sink);
        }
    }

    /** The waiting STOREs that write something which a LOAD of this location may read. */
    public List<Sink> writersOf(Location loaded) {
        return outputs.readBy(loaded);
    }

    public List<Sink> sinks() {
        return waiting.stream().map(pending -> pending.sink).toList();
    }

    public void discard() {
        waiting.clear();
        outputs = new OutputIndex<>(jobs.locations());
    }

    /** Runs what waits and reports each failure. It throws, with nothing run, if an output is taken. */
    public Counts run() {
        List<PendingSink> own = List.copyOf(waiting);
        discard();
        Set<String> reported = new HashSet<>();
        try {
            execute(nativeJobs.withInputs(own), pending -> report(pending, reported));
        } finally {
            nativeJobs.removeInputs();
        }
        int stored = 0;
        int failed = 0;
        for (PendingSink pending : own) {
            failed += pending.failure != null ? 1 : 0;
            stored += pending.failure == null && pending.store() != null ? 1 : 0;
        }
        return new Counts(stored, failed);
    }

    /**
     * Hands over the rows of a DUMP's sink, and throws if it fails. What waits goes on waiting.
     *
     * @param rows answers whether it wants more
     */
    public void fetch(Sink sink, Predicate<Batch> rows) {
        PendingSink dump = new PendingSink(sink, queries);
        List<PendingSink> inputs = nativeJobs.withInputs(List.of(dump));
        inputs.remove(dump);
        try {
            execute(inputs, StoreBatch::throwIfFailed);
            new JobRun(jobs, List.of(dump), queries, rows).run(() -> {});
            throwIfFailed(dump);
        } finally {
            nativeJobs.removeInputs();
        }
    }

    private static void throwIfFailed(PendingSink pending) {
        if (pending.failure != null) {
            throw pending.failure;
        }
    }

    /** @param report is shown each sink as soon as it may have failed */
    private void execute(List<PendingSink> batch, Consumer<PendingSink> report) {
        jobs.context().fileSystems().recoveringOnce(() -> checkOutputs(batch));
        Schedule schedule = new Schedule(batch, jobs.locations(), this::awaits);
        if (batch.size() > 1) {
            // Report missing inputs now, since the other STOREs may run for hours.
            checkInputs(batch);
            batch.forEach(report);
        }
        for (List<PendingSink> job = schedule.next(); !job.isEmpty(); job = schedule.next()) {
            List<PendingSink> sinks = job;
            sinks.forEach(StoreBatch::failWithAwaited);
            List<PendingSink> fresh = nativeJobs.freshInputs(sinks, batch);
            new JobRun(jobs, sinks, queries, rows -> true).run(() -> failWithAsserts(sinks, batch));
            nativeJobs.run(sinks, fresh);
            sinks.forEach(report);
        }
    }

    private void checkOutputs(List<PendingSink> batch) {
        List<Diagnostic> errors = new ArrayList<>();
        Map<String, PendingSink> byPlace = new HashMap<>();
        Map<PendingSink, List<Place>> routes = new LinkedHashMap<>();
        for (PendingSink pending : batch) {
            Sink.Store store = pending.store();
            if (store == null) {
                continue;
            }
            try {
                List<Place> route = jobs.connectors().sink(store).checkWritable();
                if (route.isEmpty()) {
                    continue;
                }
                PendingSink first =
                        byPlace.putIfAbsent(route.get(route.size() - 1).uri(), pending);
                if (first != null) {
                    throw Diagnostic.error(
                                    "two STOREs write to '" + store.location().written() + "'", pending.span())
                            .withLabel("give each its own folder, or UNION the relations")
                            .withNote("the other is at " + first.span())
                            .exception();
                }
                routes.put(pending, route);
                pending.makesFolder = true;
            } catch (ScriptException error) {
                for (Diagnostic taken : error.orAt(pending.span()).diagnostics()) {
                    errors.add(
                            holdsInput(store, pending)
                                    ? taken.withLabel("it holds this STORE's own input: choose another name")
                                    : taken);
                }
            }
        }
        if (routes.size() > 1) {
            byPlace.values()
                    .removeIf(pending -> !jobs.connectors()
                            .sink(Objects.requireNonNull(pending.store()))
                            .overwrites());
            routes.forEach((inner, route) -> errors.addAll(insideOverwrite(inner, route, byPlace)));
        }
        if (!errors.isEmpty()) {
            throw new ScriptException(errors, null);
        }
    }

    /**
     * An error for each other STORE that would remove one STORE's output, or a link on the way to it.
     *
     * @param overwriting by the URI of what each replaces
     */
    private static List<Diagnostic> insideOverwrite(
            PendingSink inner, List<Place> route, Map<String, PendingSink> overwriting) {
        Set<PendingSink> outers = new LinkedHashSet<>();
        for (Place step : route) {
            for (Place place = step; !place.path().equals("/"); place = place.parent()) {
                outers.add(overwriting.getOrDefault(place.uri(), inner));
            }
        }
        outers.remove(inner);
        List<Diagnostic> errors = new ArrayList<>();
        for (PendingSink outer : outers) {
            errors.add(Diagnostic.error(
                            "'" + inner.location().written() + "' is inside '"
                                    + outer.location().written() + "', which another STORE overwrites",
                            inner.span())
                    .withLabel("choose a folder outside it, or put this STORE after the other and an exec;")
                    .withNote("the other is at " + outer.span()));
        }
        return errors;
    }

    private boolean holdsInput(Sink.Store store, PendingSink pending) {
        String folder = jobs.locations().identity(store.location()) + "/";
        return inputs(pending).stream().anyMatch(input -> (input + "/").startsWith(folder));
    }

    /** Fails the sinks that need an input which is missing, and which no STORE of the batch will write. */
    private void checkInputs(List<PendingSink> batch) {
        Map<Integer, List<Diagnostic>> errors = new HashMap<>();
        for (PendingSink pending : batch) {
            List<Diagnostic> missing = new ArrayList<>();
            for (Load load : pending.loads) {
                if (!pending.awaitedLoads.contains(load.id())) {
                    missing.addAll(errors.computeIfAbsent(load.id(), id -> jobs.inputErrors(load)));
                }
            }
            if (!missing.isEmpty()) {
                pending.fail(new ScriptException(missing, null));
            }
        }
    }

    /**
     * Whether a LOAD must wait for a STORE into its input. It must if it comes later in the script, as the ids show, or
     * if its input is missing.
     */
    private boolean awaits(Load load, Sink store) {
        return load.id() > store.id() || !jobs.inputErrors(load).isEmpty();
    }

    /** Fails a sink that reads the result of a failed STORE, since whatever is at that location is stale. */
    private static void failWithAwaited(PendingSink pending) {
        for (PendingSink store : pending.awaited) {
            if (store.failure != null) {
                pending.fail(store.failure);
            }
        }
    }

    private void failWithAsserts(List<PendingSink> job, List<PendingSink> batch) {
        for (PendingSink check : batch) {
            if (check.store() == null && check.failure != null) {
                Set<String> suspect = inputs(check);
                for (PendingSink pending : job) {
                    if (pending.store() != null && !Collections.disjoint(suspect, inputs(pending))) {
                        pending.fail(check.failure);
                    }
                }
            }
        }
    }

    private Set<String> inputs(PendingSink pending) {
        return pending.loads.stream()
                .map(load -> jobs.locations().identity(load.location()))
                .collect(Collectors.toSet());
    }

    /** Reports a sink's failure, unless another sink has already failed for the same reason. */
    private void report(PendingSink pending, Set<String> reported) {
        if (pending.failure != null) {
            List<Diagnostic> fresh = pending.failure.diagnostics().stream()
                    .filter(error -> reported.add(error.span() + error.message()))
                    .toList();
            if (!fresh.isEmpty()) {
                jobs.context().observer().failed(new ScriptException(fresh, pending.failure.getCause()));
            }
        }
    }
}
