package trotter.compat.storage;

import java.io.IOException;
import org.apache.pig.LoadCaster;
import org.apache.pig.ResourceSchema.ResourceFieldSchema;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.DataType;
import org.jspecify.annotations.Nullable;

/** Calls the method of a LoadCaster that gives a type. */
public final class LoadCasters {
    private LoadCasters() {}

    public static @Nullable Object read(LoadCaster caster, byte[] bytes, ResourceFieldSchema field) throws IOException {
        return switch (field.getType()) {
            case DataType.BOOLEAN -> caster.bytesToBoolean(bytes);
            case DataType.INTEGER -> caster.bytesToInteger(bytes);
            case DataType.LONG -> caster.bytesToLong(bytes);
            case DataType.FLOAT -> caster.bytesToFloat(bytes);
            case DataType.DOUBLE -> caster.bytesToDouble(bytes);
            case DataType.BIGINTEGER -> caster.bytesToBigInteger(bytes);
            case DataType.BIGDECIMAL -> caster.bytesToBigDecimal(bytes);
            case DataType.DATETIME -> caster.bytesToDateTime(bytes);
            case DataType.CHARARRAY -> caster.bytesToCharArray(bytes);
            case DataType.MAP -> caster.bytesToMap(bytes, field);
            case DataType.TUPLE -> caster.bytesToTuple(bytes, field);
            case DataType.BAG -> caster.bytesToBag(bytes, field);
            default -> new DataByteArray(bytes);
        };
    }
}
