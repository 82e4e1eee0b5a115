package org.apache.pig.impl.util;

import java.io.IOException;
import java.io.Serializable;
import java.io.UnsupportedEncodingException;
import java.util.Base64;
import org.apache.pig.impl.PigContext;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.JavaSerialization;

/** Turns objects into text that a property can hold, and back. */
public class ObjectSerializer {
    public static String serialize(@Nullable Serializable value) throws IOException {
        return value == null ? "" : encodeBytes(JavaSerialization.toBytes(value));
    }

    public static @Nullable Object deserialize(@Nullable String text) throws IOException {
        return text == null || text.isEmpty()
                ? null
                : JavaSerialization.fromBytes(decodeBytes(text), PigContext.getClassLoader());
    }

    public static String encodeBytes(byte[] bytes) throws UnsupportedEncodingException {
        return Base64.getEncoder().encodeToString(bytes);
    }

    public static byte[] decodeBytes(String text) throws UnsupportedEncodingException {
        return Base64.getDecoder().decode(text);
    }
}
