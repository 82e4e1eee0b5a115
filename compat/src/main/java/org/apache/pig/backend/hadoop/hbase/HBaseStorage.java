package org.apache.pig.backend.hadoop.hbase;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import org.apache.commons.cli.ParseException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Durability;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.security.Credentials;
import org.apache.pig.CollectableLoadFunc;
import org.apache.pig.LoadCaster;
import org.apache.pig.LoadFunc;
import org.apache.pig.LoadPushDown;
import org.apache.pig.OrderedLoadFunc;
import org.apache.pig.PigWarning;
import org.apache.pig.ResourceSchema;
import org.apache.pig.StoreFuncInterface;
import org.apache.pig.StoreResources;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigSplit;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.impl.util.UDFContext;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.UserCodeContext;
import trotter.language.source.Diagnostic;

/** Loads and stores an HBase table. The manual's page on connectors describes its columns and options. */
@SuppressWarnings("rawtypes") // Users' subclasses compile against these raw types.
public class HBaseStorage extends LoadFunc
        implements StoreFuncInterface, LoadPushDown, OrderedLoadFunc, StoreResources, CollectableLoadFunc {
    private static final String PROJECTION = "projection";

    protected transient byte @Nullable [] gt_;
    protected transient byte @Nullable [] gte_;
    protected transient byte @Nullable [] lt_;
    protected transient byte @Nullable [] lte_;

    private final HBaseOptions options;
    private final CellValues values;
    private final WriteClock clock = new WriteClock();
    private List<ColumnInfo> columns = new ArrayList<>();
    private boolean loadsKey;

    private boolean projected;

    /** The columns that a projection left out. */
    private List<ColumnInfo> unread = List.of();

    private @Nullable String signature;
    private @Nullable HBaseTable table;
    private @Nullable RecordReader<?, ?> reader;
    private @Nullable RecordWriter<Object, Mutation> writer;

    public HBaseStorage(String columnList) throws ParseException, IOException {
        this(columnList, "");
    }

    public HBaseStorage(String columnList, String optionList) throws ParseException, IOException {
        options = new HBaseOptions(optionList);
        values = CellValues.of(options);
        options.columns(columnList).forEach(written -> columns.add(new ColumnInfo(written)));
        loadsKey = options.isOn("-loadKey");
        gt_ = options.key("-gt");
        gte_ = options.key("-gte");
        lt_ = options.key("-lt");
        lte_ = options.key("-lte");
    }

    /** After a projection, only the columns that are read. */
    public List<ColumnInfo> getColumnInfoList() {
        return columns;
    }

    protected void setColumnInfoList(List<ColumnInfo> columnList) {
        columns = columnList;
    }

    @Override
    public void setUDFContextSignature(String signature) {
        this.signature = signature;
    }

    @Override
    public String relativeToAbsolutePath(String location, Path folder) throws IOException {
        return location;
    }

    @Override
    public LoadCaster getLoadCaster() throws IOException {
        return values.caster();
    }

    @Override
    public List<OperatorSet> getFeatures() {
        return List.of(OperatorSet.PROJECTION);
    }

    @Override
    public RequiredFieldResponse pushProjection(RequiredFieldList required) throws FrontendException {
        List<RequiredField> fields = required.getFields();
        if (projected) {
            return new RequiredFieldResponse(true);
        }
        int first = loadsKey ? 1 : 0;
        if (fields == null || fields.stream().anyMatch(field -> field.getIndex() >= first + columns.size())) {
            return new RequiredFieldResponse(false);
        }
        storeProjectedFieldNames(required);
        List<ColumnInfo> read = new ArrayList<>();
        fields.stream()
                .filter(field -> field.getIndex() >= first)
                .forEach(field -> read.add(columns.get(field.getIndex() - first)));
        loadsKey = read.size() < fields.size();
        unread = columns.stream().filter(column -> !read.contains(column)).toList();
        setColumnInfoList(read);
        return new RequiredFieldResponse(true);
    }

    /** Keeps a projection for the other instances of this LOAD, which push it again when they are given the location. */
    protected void storeProjectedFieldNames(RequiredFieldList required) throws FrontendException {
        properties().put(PROJECTION, required);
        projected = true;
    }

    private Properties properties() {
        return UDFContext.getUDFContext().getUDFProperties(getClass(), new String[] {signature});
    }

    @Override
    public void setLocation(String location, Job job) throws IOException {
        if (!projected && properties().get(PROJECTION) instanceof RequiredFieldList required) {
            pushProjection(required);
        }
        setTable(location, job);
    }

    private void setTable(String location, Job job) {
        List<HBaseColumn> listed = new ArrayList<>(parsed(columns));
        listed.addAll(parsed(unread));
        table = HBaseTable.at(location, listed, job.getConfiguration());
    }

    private HBaseTable table() {
        return Objects.requireNonNull(table, "HBaseStorage has not been given its location");
    }

    private static List<HBaseColumn> parsed(List<ColumnInfo> columns) {
        return columns.stream().map(column -> column.parsed).toList();
    }

    @Override
    public void addCredentials(Credentials credentials, Configuration conf) {
        try {
            table().addToken(credentials);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** HBase's jars reach the tasks without being named here. */
    @Override
    public List<String> getShipFiles() {
        return new ArrayList<>();
    }

    @Override
    public InputFormat getInputFormat() {
        return new RegionInputFormat(
                table(), Scans.of(parsed(columns), parsed(unread), options), RegionSplit.between(gt_, gte_, lt_, lte_));
    }

    /** A row key lies in one region. */
    @Override
    public void ensureAllKeyInstancesInSameSplit() throws IOException {}

    @Override
    public WritableComparable<?> getSplitComparable(InputSplit split) throws IOException {
        return (WritableComparable<?>) split;
    }

    @Override
    public void prepareToRead(RecordReader reader, PigSplit split) {
        this.reader = reader;
    }

    @Override
    public @Nullable Tuple getNext() throws IOException {
        Result row;
        try {
            if (!Objects.requireNonNull(reader).nextKeyValue()) {
                return null;
            }
            row = (Result) reader.getCurrentValue();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new IOException(stopped);
        }
        Tuple fields = TupleFactory.getInstance().newTuple();
        if (loadsKey) {
            fields.append(new DataByteArray(row.getRow()));
        }
        for (ColumnInfo column : columns) {
            fields.append(CellValues.fieldOf(row, column));
        }
        return fields;
    }

    @Override
    public void setStoreFuncUDFContextSignature(String signature) {
        this.signature = signature;
    }

    @Override
    public String relToAbsPathForStoreLocation(String location, Path folder) throws IOException {
        return location;
    }

    @Override
    public void checkSchema(ResourceSchema schema) throws IOException {
        checkWidth(schema.getFields().length);
    }

    @Override
    public void setStoreLocation(String location, Job job) throws IOException {
        setTable(location, job);
    }

    @Override
    public Boolean supportsParallelWriteToStoreLocation() {
        return true;
    }

    @Override
    public OutputFormat getOutputFormat() throws IOException {
        return new MutationOutputFormat(table());
    }

    @SuppressWarnings("unchecked") // It is the writer of getOutputFormat.
    @Override
    public void prepareToWrite(RecordWriter writer) throws IOException {
        this.writer = writer;
    }

    @Override
    public void putNext(Tuple row) throws IOException {
        checkWidth(row.size());
        Object key = row.get(0);
        int next = 1;
        long timestamp =
                options.isOn("-includeTimestamp") ? values.timestamp(row.get(next++)) : clock.timestampFor(key);
        if (options.isOn("-includeTombstone") && values.tombstone(row.get(next++))) {
            if (!options.isOn("-includeTimestamp")) {
                clock.deleted(key);
            }
            write(createDelete(key, DataType.findType(key), timestamp));
            return;
        }
        Put put = createPut(key, DataType.findType(key));
        for (int i = next; i < row.size(); i++) {
            values.addTo(put, columns.get(i - next), timestamp, row.get(i));
        }
        if (put.isEmpty()) {
            UserCodeContext.warnOrLog(
                    this, "the row '" + key + "' has no cells, so it was not stored", PigWarning.UDF_WARNING_1);
        } else {
            write(put);
        }
    }

    /** The columns beyond the last field keep what they held. */
    private void checkWidth(int fields) {
        int leading = 1 + (options.isOn("-includeTimestamp") ? 1 : 0) + (options.isOn("-includeTombstone") ? 1 : 0);
        if (fields < leading || fields > leading + columns.size()) {
            throw Diagnostic.error(
                            "HBaseStorage takes " + (leading + columns.size()) + " fields here, but is given " + fields,
                            null)
                    .withLabel("name a column for each field, or GENERATE only those to store")
                    .withNote(CellValues.FIELD_ORDER)
                    .exception();
        }
    }

    @SuppressWarnings("NullAway") // The writer ignores its key.
    private void write(Mutation mutation) throws IOException {
        try {
            Objects.requireNonNull(writer).write(null, mutation);
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new IOException(stopped);
        }
    }

    /** The key's own class says how to convert it, so its type goes unused. */
    public Put createPut(@Nullable Object key, byte type) throws IOException {
        return new Put(values.key(key)).setDurability(durability());
    }

    /** Deletes all of a row's cells, up to and including the timestamp. */
    public Delete createDelete(@Nullable Object key, byte type, long timestamp) throws IOException {
        return new Delete(values.key(key), timestamp).setDurability(durability());
    }

    private Durability durability() {
        return options.isOn("-noWAL") ? Durability.SKIP_WAL : Durability.USE_DEFAULT;
    }

    @Override
    public void cleanupOnFailure(String location, Job job) throws IOException {}

    @Override
    public void cleanupOnSuccess(String location, Job job) throws IOException {}

    /** One entry in the list of columns: a single column, or a map of a family's columns. */
    @SuppressWarnings("ClassCanBeStatic") // Compiled subclasses pass the outer instance to its constructor.
    public class ColumnInfo {
        private final String written;
        private final HBaseColumn parsed;
        private final byte[] family;
        private final byte[] name;

        public ColumnInfo(String written) {
            this.written = written;
            parsed = HBaseColumn.parse(written);
            family = parsed.familyBytes();
            name = parsed.nameBytes();
        }

        public byte[] getColumnFamily() {
            return family;
        }

        /** Null for a map. */
        public byte @Nullable [] getColumnName() {
            return isColumnMap() ? null : name;
        }

        /** Null for a single column or a whole family. */
        public byte @Nullable [] getColumnPrefix() {
            return parsed.hasPrefix() ? name : null;
        }

        public boolean isColumnMap() {
            return parsed.isMap();
        }

        public boolean hasPrefixMatch(byte[] qualifier) {
            return parsed.hasPrefix() && Bytes.startsWith(qualifier, name);
        }

        @Override
        public String toString() {
            return written;
        }
    }
}
