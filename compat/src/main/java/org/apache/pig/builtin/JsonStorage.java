package org.apache.pig.builtin;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.pig.ResourceSchema;
import org.apache.pig.ResourceSchema.ResourceFieldSchema;
import org.apache.pig.ResourceStatistics;
import org.apache.pig.StoreFunc;
import org.apache.pig.StoreMetadata;
import org.apache.pig.StoreResources;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.util.UDFContext;
import org.jspecify.annotations.Nullable;
import trotter.compat.storage.TextRows;
import trotter.compat.value.PigSchemas;
import trotter.compat.value.PigValues;
import trotter.engine.text.ValueText;
import trotter.formats.text.json.JsonPrinter;

/** JsonStorage as a class to extend or call. */
@SuppressWarnings({"rawtypes", "unchecked"}) // Users' sources compile against these raw types.
public class JsonStorage extends StoreFunc implements StoreMetadata, StoreResources {
    private static final String SCHEMA = "pig.jsonstorage.schema";

    protected @Nullable RecordWriter writer;
    protected @Nullable ResourceSchema schema;
    private String signature = "";
    private @Nullable JsonPrinter printer;

    @Override
    public void setStoreFuncUDFContextSignature(String signature) {
        this.signature = signature;
    }

    @Override
    public void setStoreLocation(String location, Job job) throws IOException {
        FileOutputFormat.setOutputPath(job, new Path(location));
    }

    @Override
    public OutputFormat getOutputFormat() throws IOException {
        return new TextOutputFormat<LongWritable, Text>();
    }

    @Override
    public void checkSchema(ResourceSchema checked) throws IOException {
        properties().put(SCHEMA, fixSchema(checked));
    }

    /** Gives the type bytearray to fields that have none. */
    public ResourceSchema fixSchema(ResourceSchema checked) {
        for (ResourceFieldSchema field : checked.getFields()) {
            if (field.getType() == DataType.NULL) {
                field.setType(DataType.BYTEARRAY);
            }
        }
        return checked;
    }

    @Override
    public void prepareToWrite(RecordWriter writer) throws IOException {
        this.writer = writer;
        schema = (ResourceSchema) properties().getOrDefault(SCHEMA, schema);
    }

    @Override
    public void putNext(Tuple row) throws IOException {
        if (printer == null) {
            printer = new JsonPrinter(
                    PigSchemas.toEngine(
                            Objects.requireNonNull(schema, "JsonStorage needs a schema: name the fields with AS")),
                    ValueText::of);
        }
        byte[] printed = printer.lines(List.of(PigValues.toEngine(row)));
        TextRows.write(writer, new Text(Arrays.copyOf(printed, printed.length - 1)));
    }

    @Override
    public void storeSchema(ResourceSchema stored, String location, Job job) throws IOException {
        new JsonMetadata().storeSchema(stored, location, job);
    }

    @Override
    public void storeStatistics(ResourceStatistics stats, String location, Job job) throws IOException {}

    @Override
    public List<String> getShipFiles() {
        return new ArrayList<>();
    }

    @Override
    public @Nullable List<String> getCacheFiles() {
        return null;
    }

    @Override
    public Boolean supportsParallelWriteToStoreLocation() {
        return true;
    }

    private Properties properties() {
        return UDFContext.getUDFContext().getUDFProperties(JsonStorage.class, new String[] {signature});
    }
}
