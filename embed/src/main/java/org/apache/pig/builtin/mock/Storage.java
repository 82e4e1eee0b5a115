package org.apache.pig.builtin.mock;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.SortedMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.security.Credentials;
import org.apache.pig.Expression;
import org.apache.pig.LoadFunc;
import org.apache.pig.LoadMetadata;
import org.apache.pig.PigServer;
import org.apache.pig.ResourceSchema;
import org.apache.pig.ResourceStatistics;
import org.apache.pig.StoreFuncInterface;
import org.apache.pig.StoreMetadata;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigSplit;
import org.apache.pig.data.BagFactory;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.impl.util.Utils;
import org.apache.pig.parser.ParserException;
import org.jspecify.annotations.Nullable;
import trotter.compat.storage.TextRows;

/**
 * Loads and stores rows in memory, for tests. A location is any name.
 *
 * <pre>
 * Data data = Storage.resetData(server);
 * data.set("in", "name:chararray", Storage.tuple("Ada"));
 * // Run: a = LOAD 'in' USING mock.Storage(); STORE a INTO 'out' USING mock.Storage();
 * List&lt;Tuple&gt; stored = data.get("out");
 * </pre>
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // Users' sources compile against these raw types.
public class Storage extends LoadFunc implements StoreFuncInterface, LoadMetadata, StoreMetadata {
    private static final String DATA_KEY = "pig.mockstorage.id";
    /** A test's data cannot travel in a job's properties, so they hold only its key. */
    private static final Map<String, Data> BY_KEY = new ConcurrentHashMap<>();

    private String location = "";
    private Data data = new Data();
    private @Nullable RecordReader reader;
    private @Nullable RecordWriter writer;

    public static Data resetData(PigServer server) {
        return resetData(server.getPigContext());
    }

    /** Drops the data of the context's earlier test, and gives an empty set. */
    public static Data resetData(PigContext context) {
        Data fresh = new Data();
        BY_KEY.put(
                (String) context.getProperties()
                        .computeIfAbsent(DATA_KEY, absent -> UUID.randomUUID().toString()),
                fresh);
        return fresh;
    }

    public static Tuple tuple(@Nullable Object... fields) {
        return TupleFactory.getInstance().newTuple(Arrays.asList(fields));
    }

    public static DataBag bag(Tuple... rows) {
        return BagFactory.getInstance().newDefaultBag(new ArrayList<>(Arrays.asList(rows)));
    }

    /** A map of keys and values given in turn. */
    public static Map<String, Object> map(Object... keysAndValues) {
        if (keysAndValues.length % 2 != 0) {
            throw new IllegalArgumentException("the last key has no value");
        }
        Map<String, Object> map = new HashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            map.put((String) keysAndValues[i], keysAndValues[i + 1]);
        }
        return map;
    }

    public static Schema schema(String text) throws ParserException {
        return Utils.getSchemaFromString(text);
    }

    private static Data data(Job job) throws IOException {
        Data found = BY_KEY.get(job.getConfiguration().get(DATA_KEY, ""));
        if (found == null) {
            throw new IOException("call Storage.resetData before the script runs");
        }
        return found;
    }

    @Override
    public String relativeToAbsolutePath(String location, Path curDir) throws IOException {
        return location;
    }

    @Override
    public void setLocation(String location, Job job) throws IOException {
        this.location = location;
        data = data(job);
    }

    @Override
    public InputFormat<?, ?> getInputFormat() throws IOException {
        return new MemoryInput(data.get(location));
    }

    @Override
    public void prepareToRead(RecordReader reader, PigSplit split) throws IOException {
        this.reader = reader;
    }

    @Override
    public @Nullable Tuple getNext() throws IOException {
        return (Tuple) TextRows.nextValue(reader);
    }

    @Override
    public @Nullable ResourceSchema getSchema(String location, Job job) throws IOException {
        Schema schema = data(job).getSchema(location);
        return schema == null ? null : new ResourceSchema(schema);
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
    public String relToAbsPathForStoreLocation(String location, Path curDir) throws IOException {
        return location;
    }

    @Override
    public void setStoreFuncUDFContextSignature(String signature) {}

    @Override
    public void checkSchema(ResourceSchema schema) throws IOException {}

    @Override
    public void setStoreLocation(String location, Job job) throws IOException {
        setLocation(location, job);
    }

    @Override
    public OutputFormat<?, ?> getOutputFormat() throws IOException {
        return new MemoryOutput(data.parts(location));
    }

    @Override
    public void prepareToWrite(RecordWriter writer) throws IOException {
        this.writer = writer;
    }

    @Override
    public void putNext(Tuple row) throws IOException {
        TextRows.write(writer, row);
    }

    @Override
    public void storeSchema(ResourceSchema schema, String location, Job job) throws IOException {
        data(job).setSchema(location, Objects.requireNonNull(Schema.getPigSchema(schema)));
    }

    @Override
    public void storeStatistics(ResourceStatistics stats, String location, Job job) throws IOException {}

    @Override
    public void cleanupOnFailure(String location, Job job) throws IOException {}

    @Override
    public void cleanupOnSuccess(String location, Job job) throws IOException {}

    @Override
    public Boolean supportsParallelWriteToStoreLocation() {
        return true;
    }

    @Override
    public void addCredentials(Credentials credentials, Configuration conf) {}

    /** One test's rows and schemas, by location. */
    public static class Data implements Serializable {
        private static final long serialVersionUID = 1;
        private final Map<String, SortedMap<String, List<Tuple>>> locations = new ConcurrentHashMap<>();
        private final Map<String, Schema> schemas = new ConcurrentHashMap<>();

        public void set(String location, String schema, Collection<Tuple> rows) throws ParserException {
            set(location, schema(schema), rows);
        }

        public void set(String location, String schema, Tuple... rows) throws ParserException {
            set(location, schema, Arrays.asList(rows));
        }

        public void set(String location, Schema schema, Collection<Tuple> rows) {
            set(location, rows);
            setSchema(location, schema);
        }

        public void set(String location, Schema schema, Tuple... rows) {
            set(location, schema, Arrays.asList(rows));
        }

        public void set(String location, Tuple... rows) {
            set(location, Arrays.asList(rows));
        }

        public void set(String location, Collection<Tuple> rows) {
            if (parts(location).putIfAbsent("", new ArrayList<>(rows)) != null) {
                throw new IllegalStateException("'" + location + "' is already set");
            }
        }

        /** The rows that were set or stored there, in order. */
        public List<Tuple> get(String location) {
            if (parts(location).isEmpty()) {
                throw new NoSuchElementException("no rows were set or stored at '" + location + "'");
            }
            List<Tuple> rows = new ArrayList<>();
            parts(location).values().forEach(rows::addAll);
            return rows;
        }

        public @Nullable Schema getSchema(String location) {
            return schemas.get(location);
        }

        public void setSchema(String location, Schema schema) {
            schemas.put(location, schema);
        }

        private SortedMap<String, List<Tuple>> parts(String location) {
            return locations.computeIfAbsent(location, absent -> new ConcurrentSkipListMap<>());
        }
    }
}
