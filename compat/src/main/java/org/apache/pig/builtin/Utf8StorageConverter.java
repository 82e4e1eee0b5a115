package org.apache.pig.builtin;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Map;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.apache.pig.LoadStoreCaster;
import org.apache.pig.PigWarning;
import org.apache.pig.ResourceSchema;
import org.apache.pig.ResourceSchema.ResourceFieldSchema;
import org.apache.pig.data.BagFactory;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.UserCodeContext;
import trotter.compat.storage.TextRows;
import trotter.compat.value.PigSchemas;
import trotter.compat.value.PigValues;
import trotter.engine.text.Loss;
import trotter.engine.text.Losses;
import trotter.engine.text.TextBuffer;
import trotter.engine.text.TextValues;
import trotter.engine.vector.BytesVector;
import trotter.language.type.Kind;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;

/** Reads and writes values as PigStorage's text. */
public class Utf8StorageConverter implements LoadStoreCaster {
    protected final Log mLog = LogFactory.getLog(getClass());
    protected BagFactory mBagFactory = BagFactory.getInstance();
    protected TupleFactory mTupleFactory = TupleFactory.getInstance();

    @Override
    public @Nullable Boolean bytesToBoolean(byte[] bytes) throws IOException {
        return (Boolean) read(bytes, SimpleType.BOOLEAN);
    }

    @Override
    public @Nullable Integer bytesToInteger(byte[] bytes) throws IOException {
        return (Integer) read(bytes, SimpleType.INT);
    }

    @Override
    public @Nullable Long bytesToLong(byte[] bytes) throws IOException {
        return (Long) read(bytes, SimpleType.LONG);
    }

    @Override
    public @Nullable Float bytesToFloat(byte[] bytes) throws IOException {
        return (Float) read(bytes, SimpleType.FLOAT);
    }

    @Override
    public @Nullable Double bytesToDouble(byte[] bytes) {
        return (Double) read(bytes, SimpleType.DOUBLE);
    }

    @Override
    public @Nullable BigInteger bytesToBigInteger(byte[] bytes) throws IOException {
        return (BigInteger) read(bytes, SimpleType.BIGINTEGER);
    }

    @Override
    public @Nullable BigDecimal bytesToBigDecimal(byte[] bytes) throws IOException {
        return (BigDecimal) read(bytes, SimpleType.BIGDECIMAL);
    }

    @Override
    public @Nullable DateTime bytesToDateTime(byte[] bytes) throws IOException {
        return (DateTime) read(bytes, SimpleType.DATETIME);
    }

    @Override
    public @Nullable String bytesToCharArray(byte[] bytes) throws IOException {
        return (String) read(bytes, SimpleType.CHARARRAY);
    }

    @SuppressWarnings("unchecked") // Every map has chararray keys.
    @Override
    public @Nullable Map<String, Object> bytesToMap(byte[] bytes, @Nullable ResourceFieldSchema field)
            throws IOException {
        return (Map<String, Object>) read(bytes, type(field, Kind.MAP));
    }

    @Override
    public @Nullable Tuple bytesToTuple(byte[] bytes, @Nullable ResourceFieldSchema field) throws IOException {
        return (Tuple) read(bytes, type(field, Kind.TUPLE));
    }

    @Override
    public @Nullable DataBag bytesToBag(byte[] bytes, @Nullable ResourceFieldSchema field) throws IOException {
        return (DataBag) read(bytes, type(field, Kind.BAG));
    }

    @Override
    public byte[] toBytes(Boolean value) throws IOException {
        return print(value);
    }

    @Override
    public byte[] toBytes(Integer value) throws IOException {
        return print(value);
    }

    @Override
    public byte[] toBytes(Long value) throws IOException {
        return print(value);
    }

    @Override
    public byte[] toBytes(Float value) throws IOException {
        return print(value);
    }

    @Override
    public byte[] toBytes(Double value) throws IOException {
        return print(value);
    }

    @Override
    public byte[] toBytes(DateTime value) throws IOException {
        return print(value);
    }

    @Override
    public byte[] toBytes(String value) throws IOException {
        return print(value);
    }

    @Override
    public byte[] toBytes(Map<String, Object> value) throws IOException {
        return print(value);
    }

    @Override
    public byte[] toBytes(Tuple value) throws IOException {
        return print(value);
    }

    @Override
    public byte[] toBytes(DataBag value) throws IOException {
        return print(value);
    }

    @Override
    public byte[] toBytes(BigInteger value) throws IOException {
        return print(value);
    }

    @Override
    public byte[] toBytes(BigDecimal value) throws IOException {
        return print(value);
    }

    @Override
    public byte[] toBytes(DataByteArray value) throws IOException {
        return print(value);
    }

    private @Nullable Object read(byte @Nullable [] bytes, Type type) {
        if (bytes == null) {
            return null;
        }
        BytesVector text = new BytesVector(Kind.BYTEARRAY, 1, bytes, new int[1], new int[] {bytes.length}, null);
        DateTimeZone zone =
                TextValues.needsZone(type) ? UserCodeContext.currentTask().zone() : DateTimeZone.UTC;
        Losses losses = new Losses();
        Object value = TextValues.read(text, type, zone, losses).get(0);
        if (losses.rows(Loss.UNREADABLE).get(0)) {
            String message = "'" + text.stringAt(0) + "' cannot be read as " + type + ", so it became null";
            UserCodeContext.warnOrLog(this, message, PigWarning.FIELD_DISCARDED_TYPE_CONVERSION_FAILED);
        }
        return PigValues.toPig(value);
    }

    private static byte[] print(Object value) {
        TextBuffer text = TextRows.text(value);
        return Arrays.copyOf(text.array(), text.size());
    }

    private static Type type(@Nullable ResourceFieldSchema field, Kind kind) throws IOException {
        return field == null || field.getType() != kind.code()
                ? Type.of(kind)
                : PigSchemas.toEngine(new ResourceSchema().setFields(new ResourceFieldSchema[] {field}))
                        .typeAt(0);
    }
}
