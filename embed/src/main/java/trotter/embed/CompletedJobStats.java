package trotter.embed;

import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapreduce.FileSystemCounter;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.pig.FuncSpec;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStore;
import org.apache.pig.impl.io.FileSpec;
import org.apache.pig.tools.pigstats.InputStats;
import org.apache.pig.tools.pigstats.JobStats;
import org.apache.pig.tools.pigstats.OutputStats;
import org.apache.pig.tools.pigstats.PigStats;
import org.apache.pig.tools.pigstats.PigStatsUtil;
import org.jspecify.annotations.Nullable;
import trotter.engine.job.ClusterJob;
import trotter.formats.BuiltinFormat;
import trotter.formats.file.FileSystem;
import trotter.formats.file.Place;
import trotter.language.catalog.Location;
import trotter.language.plan.Load;
import trotter.language.plan.Plan;
import trotter.language.plan.Sink;
import trotter.language.source.ScriptException;
import trotter.session.Driver;
import trotter.session.outcome.JobReport;
import trotter.session.state.SessionContext;

/** One job's report, as Apache Pig's statistics. */
final class CompletedJobStats extends JobStats {
    private final ClusterJob job;
    private final Map<OutputStats, Exception> failures = new IdentityHashMap<>();
    private final Set<String> aliases = new TreeSet<>();
    private final Set<Feature> features;

    CompletedJobStats(JobShares.Share share, PigStats.JobGraph graph, JobReport report, Driver driver) {
        super(share.job().id(), graph);
        job = share.job();
        List<Plan> nodes = report.query().nodes().stream()
                .filter(node -> job.map().statements().contains(node.label())
                        || job.reduce().statements().contains(node.label()))
                .toList();
        features = Feature.of(nodes);
        nodes.forEach(node -> aliases.add(node.label().shownAlias()));
        Map<String, Long> files = job.counters().getOrDefault(FileSystemCounter.class.getName(), Map.of());
        hdfsBytesRead = files.getOrDefault(PigStatsUtil.HDFS_BYTES_READ, 0L);
        hdfsBytesWritten = files.getOrDefault(PigStatsUtil.HDFS_BYTES_WRITTEN, 0L);
        for (Load load : share.loads()) {
            aliases.add(load.label().shownAlias());
            inputs.add(input(load, report, driver.context()));
        }
        setSuccessful(true);
        share.results().forEach(result -> add(result, driver));
        aliases.remove("-");
    }

    private void add(JobReport.Result result, Driver driver) {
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
        return job.id();
    }

    @Override
    public String getAlias() {
        return String.join(",", aliases);
    }

    Set<Feature> features() {
        return features;
    }

    @Override
    public String getFeature() {
        return job.reduce().tasks() == 0 && features.isEmpty() ? "MAP_ONLY" : Feature.text(features);
    }

    @Override
    public Counters getHadoopCounters() {
        Counters all = new Counters();
        for (Map<String, Map<String, Long>> counters :
                List.of(job.counters(), job.map().counters(), job.reduce().counters())) {
            counters.forEach((group, values) -> values.forEach((name, value) -> all.incrCounter(group, name, value)));
        }
        // Hadoop's records are blocks of rows.
        all.findCounter(TaskCounter.MAP_INPUT_RECORDS).setValue(getMapInputRecords());
        all.findCounter(TaskCounter.MAP_OUTPUT_RECORDS).setValue(getMapOutputRecords());
        all.findCounter(TaskCounter.REDUCE_INPUT_RECORDS).setValue(getReduceInputRecords());
        all.findCounter(TaskCounter.REDUCE_OUTPUT_RECORDS).setValue(getReduceOutputRecords());
        getMultiInputCounters()
                .forEach((name, rows) -> all.incrCounter(PigStatsUtil.MULTI_INPUTS_COUNTER_GROUP, name, rows));
        getMultiStoreCounters()
                .forEach((name, rows) -> all.incrCounter(PigStatsUtil.MULTI_STORE_COUNTER_GROUP, name, rows));
        return all;
    }

    @Override
    public Map<String, Long> getMultiInputCounters() {
        Map<String, Long> rows = new LinkedHashMap<>();
        for (InputStats input : inputs) {
            rows.put(
                    PigStatsUtil.getMultiInputsCounterName(input.getLocation(), rows.size()), input.getNumberRecords());
        }
        return rows;
    }

    @Override
    public Map<String, Long> getMultiStoreCounters() {
        Map<String, Long> rows = new LinkedHashMap<>();
        for (OutputStats output : outputs) {
            rows.put(
                    PigStatsUtil.MULTI_STORE_RECORD_COUNTER + "_" + rows.size() + "_" + output.getName(),
                    output.getNumberRecords());
        }
        return rows;
    }

    @Override
    public int getNumberMaps() {
        return job.map().tasks();
    }

    @Override
    public int getNumberReduces() {
        return job.reduce().tasks();
    }

    @Override
    public long getMapInputRecords() {
        return job.map().rowsIn();
    }

    @Override
    public long getMapOutputRecords() {
        return job.map().rowsOut();
    }

    @Override
    public long getReduceInputRecords() {
        return job.reduce().rowsIn();
    }

    @Override
    public long getReduceOutputRecords() {
        return job.reduce().rowsOut();
    }

    @Override
    public long getMinMapTime() {
        return time(job.map(), LongSummaryStatistics::getMin);
    }

    @Override
    public long getMaxMapTime() {
        return time(job.map(), LongSummaryStatistics::getMax);
    }

    @Override
    public long getAvgMapTime() {
        return time(job.map(), LongSummaryStatistics::getAverage);
    }

    @Override
    public long getMinReduceTime() {
        return time(job.reduce(), LongSummaryStatistics::getMin);
    }

    @Override
    public long getMaxReduceTime() {
        return time(job.reduce(), LongSummaryStatistics::getMax);
    }

    @Override
    public long getAvgREduceTime() {
        return time(job.reduce(), LongSummaryStatistics::getAverage);
    }

    private static long time(ClusterJob.Phase phase, ToDoubleFunction<LongSummaryStatistics> figure) {
        return phase.milliseconds().getCount() == 0 ? -1 : (long) figure.applyAsDouble(phase.milliseconds());
    }

    @Override
    public String getDisplayString() {
        return inputs.stream().map(InputStats::getDisplayString).collect(Collectors.joining())
                + outputs.stream().map(OutputStats::getDisplayString).collect(Collectors.joining());
    }
}
