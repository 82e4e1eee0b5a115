package org.apache.pig.backend.hadoop.hbase;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import org.apache.pig.LoadStoreCaster;
import org.apache.pig.ResourceSchema.ResourceFieldSchema;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.Tuple;
import org.joda.time.DateTime;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.UserCodeContext;
import trotter.engine.task.Check;
import trotter.language.source.Diagnostic;

/**
 * Reads and writes values as HBase's {@code Bytes} class does: numbers are big-endian, and text is UTF-8. No bytes are a
 * null number or boolean, since that is how a null is stored.
 */
public class HBaseBinaryConverter implements LoadStoreCaster {
    @Override
    public @Nullable String bytesToCharArray(byte[] bytes) throws IOException {
        return text(bytes, "a value that is cast to chararray");
    }

    @Override
    public @Nullable Boolean bytesToBoolean(byte[] bytes) throws IOException {
        return bytes.length == 1 ? Boolean.valueOf(bytes[0] != 0) : unreadable(bytes, "boolean");
    }

    @Override
    public @Nullable Integer bytesToInteger(byte[] bytes) throws IOException {
        BigInteger whole = whole(bytes);
        return whole != null && whole.bitLength() < Integer.SIZE
                ? Integer.valueOf(whole.intValue())
                : unreadable(bytes, "int");
    }

    @Override
    public @Nullable Long bytesToLong(byte[] bytes) throws IOException {
        BigInteger whole = whole(bytes);
        return whole != null ? Long.valueOf(whole.longValue()) : unreadable(bytes, "long");
    }

    @Override
    public @Nullable Float bytesToFloat(byte[] bytes) throws IOException {
        return bytes.length == Float.BYTES
                ? Float.valueOf(ByteBuffer.wrap(bytes).getFloat())
                : unreadable(bytes, "float");
    }

    @Override
    public @Nullable Double bytesToDouble(byte[] bytes) throws IOException {
        return bytes.length == Double.BYTES
                ? Double.valueOf(ByteBuffer.wrap(bytes).getDouble())
                : unreadable(bytes, "double");
    }

    @Override
    public BigInteger bytesToBigInteger(byte[] bytes) throws IOException {
        throw noBinaryForm("biginteger");
    }

    @Override
    public BigDecimal bytesToBigDecimal(byte[] bytes) throws IOException {
        throw noBinaryForm("bigdecimal");
    }

    @Override
    public DateTime bytesToDateTime(byte[] bytes) throws IOException {
        throw noBinaryForm("datetime");
    }

    @Override
    public Map<String, Object> bytesToMap(byte[] bytes, @Nullable ResourceFieldSchema field) throws IOException {
        throw noBinaryForm("map");
    }

    @Override
    public Tuple bytesToTuple(byte[] bytes, @Nullable ResourceFieldSchema field) throws IOException {
        throw noBinaryForm("tuple");
    }

    @Override
    public DataBag bytesToBag(byte[] bytes, @Nullable ResourceFieldSchema field) throws IOException {
        throw noBinaryForm("bag");
    }

    @Override
    public byte[] toBytes(DataByteArray value) throws IOException {
        return value.get();
    }

    @Override
    public byte[] toBytes(String value) throws IOException {
        return value.getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public byte[] toBytes(Boolean value) throws IOException {
        return new byte[] {(byte) (value ? -1 : 0)};
    }

    @Override
    public byte[] toBytes(Integer value) throws IOException {
        return ByteBuffer.allocate(Integer.BYTES).putInt(value).array();
    }

    @Override
    public byte[] toBytes(Long value) throws IOException {
        return ByteBuffer.allocate(Long.BYTES).putLong(value).array();
    }

    @Override
    public byte[] toBytes(Float value) throws IOException {
        return ByteBuffer.allocate(Float.BYTES).putFloat(value).array();
    }

    @Override
    public byte[] toBytes(Double value) throws IOException {
        return ByteBuffer.allocate(Double.BYTES).putDouble(value).array();
    }

    @Override
    public byte[] toBytes(BigInteger value) throws IOException {
        throw noBinaryForm("biginteger");
    }

    @Override
    public byte[] toBytes(BigDecimal value) throws IOException {
        throw noBinaryForm("bigdecimal");
    }

    @Override
    public byte[] toBytes(DateTime value) throws IOException {
        throw noBinaryForm("datetime");
    }

    @Override
    public byte[] toBytes(Map<String, Object> value) throws IOException {
        throw noBinaryForm("map");
    }

    @Override
    public byte[] toBytes(Tuple value) throws IOException {
        throw noBinaryForm("tuple");
    }

    @Override
    public byte[] toBytes(DataBag value) throws IOException {
        throw noBinaryForm("bag");
    }

    /** @param what names the bytes in a message */
    static String text(byte[] bytes, String what) {
        String text = new String(bytes, StandardCharsets.UTF_8);
        if (text.indexOf('\uFFFD') >= 0 && !Arrays.equals(bytes, text.getBytes(StandardCharsets.UTF_8))) {
            report(Check.ENCODING, what, what + " is not valid UTF-8: '" + text + "'");
        }
        return text;
    }

    private static void report(Check check, String kind, String message) {
        UserCodeContext context = UserCodeContext.current();
        if (context != null) {
            context.task()
                    .warnings()
                    .report(
                            check,
                            Arrays.asList(context.span(), kind),
                            1,
                            () -> Diagnostic.warning(message, context.span()));
        }
    }

    /** The width of an int or a long has a sign. Other widths have none, as in Apache Pig. */
    private static @Nullable BigInteger whole(byte[] bytes) {
        if (bytes.length == 0 || bytes.length > Long.BYTES) {
            return null;
        }
        return bytes.length % Integer.BYTES == 0 ? new BigInteger(bytes) : new BigInteger(1, bytes);
    }

    @SuppressWarnings("TypeParameterUnusedInFormals") // The result is always null.
    private static <T> @Nullable T unreadable(byte[] bytes, String type) {
        if (bytes.length > 0) {
            report(Check.VALUES, type, "a value of " + bytes.length + " bytes cannot be read as a binary " + type);
        }
        return null;
    }

    private static IOException noBinaryForm(String type) {
        return new IOException("HBaseBinaryConverter has no binary form for a " + type
                + "; keep it as a chararray or a number, or leave out -caster");
    }
}
