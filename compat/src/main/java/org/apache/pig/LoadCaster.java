package org.apache.pig;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Map;
import org.apache.pig.ResourceSchema.ResourceFieldSchema;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.Tuple;
import org.joda.time.DateTime;
import org.jspecify.annotations.Nullable;

/** Reads a loader's bytearrays when a script casts them. Each method gives null for bytes that it cannot read. */
public interface LoadCaster {
    @Nullable
    Boolean bytesToBoolean(byte[] bytes) throws IOException;

    @Nullable
    Integer bytesToInteger(byte[] bytes) throws IOException;

    @Nullable
    Long bytesToLong(byte[] bytes) throws IOException;

    @Nullable
    Float bytesToFloat(byte[] bytes) throws IOException;

    @Nullable
    Double bytesToDouble(byte[] bytes) throws IOException;

    @Nullable
    BigInteger bytesToBigInteger(byte[] bytes) throws IOException;

    @Nullable
    BigDecimal bytesToBigDecimal(byte[] bytes) throws IOException;

    @Nullable
    DateTime bytesToDateTime(byte[] bytes) throws IOException;

    @Nullable
    String bytesToCharArray(byte[] bytes) throws IOException;

    @Nullable
    Map<String, Object> bytesToMap(byte[] bytes, ResourceFieldSchema field) throws IOException;

    @Nullable
    Tuple bytesToTuple(byte[] bytes, ResourceFieldSchema field) throws IOException;

    @Nullable
    DataBag bytesToBag(byte[] bytes, ResourceFieldSchema field) throws IOException;
}
