package org.apache.pig.data;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.io.Writable;
import org.apache.pig.backend.executionengine.ExecException;
import org.jspecify.annotations.Nullable;
import trotter.language.value.Values;

/** Writes values to streams and reads them back, each as its type's number and then its contents. */
public class DataReaderWriter {
    public static final String UTF8 = "UTF-8";

    public static @Nullable Object readDatum(DataInput in) throws IOException, ExecException {
        return new ValueStreams.DataInputDecoder(in).value();
    }

    public static @Nullable Object readDatum(DataInput in, byte type) throws IOException, ExecException {
        return new ValueStreams.DataInputDecoder(in).value(type);
    }

    public static Tuple bytesToTuple(DataInput in) throws IOException {
        return (Tuple) read(in, DataType.TUPLE);
    }

    public static DataBag bytesToBag(DataInput in) throws IOException {
        return (DataBag) read(in, DataType.BAG);
    }

    public static Map<String, Object> bytesToMap(DataInput in) throws IOException {
        return new HashMap<>(Values.asMap(bytesToInternalMap(in)));
    }

    public static InternalMap bytesToInternalMap(DataInput in) throws IOException {
        return (InternalMap) read(in, DataType.INTERNALMAP);
    }

    public static String bytesToCharArray(DataInput in) throws IOException {
        return (String) read(in, DataType.CHARARRAY);
    }

    public static String bytesToBigCharArray(DataInput in) throws IOException {
        return (String) read(in, DataType.BIGCHARARRAY);
    }

    public static Writable bytesToWritable(DataInput in) throws IOException {
        return (Writable) read(in, DataType.GENERIC_WRITABLECOMPARABLE);
    }

    public static void writeDatum(DataOutput out, @Nullable Object value) throws IOException {
        new ValueStreams.DataOutputEncoder(out).value(value);
    }

    private static Object read(DataInput in, byte type) throws IOException {
        return Objects.requireNonNull(readDatum(in, type));
    }
}
