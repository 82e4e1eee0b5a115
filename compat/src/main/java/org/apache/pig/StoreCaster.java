package org.apache.pig;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Map;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.Tuple;
import org.joda.time.DateTime;

/** Writes values as the bytes that it can read back. */
public interface StoreCaster extends LoadCaster {
    byte[] toBytes(Boolean value) throws IOException;

    byte[] toBytes(Integer value) throws IOException;

    byte[] toBytes(Long value) throws IOException;

    byte[] toBytes(Float value) throws IOException;

    byte[] toBytes(Double value) throws IOException;

    byte[] toBytes(BigInteger value) throws IOException;

    byte[] toBytes(BigDecimal value) throws IOException;

    byte[] toBytes(DateTime value) throws IOException;

    byte[] toBytes(String value) throws IOException;

    byte[] toBytes(DataByteArray value) throws IOException;

    byte[] toBytes(Map<String, Object> value) throws IOException;

    byte[] toBytes(Tuple value) throws IOException;

    byte[] toBytes(DataBag value) throws IOException;
}
