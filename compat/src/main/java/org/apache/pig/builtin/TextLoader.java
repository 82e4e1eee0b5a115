package org.apache.pig.builtin;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.pig.LoadCaster;
import org.apache.pig.LoadFunc;
import org.apache.pig.ResourceSchema.ResourceFieldSchema;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigSplit;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigTextInputFormat;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.joda.time.DateTime;
import org.jspecify.annotations.Nullable;
import trotter.compat.storage.TextRows;
import trotter.language.type.Kind;

/** TextLoader as a class to extend or call. Its lines can be cast only to chararray. */
@SuppressWarnings("rawtypes") // Users' sources compile against these raw types.
public class TextLoader extends LoadFunc implements LoadCaster {
    protected final Log mLog = LogFactory.getLog(getClass());
    protected @Nullable RecordReader in;

    @Override
    public void setLocation(String location, Job job) throws IOException {
        FileInputFormat.setInputPaths(job, location);
    }

    @Override
    public InputFormat getInputFormat() {
        return new PigTextInputFormat();
    }

    @Override
    public void prepareToRead(RecordReader reader, PigSplit split) {
        in = reader;
    }

    @Override
    public @Nullable Tuple getNext() throws IOException {
        Text line = TextRows.nextLine(in);
        return line == null ? null : TupleFactory.getInstance().newTuple(new DataByteArray(line.copyBytes()));
    }

    @Override
    public LoadCaster getLoadCaster() {
        return this;
    }

    @Override
    public Boolean bytesToBoolean(byte[] bytes) throws IOException {
        throw refusal(Kind.BOOLEAN);
    }

    @Override
    public Integer bytesToInteger(byte[] bytes) throws IOException {
        throw refusal(Kind.INT);
    }

    @Override
    public Long bytesToLong(byte[] bytes) throws IOException {
        throw refusal(Kind.LONG);
    }

    @Override
    public Float bytesToFloat(byte[] bytes) throws IOException {
        throw refusal(Kind.FLOAT);
    }

    @Override
    public Double bytesToDouble(byte[] bytes) throws IOException {
        throw refusal(Kind.DOUBLE);
    }

    @Override
    public BigInteger bytesToBigInteger(byte[] bytes) throws IOException {
        throw refusal(Kind.BIGINTEGER);
    }

    @Override
    public BigDecimal bytesToBigDecimal(byte[] bytes) throws IOException {
        throw refusal(Kind.BIGDECIMAL);
    }

    @Override
    public DateTime bytesToDateTime(byte[] bytes) throws IOException {
        throw refusal(Kind.DATETIME);
    }

    @Override
    public @Nullable String bytesToCharArray(byte[] bytes) throws IOException {
        return new Utf8StorageConverter().bytesToCharArray(bytes);
    }

    @Override
    public Map<String, Object> bytesToMap(byte[] bytes, ResourceFieldSchema field) throws IOException {
        throw refusal(Kind.MAP);
    }

    @Override
    public Tuple bytesToTuple(byte[] bytes, ResourceFieldSchema field) throws IOException {
        throw refusal(Kind.TUPLE);
    }

    @Override
    public DataBag bytesToBag(byte[] bytes, ResourceFieldSchema field) throws IOException {
        throw refusal(Kind.BAG);
    }

    public byte[] toBytes(String value) throws IOException {
        return value.getBytes(StandardCharsets.UTF_8);
    }

    private static IOException refusal(Kind kind) {
        return new ExecException("TextLoader cannot read a line as " + kind + "; cast it to chararray first");
    }
}
