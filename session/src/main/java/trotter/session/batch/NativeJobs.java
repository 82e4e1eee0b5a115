package trotter.session.batch;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import trotter.formats.file.Place;
import trotter.hadoop.jar.JobJar;
import trotter.language.analysis.Analyser;
import trotter.language.catalog.Location;
import trotter.language.plan.Load;
import trotter.language.plan.NativeJob;
import trotter.language.plan.Query;
import trotter.language.plan.Sink;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.syntax.Name;
import trotter.session.state.SessionContext;

/**
 * Fits the jobs of MAPREDUCE operators into batches. A job's STORE joins the batch that first needs its result, and its
 * jar runs once that STORE is committed.
 */
public final class NativeJobs {
    private final JobServices jobs;
    private final Analyser analyser;
    private final Function<String, List<Path>> localFiles;
    private final Set<Span> succeeded = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<Place> temporary = new ArrayList<>();

    /** @param localFiles finds a jar as REGISTER does */
    public NativeJobs(JobServices jobs, Analyser analyser, Function<String, List<Path>> localFiles) {
        this.jobs = jobs;
        this.analyser = analyser;
        this.localFiles = localFiles;
    }

    /** The jobs that would have to run for a query, each after those that it reads. */
    public List<NativeJob> neededBy(Query query) {
        Map<Integer, NativeJob> needed = new LinkedHashMap<>();
        query.loads().forEach(load -> gather(load, needed));
        return List.copyOf(needed.values());
    }

    private void gather(Load load, Map<Integer, NativeJob> needed) {
        NativeJob job = analyser.jobBehind(load);
        if (job != null && !needed.containsKey(load.id()) && !hasResult(job)) {
            analyser.query(List.of(job.input())).loads().forEach(input -> gather(input, needed));
            needed.put(load.id(), job);
        }
    }

    /** Whether the job has already run. A second run would fail, since its output exists. */
    private boolean hasResult(NativeJob job) {
        return succeeded.contains(job.span()) && jobs.inputErrors(job.result()).isEmpty();
    }

    /** The sinks, each after the STOREs of the jobs that it needs, which it now awaits. */
    List<PendingSink> withInputs(List<PendingSink> sinks) {
        List<PendingSink> batch = new ArrayList<>();
        Map<Integer, NativeJob> needed = new LinkedHashMap<>();
        Map<Integer, PendingSink> inputs = new HashMap<>();
        for (PendingSink sink : sinks) {
            sink.loads.forEach(load -> gather(load, needed));
            needed.forEach((id, job) -> inputs.computeIfAbsent(id, absent -> add(input(job, batch), inputs, batch)));
            add(sink, inputs, batch);
        }
        return batch;
    }

    private PendingSink input(NativeJob job, List<PendingSink> batch) {
        PendingSink input = new PendingSink(job.input(), analyser::query);
        input.job = job;
        // The job's jar may read any path, so it waits for every STORE before it in the script.
        batch.stream().filter(other -> other.sink.id() < job.input().id()).forEach(input.earlierReaders::add);
        try {
            jar(job);
        } catch (ScriptException missing) {
            input.fail(missing);
        }
        return input;
    }

    private static PendingSink add(PendingSink sink, Map<Integer, PendingSink> inputs, List<PendingSink> batch) {
        for (Load load : sink.loads) {
            PendingSink input = inputs.get(load.id());
            if (input != null) {
                sink.awaited.add(input);
                sink.awaitedLoads.add(load.id());
            }
        }
        batch.add(sink);
        return sink;
    }

    /** The jobs' STOREs, among some that are about to run, whose location holds nothing else and so can be removed later. */
    List<PendingSink> freshInputs(List<PendingSink> sinks, List<PendingSink> batch) {
        return sinks.stream()
                .filter(sink -> sink.job != null && isFresh(sink.location(), batch))
                .toList();
    }

    private boolean isFresh(Location location, List<PendingSink> batch) {
        for (PendingSink other : batch) {
            Sink.Store store = other.store();
            if (store != null && other.job == null && jobs.locations().reads(location, store.location())) {
                return false;
            }
        }
        try {
            return place(location).find() == null;
        } catch (ScriptException notFiles) {
            // Users' storers take locations such as a table's name.
            return false;
        }
    }

    private Place place(Location location) {
        return jobs.context().fileSystems().resolve(location.written(), location.folder());
    }

    /** Runs the jobs whose input is among some sinks that have just run. */
    void run(List<PendingSink> sinks, List<PendingSink> fresh) {
        for (PendingSink sink : fresh) {
            if (sink.failure == null) {
                temporary.add(place(sink.location()));
            }
        }
        for (PendingSink sink : sinks) {
            if (sink.job != null && sink.failure == null) {
                try {
                    run(sink.job);
                } catch (ScriptException failure) {
                    sink.fail(failure.orAt(sink.job.span()));
                }
            }
        }
    }

    private void run(NativeJob job) {
        SessionContext context = jobs.context();
        Path jar = jar(job);
        List<Path> files = files(job);
        String folder =
                place(new Location(".", job.result().location().folder())).uri();
        context.fileSystems().written().sync();
        JobJar program = new JobJar(
                context.host().processEnvironment(),
                context.settings(),
                context.mode().usesCluster());
        try {
            context.cancellation()
                    .during(
                            () -> {
                                program.run(jar, files, job.arguments(), folder);
                                return job;
                            },
                            program::stop);
        } finally {
            context.cancellation().throwIfRequested();
        }
        succeeded.add(job.span());
        List<Diagnostic> errors = jobs.inputErrors(job.result());
        if (!errors.isEmpty()) {
            throw errors.get(0)
                    .withNote("the job succeeded; do its arguments name this location as its output?")
                    .exception();
        }
    }

    private Path jar(NativeJob job) {
        try {
            return localFiles.apply(job.jar().text()).get(0);
        } catch (ScriptException missing) {
            throw missing.orAt(job.jar().span());
        }
    }

    /** Apache Pig runs the job without a file that is missing. */
    private List<Path> files(NativeJob job) {
        List<Path> files = new ArrayList<>();
        for (Name file : job.files()) {
            try {
                files.addAll(localFiles.apply(file.text()));
            } catch (ScriptException missing) {
                warn(missing.orAt(file.span()));
            }
        }
        return files;
    }

    /** As in Apache Pig, what was stored for a job lasts only as long as the batch. */
    void removeInputs() {
        for (Place place : temporary) {
            try {
                place.fileSystem().deleteAll(place.path());
            } catch (IOException failure) {
                warn(place.cannot("remove", failure));
            }
        }
        temporary.clear();
    }

    private void warn(ScriptException error) {
        error.diagnostics()
                .forEach(each -> jobs.context().observer().warned(each.withSeverity(Diagnostic.Severity.WARNING)));
    }
}
