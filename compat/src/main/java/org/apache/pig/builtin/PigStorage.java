package org.apache.pig.builtin;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.security.Credentials;
import org.apache.pig.Expression;
import org.apache.pig.FileInputLoadFunc;
import org.apache.pig.LoadCaster;
import org.apache.pig.LoadMetadata;
import org.apache.pig.LoadPushDown;
import org.apache.pig.OverwritableStoreFunc;
import org.apache.pig.ResourceSchema;
import org.apache.pig.ResourceSchema.ResourceFieldSchema;
import org.apache.pig.ResourceStatistics;
import org.apache.pig.StoreFunc;
import org.apache.pig.StoreFuncInterface;
import org.apache.pig.StoreMetadata;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigSplit;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigTextInputFormat;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigTextOutputFormat;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStore;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.impl.util.UDFContext;
import org.jspecify.annotations.Nullable;
import trotter.compat.storage.TextRows;
import trotter.compat.storage.UserCaster;
import trotter.compat.value.PigSchemas;
import trotter.formats.compression.Codec;
import trotter.formats.text.delimited.LineDecoder;
import trotter.language.setting.Setting;

/** PigStorage as a class to extend or call. A script that names PigStorage itself gets the engine's faster one. */
@SuppressWarnings({"rawtypes", "unchecked"}) // Users' sources compile against these raw types.
public class PigStorage extends FileInputLoadFunc
        implements StoreFuncInterface, LoadPushDown, LoadMetadata, StoreMetadata, OverwritableStoreFunc {
    private static final String COLUMNS = "pig.storage.columns";
    private static final String SCHEMA = "pig.storage.schema";

    protected final Log mLog = LogFactory.getLog(getClass());
    protected @Nullable RecordReader in;
    protected @Nullable RecordWriter writer;
    protected @Nullable String signature;
    protected @Nullable ResourceSchema schema;
    protected @Nullable LoadCaster caster;
    protected boolean @Nullable [] mRequiredColumns;

    private final trotter.formats.text.delimited.PigStorage rules;
    private final LineDecoder decoder;
    private @Nullable String tag;
    private boolean started;

    public PigStorage() {
        this("\t");
    }

    public PigStorage(String delimiter) {
        this(delimiter, "");
    }

    public PigStorage(String delimiter, String options) {
        rules = new trotter.formats.text.delimited.PigStorage(List.of(delimiter, options));
        decoder = rules.lineDecoder();
    }

    @Override
    public void setUDFContextSignature(String signature) {
        this.signature = signature;
    }

    @Override
    public void setLocation(String location, Job job) throws IOException {
        FileInputFormat.setInputPaths(job, location);
    }

    @Override
    public InputFormat getInputFormat() {
        return new PigTextInputFormat();
    }

    @Override
    public @Nullable ResourceSchema getSchema(String location, Job job) throws IOException {
        ResourceSchema stored =
                rules.ignoresSchema() ? null : new JsonMetadata().getSchema(location, job, rules.storesSchema());
        if (stored != null) {
            schema = PigSchemas.toResource(rules.tagged(PigSchemas.toEngine(stored)));
            properties().put(SCHEMA, schema);
        }
        return schema;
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
    public List<OperatorSet> getFeatures() {
        return List.of(OperatorSet.PROJECTION);
    }

    @Override
    public @Nullable RequiredFieldResponse pushProjection(@Nullable RequiredFieldList required)
            throws FrontendException {
        if (required == null) {
            return null;
        }
        int[] indexes = required.getFields().stream()
                .mapToInt(RequiredField::getIndex)
                .filter(index -> index >= 0)
                .toArray();
        boolean[] columns = new boolean[Arrays.stream(indexes).max().orElse(-1) + 1];
        Arrays.stream(indexes).forEach(index -> columns[index] = true);
        mRequiredColumns = columns;
        properties().put(COLUMNS, columns);
        return new RequiredFieldResponse(true);
    }

    @Override
    public void prepareToRead(RecordReader reader, PigSplit split) {
        in = reader;
        if (split != null && split.getNumPaths() > 0 && split.getWrappedSplit() instanceof FileSplit piece) {
            tag = rules.tag(piece.getPath().getName(), piece.getPath().toString());
        }
    }

    @Override
    public @Nullable Tuple getNext() throws IOException {
        if (!started) {
            start();
        }
        Text line = TextRows.nextLine(in);
        if (line == null) {
            return null;
        }
        byte[] transcoded = decoder.transcode(line.getBytes(), line.getLength());
        byte[] text = transcoded == null ? line.getBytes() : transcoded;
        int length = transcoded == null ? line.getLength() : transcoded.length;
        List<@Nullable Object> fields =
                TextRows.split(text, 0, length, decoder.delimiterIn(text, length), this::readField);
        if (tag != null) {
            fields.add(0, new DataByteArray(tag));
        }
        return TupleFactory.getInstance()
                .newTupleNoCopy(schema == null && mRequiredColumns == null ? fields : conform(fields));
    }

    /** This is not left to prepareToRead, which subclasses often replace. */
    private void start() throws IOException {
        started = true;
        mRequiredColumns = (boolean[]) properties().getOrDefault(COLUMNS, mRequiredColumns);
        schema = (ResourceSchema) properties().getOrDefault(SCHEMA, schema);
        caster = caster == null ? getLoadCaster() : caster;
    }

    /** Keeps the required fields, and gives them the types of a stored schema. */
    private List<@Nullable Object> conform(List<@Nullable Object> fields) throws IOException {
        ResourceFieldSchema[] types = schema == null ? new ResourceFieldSchema[0] : schema.getFields();
        int width = mRequiredColumns == null ? types.length : mRequiredColumns.length;
        List<@Nullable Object> kept = new ArrayList<>();
        for (int i = 0; i < (schema == null ? Math.min(width, fields.size()) : width); i++) {
            if (mRequiredColumns == null || mRequiredColumns[i]) {
                Object field = i < fields.size() ? fields.get(i) : null;
                kept.add(
                        field instanceof DataByteArray bytes && i < types.length && caster != null
                                ? UserCaster.read(caster, bytes.get(), types[i])
                                : field);
            }
        }
        return kept;
    }

    /** One field of a line; null if it is empty. */
    protected @Nullable DataByteArray readField(byte[] line, int start, int end) {
        return TextRows.field(line, start, end);
    }

    private Properties properties() {
        return UDFContext.getUDFContext().getUDFProperties(PigStorage.class, new String[] {String.valueOf(signature)});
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
        Configuration conf = job.getConfiguration();
        conf.set(TextOutputFormat.SEPARATOR, "");
        FileOutputFormat.setOutputPath(job, new Path(location));
        Codec named = Codec.ofFolder(location);
        String codec = conf.getBoolean(Setting.COMPRESSION_ENABLED.key(), false)
                ? conf.get(Setting.COMPRESSION_CODEC.key())
                : named == null ? null : "org.apache.hadoop.io.compress." + named.hadoopClass();
        if (codec != null) {
            FileOutputFormat.setCompressOutput(job, true);
            conf.set(FileOutputFormat.COMPRESS_CODEC, codec);
        }
    }

    @Override
    public OutputFormat getOutputFormat() {
        return new PigTextOutputFormat(rules.delimiter());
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
    public void storeSchema(ResourceSchema stored, String location, Job job) throws IOException {
        if (rules.storesSchema()) {
            JsonMetadata metadata = new JsonMetadata();
            metadata.setFieldDel(rules.delimiter());
            metadata.storeSchema(stored, location, job);
        }
    }

    @Override
    public void storeStatistics(ResourceStatistics stats, String location, Job job) throws IOException {}

    @Override
    public void cleanupOnFailure(String location, Job job) throws IOException {
        StoreFunc.cleanupOnFailureImpl(location, job);
    }

    @Override
    public void cleanupOnSuccess(String location, Job job) throws IOException {}

    @Override
    public boolean shouldOverwrite() {
        return rules.overwrites();
    }

    @Override
    public void cleanupOutput(POStore store, Job job) throws IOException {
        StoreFunc.cleanupOnFailureImpl(store.getSFile().getFileName(), job);
    }

    @Override
    public Boolean supportsParallelWriteToStoreLocation() {
        return true;
    }

    @Override
    public void addCredentials(Credentials credentials, Configuration conf) {}

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PigStorage storage && equals(storage);
    }

    @SuppressWarnings("NonOverridingEquals") // Users' classes may link to it.
    public boolean equals(PigStorage other) {
        return Arrays.equals(rules.delimiter(), other.rules.delimiter());
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(rules.delimiter());
    }
}
