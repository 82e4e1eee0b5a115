package org.apache.pig.builtin;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.security.Credentials;
import org.apache.pig.Expression;
import org.apache.pig.FileInputLoadFunc;
import org.apache.pig.LoadCaster;
import org.apache.pig.LoadMetadata;
import org.apache.pig.ResourceSchema;
import org.apache.pig.ResourceStatistics;
import org.apache.pig.StoreFunc;
import org.apache.pig.StoreFuncInterface;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigSplit;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataReaderWriter;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.io.BinStorageInputFormat;
import org.apache.pig.impl.io.BinStorageOutputFormat;
import org.apache.pig.impl.io.ReadToEndLoader;
import org.joda.time.DateTime;
import org.jspecify.annotations.Nullable;
import trotter.compat.storage.TextRows;
import trotter.compat.value.PigSchemas;
import trotter.compat.value.PigValues;

/** BinStorage as a class to extend or call. */
@SuppressWarnings({"rawtypes", "unchecked"}) // Users' sources compile against these raw types.
public class BinStorage extends FileInputLoadFunc implements StoreFuncInterface, LoadMetadata {
    protected long end = Long.MAX_VALUE;
    private final @Nullable String casterName;
    private @Nullable RecordReader reader;
    private @Nullable RecordWriter writer;

    public BinStorage() {
        casterName = null;
    }

    public BinStorage(String casterName) {
        this.casterName = casterName;
    }

    @Override
    public void setLocation(String location, Job job) throws IOException {
        FileInputFormat.setInputPaths(job, location);
    }

    @Override
    public InputFormat getInputFormat() {
        return new BinStorageInputFormat();
    }

    @Override
    public @Nullable LoadCaster getLoadCaster() throws IOException {
        return casterName == null ? null : (LoadCaster) PigContext.instantiateFuncFromSpec(casterName);
    }

    /** The types of the first row. */
    @Override
    public @Nullable ResourceSchema getSchema(String location, Job job) throws IOException {
        if (getGlobPaths(location, job.getConfiguration(), false).isEmpty()) {
            return null;
        }
        Tuple first;
        try (ReadToEndLoader rows = new ReadToEndLoader(new BinStorage(), job.getConfiguration(), location, 0)) {
            first = rows.getNext();
        }
        return first == null
                ? null
                : PigSchemas.toResource(trotter.formats.binary.BinStorage.schemaOf(PigValues.toEngine(first)));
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
    public void prepareToRead(RecordReader reader, PigSplit split) {
        this.reader = reader;
    }

    @Override
    public @Nullable Tuple getNext() throws IOException {
        return (Tuple) TextRows.nextValue(reader);
    }

    @Override
    public void setStoreFuncUDFContextSignature(String signature) {}

    @Override
    public String relToAbsPathForStoreLocation(String location, Path curDir) throws IOException {
        return getAbsolutePath(location, curDir);
    }

    @Override
    public void checkSchema(ResourceSchema schema) throws IOException {}

    @Override
    public void setStoreLocation(String location, Job job) throws IOException {
        FileOutputFormat.setOutputPath(job, new Path(location));
    }

    @Override
    public OutputFormat getOutputFormat() {
        return new BinStorageOutputFormat();
    }

    @Override
    public void prepareToWrite(RecordWriter writer) {
        this.writer = writer;
    }

    @Override
    public void putNext(Tuple row) throws IOException {
        TextRows.write(writer, row);
    }

    @Override
    public void cleanupOnFailure(String location, Job job) throws IOException {
        StoreFunc.cleanupOnFailureImpl(location, job);
    }

    @Override
    public void cleanupOnSuccess(String location, Job job) throws IOException {}

    @Override
    public void addCredentials(Credentials credentials, Configuration conf) {}

    public byte[] toBytes(Boolean value) throws IOException {
        return encode(value);
    }

    public byte[] toBytes(Integer value) throws IOException {
        return encode(value);
    }

    public byte[] toBytes(Long value) throws IOException {
        return encode(value);
    }

    public byte[] toBytes(Float value) throws IOException {
        return encode(value);
    }

    public byte[] toBytes(Double value) throws IOException {
        return encode(value);
    }

    public byte[] toBytes(DateTime value) throws IOException {
        return encode(value);
    }

    public byte[] toBytes(String value) throws IOException {
        return encode(value);
    }

    public byte[] toBytes(Map<String, Object> value) throws IOException {
        return encode(value);
    }

    public byte[] toBytes(Tuple value) throws IOException {
        return encode(value);
    }

    public byte[] toBytes(DataBag value) throws IOException {
        return encode(value);
    }

    private static byte[] encode(Object value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataReaderWriter.writeDatum(new DataOutputStream(bytes), value);
        return bytes.toByteArray();
    }
}
