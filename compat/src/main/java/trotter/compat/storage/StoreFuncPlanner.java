package trotter.compat.storage;

import java.util.Objects;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileAlreadyExistsException;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.pig.OverwritableStoreFunc;
import org.apache.pig.ResourceSchema;
import org.apache.pig.StoreFuncInterface;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.LocalMode;
import trotter.compat.code.UserCodeContext;
import trotter.compat.value.PigSchemas;
import trotter.formats.connector.Output;
import trotter.language.plan.Sink;
import trotter.language.source.Span;

/**
 * The instance of a user's StoreFunc that checks and commits the output on the client. It has been given the schema.
 *
 * @param location as the storer itself resolved it
 */
record StoreFuncPlanner(
        UserCodeContext context,
        Sink.Store store,
        StoreFuncInterface storer,
        String signature,
        String location,
        Job job) {
    static StoreFuncPlanner of(UserCodeContext context, Sink.Store store) {
        String signature = context.code().newSignature();
        return context.call(store.storer().name(), null, () -> {
            StoreFuncInterface storer = instantiate(context, store, signature);
            String written = LocalMode.qualify(store.location().written(), context.configuration());
            String location = Objects.requireNonNullElse(
                    storer.relToAbsPathForStoreLocation(written, UserJob.folder(store.location())), written);
            ResourceSchema schema = PigSchemas.toResource(store.schema());
            if (schema != null) {
                storer.checkSchema(schema);
            }
            return new StoreFuncPlanner(
                    context,
                    store,
                    storer,
                    signature,
                    location,
                    UserJob.of(context, store.storer(), store.location(), null, JobChanges.NONE)
                            .job());
        });
    }

    static StoreFuncInterface instantiate(UserCodeContext context, Sink.Store store, String signature) {
        StoreFuncInterface storer = context.instantiate(store.storer(), StoreFuncInterface.class);
        storer.setStoreFuncUDFContextSignature(signature);
        return storer;
    }

    /** Asks the OutputFormat whether it can write, and gives the folder that it will make, if any. */
    @Nullable
    Path checkWritable() {
        return context.call(store.storer().name(), null, () -> {
            storer.setStoreLocation(location, job);
            storer.addCredentials(job.getCredentials(), job.getConfiguration());
            OutputFormat<?, ?> format = storer.getOutputFormat();
            try {
                format.checkOutputSpecs(job);
            } catch (FileAlreadyExistsException taken) {
                if (!overwrites()) {
                    throw Output.taken(store.location()).exception(taken);
                }
            }
            return format instanceof FileOutputFormat ? FileOutputFormat.getOutputPath(job) : null;
        });
    }

    boolean overwrites() {
        return storer instanceof OverwritableStoreFunc overwritable && overwritable.shouldOverwrite();
    }

    /** For the calls that begin, commit and abort the output. */
    UserJob at(Span span) {
        return new UserJob(context, store.storer().name(), span, job);
    }
}
