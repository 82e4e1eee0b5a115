package trotter.compat.storage;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.pig.CollectableLoadFunc;
import org.apache.pig.Expression;
import org.apache.pig.LoadFunc;
import org.apache.pig.LoadMetadata;
import org.apache.pig.LoadPredicatePushdown;
import org.apache.pig.LoadPushDown;
import org.apache.pig.LoadPushDown.RequiredField;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.LocalMode;
import trotter.compat.code.UserCodeContext;
import trotter.compat.value.PigSchemas;
import trotter.formats.compression.Codec;
import trotter.formats.format.LoadSchemas;
import trotter.language.catalog.Catalog;
import trotter.language.catalog.FunctionSpec;
import trotter.language.catalog.Location;
import trotter.language.plan.Load;
import trotter.language.source.ScriptException;
import trotter.language.type.Caster;
import trotter.language.type.Schema;

/**
 * Asks a user's LoadFunc for its schema, pushes projections and predicates into it, and lists its splits, before any
 * task runs.
 */
final class LoadFuncPlanner {
    private final UserCodeContext context;
    private final FunctionSpec spec;
    private final Location location;
    private final LoadFunc loader;
    private final UserJob userJob;
    private final Job job;
    private final String signature;
    private final String absolute;
    private final Caster caster;
    /** The schema that the loader itself reports. */
    private final Schema stored;

    LoadFuncPlanner(UserCodeContext context, FunctionSpec spec, Location location) {
        this.context = context;
        this.spec = spec;
        this.location = location;
        loader = context.instantiate(spec, LoadFunc.class);
        signature = context.code().newSignature();
        userJob = UserJob.of(context, spec, location, null, JobChanges.NONE);
        job = userJob.job();
        absolute = ask(() -> Objects.requireNonNullElse(
                loader.relativeToAbsolutePath(
                        LocalMode.qualify(location.written(), context.configuration()), UserJob.folder(location)),
                location.written()));
        context.run(spec.name(), null, () -> loader.setUDFContextSignature(signature));
        stored = ask(() -> PigSchemas.toEngine(
                loader instanceof LoadMetadata metadata ? metadata.getSchema(absolute, job) : null));
        caster = UserCaster.of(context, spec, loader::getLoadCaster);
    }

    Catalog.Input describe(Schema declared) {
        Schema schema = LoadSchemas.merge(stored, declared, spec.name() + "'s schema");
        return new Catalog.Input(
                location, LoadSchemas.withCaster(schema, caster), loader instanceof CollectableLoadFunc);
    }

    /** Whether the loader asks for a FILTER's conditions, without which it may be unable to list its input. */
    boolean takesConditions() {
        return loader instanceof LoadPredicatePushdown
                || !ask(this::partitionKeys).isEmpty();
    }

    /**
     * Whether the loader is told which fields are read. A subclass of PigStorage that overrides getNext but not
     * pushProjection is not told, since it would look for each field at its original position.
     */
    boolean takesProjection() {
        return ask(() -> loader instanceof LoadPushDown pushDown
                && Objects.requireNonNullElse(pushDown.getFeatures(), List.of())
                        .contains(LoadPushDown.OperatorSet.PROJECTION)
                && (!InheritedMethods.fromApi(loader, "pushProjection", LoadPushDown.RequiredFieldList.class)
                        || InheritedMethods.fromApi(loader, "getNext")));
    }

    /** Tells the loader what the script needs of it, and lists the input. */
    LoaderState list(Load load) {
        try {
            return listOnce(load);
        } catch (ScriptException failure) {
            if (load.predicates().isEmpty() || !MetastoreFilters.isRefusal(failure)) {
                throw failure;
            }
            // The FILTER still runs, so the rows are the same.
            return new LoadFuncPlanner(context, spec, location).listOnce(load.withPredicates(List.of()));
        }
    }

    private LoaderState listOnce(Load load) {
        context.run(spec.name(), null, () -> pushConditions(load));
        List<Integer> columns = takesProjection() ? ask(() -> pushProjection(load)) : null;
        return userJob.call(() -> {
            loader.setLocation(absolute, job);
            loader.addCredentials(job.getCredentials(), job.getConfiguration());
            // Some loaders set their paths only on an instance that has seen nothing else, and some add to those
            // already set.
            job.getConfiguration().unset(FileInputFormat.INPUT_DIR);
            LoadFunc fresh = context.instantiate(spec, LoadFunc.class);
            fresh.setUDFContextSignature(signature);
            fresh.setLocation(absolute, job);
            InputFormat<?, ?> format = IndexInputFormat.formatOf(fresh);
            List<InputSplit> splits = new ArrayList<>(format.getSplits(job));
            splits.removeIf(LoadFuncPlanner::isEmptyAndCompressed);
            return new LoaderState(
                    signature,
                    absolute,
                    userJob.changes(),
                    new LoaderRowMapping(LoadSchemas.withCaster(stored, caster), columns),
                    SerializedSplit.pack(splits, job.getConfiguration()),
                    format instanceof FileInputFormat ? found(splits) : List.of());
        });
    }

    /** Hadoop's codecs take such a file for one that is cut short. */
    private static boolean isEmptyAndCompressed(InputSplit split) {
        return split instanceof FileSplit file
                && file.getPath() != null
                && file.getLength() == 0
                && Codec.ofName(file.getPath().getName()) != null;
    }

    private List<String> found(List<InputSplit> splits) {
        Set<String> named = new HashSet<>();
        for (Path path : FileInputFormat.getInputPaths(job)) {
            named.add(path.toUri().getPath());
        }
        Map<Path, String> byFolder = new LinkedHashMap<>();
        for (InputSplit split : splits) {
            if (split instanceof FileSplit file
                    && file.getPath() != null
                    && !named.contains(file.getPath().toUri().getPath())) {
                byFolder.putIfAbsent(file.getPath().getParent(), file.getPath().toString());
            }
        }
        return List.copyOf(byFolder.values());
    }

    private List<String> partitionKeys() throws IOException {
        String[] keys = loader instanceof LoadMetadata metadata ? metadata.getPartitionKeys(absolute, job) : null;
        return keys == null ? List.of() : Arrays.asList(keys);
    }

    private void pushConditions(Load load) throws IOException {
        boolean hive = MetastoreFilters.areFor(loader);
        if (load.predicates().isEmpty() || (load.forSeveral() && !hive)) {
            return;
        }
        Expression partitions = new PushdownPredicates(
                        load,
                        stored,
                        partitionKeys(),
                        PushdownPredicates.FOR_PARTITIONS,
                        operation -> !hive || MetastoreFilters.allow(operation))
                .implied();
        if (partitions != null) {
            ((LoadMetadata) loader).setPartitionFilter(partitions);
        }
        if (loader instanceof LoadPredicatePushdown pushDown) {
            List<String> fields = pushDown.getPredicateFields(absolute, job);
            Expression predicate = fields == null
                    ? null
                    : new PushdownPredicates(
                                    load, stored, fields, pushDown.getSupportedExpressionTypes(), operation -> true)
                            .implied();
            if (predicate != null) {
                pushDown.setPushdownPredicate(predicate);
            }
        }
    }

    /** The columns that the loader has agreed to give, or null for all. */
    private @Nullable List<Integer> pushProjection(Load load) throws IOException {
        Schema schema = stored.known() ? stored : load.schema();
        List<Integer> needed = IntStream.range(0, schema.size())
                .filter(load.requiredColumns()::includes)
                .boxed()
                .toList();
        if (needed.size() == schema.size()) {
            return null;
        }
        // Loaders take an empty list to mean every field.
        List<Integer> columns = needed.isEmpty() ? List.of(0) : needed;
        LoadPushDown.RequiredFieldList required = new LoadPushDown.RequiredFieldList();
        for (int column : columns) {
            required.add(new RequiredField(schema.fields().get(column).name(), column, null, (byte)
                    schema.typeAt(column).kind().code()));
        }
        LoadPushDown.RequiredFieldResponse response = ((LoadPushDown) loader).pushProjection(required);
        return response != null && response.getRequiredFieldResponse() ? columns : null;
    }

    /** Calls the loader. Unlike {@link UserJob#call}, it leaves UDFContext without a job. */
    private <T extends @Nullable Object> T ask(Callable<T> work) {
        return context.call(spec.name(), null, work);
    }
}
