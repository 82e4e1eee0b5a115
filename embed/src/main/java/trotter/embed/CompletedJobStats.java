package trotter.embed;

import java.io.IOException;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.hadoop.mapred.Counters;
import org.apache.pig.FuncSpec;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStore;
import org.apache.pig.impl.io.FileSpec;
import org.apache.pig.tools.pigstats.InputStats;
import org.apache.pig.tools.pigstats.JobStats;
import org.apache.pig.tools.pigstats.OutputStats;
import org.apache.pig.tools.pigstats.PigStats;
import org.jspecify.annotations.Nullable;
import trotter.formats.BuiltinFormat;
import trotter.formats.file.FileSystem;
import trotter.formats.file.Place;
import trotter.language.catalog.Location;
import trotter.language.plan.Load;
import trotter.language.plan.Sink;
import trotter.language.source.ScriptException;
import trotter.session.Driver;
import trotter.session.outcome.JobReport;
import trotter.session.state.SessionContext;

/** One job's report, as Apache Pig's statistics. */
final class CompletedJobStats extends JobStats {
    private final String id;
    private final Map<String, Map<String, Long>> counters;
    private final Map<OutputStats, Exception> failures = new IdentityHashMap<>();
    private final Set<String> aliases = new TreeSet<>();

    CompletedJobStats(
            String id,
            PigStats.JobGraph graph,
            JobReport report,
            Driver driver,
            Map<String, Map<String, Long>> counters) {
        super(id, graph);
        this.id = id;
        this.counters = counters;
        Set<Integer> seen = new HashSet<>();
        setSuccessful(true);
        for (JobReport.Result result : report.results()) {
            ScriptException failure = result.failure();
            ExecException exception = failure == null ? null : PigExceptions.ofJob(failure);
            if (exception != null && isSuccessful()) {
                setSuccessful(false);
                setBackendException(exception);
                setErrorMsg(exception.getMessage());
            }
            aliases.add(result.sink().label().shownAlias());
            if (result.sink().action() instanceof Sink.Store store) {
                OutputStats output = output(result, store, driver);
                outputs.add(output);
                if (exception != null) {
                    failures.put(output, exception);
                }
            }
            for (Load load : result.loads()) {
                if (seen.add(load.id())) {
                    aliases.add(load.label().shownAlias());
                    inputs.add(input(load, report, driver.context()));
                }
            }
        }
    }

    private static OutputStats output(JobReport.Result result, Sink.Store store, Driver driver) {
        boolean stored = result.failure() == null;
        Place place = place(store.location(), driver.context());
        String location = shown(store.location(), place);
        OutputStats output = new OutputStats(
                location, stored && place != null ? bytes(place) : 0, stored ? result.rows() : 0, stored);
        FuncSpec storer = new FuncSpec(
                className(store.storer().name()), store.storer().arguments().toArray(new String[0]));
        POStore operator = new POStore(new FileSpec(location, storer));
        operator.setAlias(result.sink().label().alias());
        output.setPOStore(operator);
        output.readWith(new OutputReader(
                store.location(),
                storer,
                driver.context().settings(),
                driver.registrations().code().jars()));
        return output;
    }

    private static InputStats input(Load load, JobReport report, SessionContext context) {
        Optional<JobReport.RowCount> count = report.read().stream()
                .filter(read -> read.span() == load.label().span())
                .findFirst();
        Place place = place(load.location(), context);
        return new InputStats(
                shown(load.location(), place),
                place == null ? 0 : bytes(place),
                count.map(JobReport.RowCount::rows).orElse(0L),
                count.isPresent());
    }

    /** Apache Pig gives a built-in storer's whole name. */
    private static String className(String name) {
        return name.indexOf('.') < 0 && BuiltinFormat.names().contains(name) ? "org.apache.pig.builtin." + name : name;
    }

    /** Null for a location that only a user's own loader or storer understands. */
    private static @Nullable Place place(Location location, SessionContext context) {
        try {
            return context.fileSystems().resolve(location.written(), location.folder());
        } catch (ScriptException foreign) {
            return null;
        }
    }

    private static String shown(Location location, @Nullable Place place) {
        return place == null ? location.written() : place.uri().replaceFirst("^file:/+", "file:///");
    }

    /** The size of a file, or of the visible files directly in a folder; otherwise zero. */
    private static long bytes(Place place) {
        try {
            FileSystem.Entry entry = place.fileSystem().find(place.path());
            if (entry == null || !entry.folder()) {
                return entry == null ? 0 : entry.bytes();
            }
            return place
                    .fileSystem()
                    .list(place.path(), name -> !name.startsWith("_") && !name.startsWith("."))
                    .stream()
                    .filter(child -> !child.folder())
                    .mapToLong(FileSystem.Entry::bytes)
                    .sum();
        } catch (IOException unknown) {
            return 0;
        }
    }

    @Nullable
    Exception failure(OutputStats output) {
        return failures.get(output);
    }

    @Override
    public String getJobId() {
        return id;
    }

    @Override
    public String getAlias() {
        return String.join(",", aliases);
    }

    @Override
    public Counters getHadoopCounters() {
        Counters all = new Counters();
        counters.forEach((group, values) -> values.forEach((name, value) -> all.incrCounter(group, name, value)));
        return all;
    }

    @Override
    public String getDisplayString() {
        return inputs.stream().map(InputStats::getDisplayString).collect(Collectors.joining())
                + outputs.stream().map(OutputStats::getDisplayString).collect(Collectors.joining());
    }
}
