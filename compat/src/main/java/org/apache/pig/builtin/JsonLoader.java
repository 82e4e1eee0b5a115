package org.apache.pig.builtin;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.InvalidInputException;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.pig.Expression;
import org.apache.pig.LoadCaster;
import org.apache.pig.LoadFunc;
import org.apache.pig.LoadMetadata;
import org.apache.pig.PigWarning;
import org.apache.pig.ResourceSchema;
import org.apache.pig.ResourceStatistics;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigSplit;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigTextInputFormat;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.util.UDFContext;
import org.apache.pig.impl.util.Utils;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.UserCodeContext;
import trotter.compat.storage.TextRows;
import trotter.compat.value.PigSchemas;
import trotter.compat.value.PigValues;
import trotter.engine.task.Check;
import trotter.engine.text.Loss;
import trotter.formats.text.json.JsonErrors;
import trotter.formats.text.json.JsonLayoutDetector;
import trotter.formats.text.json.JsonMapping;
import trotter.formats.text.json.JsonRowParser;
import trotter.language.plan.RequiredColumns;
import trotter.language.type.Type;

/** JsonLoader as a class to extend or call. */
@SuppressWarnings("rawtypes") // Users' sources compile against these raw types.
public class JsonLoader extends LoadFunc implements LoadMetadata {
    private static final String SCHEMA = "pig.jsonloader.schema";
    private static final String POSITIONAL = "pig.jsonloader.positional";

    protected @Nullable RecordReader reader;
    protected @Nullable ResourceSchema schema;
    private String signature = "";
    private @Nullable JsonRowParser parser;

    public JsonLoader() {}

    public JsonLoader(String schema) throws IOException {
        this.schema = new ResourceSchema(Utils.getSchemaFromString(schema));
    }

    @Override
    public void setUDFContextSignature(String signature) {
        this.signature = signature;
    }

    @Override
    public void setLocation(String location, Job job) throws IOException {
        FileInputFormat.setInputPaths(job, location);
        ResourceSchema members = (ResourceSchema) properties().getOrDefault(SCHEMA, schema);
        if (members != null && !properties().containsKey(POSITIONAL)) {
            properties().put(POSITIONAL, positionalPaths(members, job).toArray(new String[0]));
        }
    }

    /** Decides between names and positions before any task runs, from the lines that the tasks will get. */
    private Set<String> positionalPaths(ResourceSchema members, Job job) throws IOException {
        JsonLayoutDetector detector = new JsonLayoutDetector(PigSchemas.toEngine(members));
        InputFormat<?, ?> format = getInputFormat();
        TaskAttemptContext context = new TaskAttemptContextImpl(job.getConfiguration(), new TaskAttemptID());
        try {
            List<InputSplit> splits = format.getSplits(job);
            for (int i = 0; i < splits.size() && detector.wantsMore(); i++) {
                try (RecordReader<?, ?> lines = format.createRecordReader(splits.get(i), context)) {
                    lines.initialize(splits.get(i), context);
                    while (detector.wantsMore() && TextRows.nextValue(lines) instanceof Text line) {
                        detector.add(line.getBytes(), 0, line.getLength());
                    }
                }
            }
        } catch (InterruptedException interrupted) {
            throw new IOException(interrupted);
        } catch (InvalidInputException reportedWhenListed) {
            // A subclass may still change the paths.
        }
        return detector.positional();
    }

    @Override
    public InputFormat getInputFormat() throws IOException {
        return new PigTextInputFormat();
    }

    @Override
    public @Nullable LoadCaster getLoadCaster() throws IOException {
        return null;
    }

    @Override
    public @Nullable ResourceSchema getSchema(String location, Job job) throws IOException {
        ResourceSchema found = schema != null ? schema : new JsonMetadata().getSchema(location, job, true);
        properties().put(SCHEMA, found);
        return found;
    }

    @Override
    public void prepareToRead(RecordReader reader, PigSplit split) throws IOException {
        this.reader = reader;
        schema = (ResourceSchema) properties().getOrDefault(SCHEMA, schema);
    }

    @Override
    public @Nullable Tuple getNext() throws IOException {
        if (parser == null) {
            parser = new JsonRowParser(
                    new JsonMapping(
                            PigSchemas.toEngine(Objects.requireNonNull(schema, "JsonLoader needs a schema")),
                            false,
                            Set.of((String[]) properties().getOrDefault(POSITIONAL, new String[0]))),
                    RequiredColumns.WHOLE,
                    UserCodeContext.currentTask()::zone,
                    new WarningListener());
        }
        for (Text line = TextRows.nextLine(reader); line != null; line = TextRows.nextLine(reader)) {
            if (!line.toString().isBlank()) {
                return PigValues.toPig(parser.row(line.getBytes(), line.getLength()));
            }
        }
        return null;
    }

    @Override
    public @Nullable ResourceStatistics getStatistics(String location, Job job) throws IOException {
        return null;
    }

    @Override
    public String @Nullable [] getPartitionKeys(String location, Job job) throws IOException {
        return null;
    }

    @Override
    public void setPartitionFilter(Expression filter) throws IOException {}

    @Override
    public List<String> getShipFiles() {
        return new ArrayList<>();
    }

    private Properties properties() {
        return UDFContext.getUDFContext().getUDFProperties(JsonLoader.class, new String[] {signature});
    }

    private final class WarningListener implements JsonErrors {
        @Override
        public void report(@Nullable Check check, String kind, String message, String fix) {
            warn(message, PigWarning.UDF_WARNING_1);
        }

        @Override
        public void lost(Loss loss, String name, Type type, int count, int position, String text) {
            warn("a value of '" + name + "' " + loss.outcome(type) + ": " + text, PigWarning.UDF_WARNING_2);
        }
    }
}
