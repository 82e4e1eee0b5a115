package org.apache.pig.data;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.impl.PigContext;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.language.value.Values;

/** Writes values to streams and reads them back, each as its type's number and then its contents. */
public class DataReaderWriter {
    public static final String UTF8 = "UTF-8";

    private static final int LONG_TEXT_BYTES = 65535;
    private static final int MILLISECONDS_IN_MINUTE = 60_000;

    public static @Nullable Object readDatum(DataInput in) throws IOException, ExecException {
        return readDatum(in, in.readByte());
    }

    public static @Nullable Object readDatum(DataInput in, byte type) throws IOException, ExecException {
        return switch (type) {
            case DataType.NULL -> null;
            case DataType.BOOLEAN -> in.readBoolean();
            case DataType.BYTE -> in.readByte();
            case DataType.INTEGER -> in.readInt();
            case DataType.LONG -> in.readLong();
            case DataType.FLOAT -> in.readFloat();
            case DataType.DOUBLE -> in.readDouble();
            case DataType.DATETIME ->
                new DateTime(in.readLong(), DateTimeZone.forOffsetMillis(in.readShort() * MILLISECONDS_IN_MINUTE));
            case DataType.BYTEARRAY -> new DataByteArray(bytes(in, in.readInt()));
            case DataType.CHARARRAY -> bytesToCharArray(in);
            case DataType.BIGCHARARRAY -> bytesToBigCharArray(in);
            case DataType.BIGINTEGER -> new BigInteger(bytes(in, in.readInt()));
            case DataType.BIGDECIMAL -> new BigDecimal(bytesToBigCharArray(in));
            case DataType.MAP -> bytesToMap(in);
            case DataType.INTERNALMAP -> bytesToInternalMap(in);
            case DataType.TUPLE -> bytesToTuple(in);
            case DataType.BAG -> bytesToBag(in);
            case DataType.GENERIC_WRITABLECOMPARABLE -> bytesToWritable(in);
            default -> throw new ExecException("no type has the number " + type);
        };
    }

    public static Tuple bytesToTuple(DataInput in) throws IOException {
        Tuple tuple = new BinSedesTuple();
        for (int left = in.readInt(); left > 0; left--) {
            tuple.append(readDatum(in));
        }
        return tuple;
    }

    public static DataBag bytesToBag(DataInput in) throws IOException {
        DataBag bag = new DefaultDataBag();
        bag.readFields(in);
        return bag;
    }

    public static Map<String, Object> bytesToMap(DataInput in) throws IOException {
        return new HashMap<>(Values.asMap(bytesToInternalMap(in)));
    }

    public static InternalMap bytesToInternalMap(DataInput in) throws IOException {
        InternalMap map = new InternalMap();
        for (int left = in.readInt(); left > 0; left--) {
            map.put(readDatum(in), readDatum(in));
        }
        return map;
    }

    public static String bytesToCharArray(DataInput in) throws IOException {
        return new String(bytes(in, in.readUnsignedShort()), StandardCharsets.UTF_8);
    }

    public static String bytesToBigCharArray(DataInput in) throws IOException {
        return new String(bytes(in, in.readInt()), StandardCharsets.UTF_8);
    }

    public static Writable bytesToWritable(DataInput in) throws IOException {
        Writable value = (Writable) PigContext.instantiateFuncFromSpec(String.valueOf(readDatum(in)));
        value.readFields(in);
        return value;
    }

    public static void writeDatum(DataOutput out, @Nullable Object value) throws IOException {
        if (value instanceof String text) {
            writeText(out, text.getBytes(StandardCharsets.UTF_8));
            return;
        }
        out.writeByte(DataType.findType(value));
        if (value instanceof Boolean truth) {
            out.writeBoolean(truth);
        } else if (value instanceof Byte number) {
            out.writeByte(number);
        } else if (value instanceof Integer number) {
            out.writeInt(number);
        } else if (value instanceof Long number) {
            out.writeLong(number);
        } else if (value instanceof Float number) {
            out.writeFloat(number);
        } else if (value instanceof Double number) {
            out.writeDouble(number);
        } else if (value instanceof DateTime time) {
            out.writeLong(time.getMillis());
            out.writeShort(time.getZone().getOffset(time) / MILLISECONDS_IN_MINUTE);
        } else if (value instanceof DataByteArray bytes) {
            writeBytes(out, bytes.get());
        } else if (value instanceof BigInteger number) {
            writeBytes(out, number.toByteArray());
        } else if (value instanceof BigDecimal number) {
            writeBytes(out, number.toString().getBytes(StandardCharsets.UTF_8));
        } else if (value instanceof Tuple tuple) {
            out.writeInt(tuple.size());
            for (Object field : tuple) {
                writeDatum(out, field);
            }
        } else if (value instanceof DataBag bag) {
            bag.write(out);
        } else if (value instanceof Map<?, ?> map) {
            out.writeInt(map.size());
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                writeDatum(out, entry.getKey());
                writeDatum(out, entry.getValue());
            }
        } else if (value instanceof WritableComparable<?> writable) {
            writeDatum(out, value.getClass().getName());
            writable.write(out);
        } else if (value != null) {
            throw new ExecException("Pig has no type for a " + value.getClass().getName());
        }
    }

    private static void writeText(DataOutput out, byte[] text) throws IOException {
        if (text.length < LONG_TEXT_BYTES) {
            out.writeByte(DataType.CHARARRAY);
            out.writeShort(text.length);
            out.write(text);
        } else {
            out.writeByte(DataType.BIGCHARARRAY);
            writeBytes(out, text);
        }
    }

    private static void writeBytes(DataOutput out, byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static byte[] bytes(DataInput in, int length) throws IOException {
        byte[] bytes = new byte[length];
        in.readFully(bytes);
        return bytes;
    }
}
