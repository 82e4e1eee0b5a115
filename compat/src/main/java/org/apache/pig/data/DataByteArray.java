package org.apache.pig.data;

import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A bytearray, as a user's function sees it. */
@SuppressWarnings("ComparableType") // The API compares it with any value.
public class DataByteArray implements Comparable<Object>, Serializable {
    private static final long serialVersionUID = 1;

    private byte[] bytes;

    public DataByteArray() {
        this(new byte[0]);
    }

    /** Takes the array over. */
    public DataByteArray(byte[] bytes) {
        this.bytes = bytes;
    }

    public DataByteArray(DataByteArray first, DataByteArray second) {
        this(joined(first.bytes, second.bytes, 0, second.size()));
    }

    public DataByteArray(byte[] source, int from, int to) {
        this(Arrays.copyOfRange(source, from, to));
    }

    public DataByteArray(String text) {
        this(text.getBytes(StandardCharsets.UTF_8));
    }

    public int size() {
        return bytes.length;
    }

    public byte[] get() {
        return bytes;
    }

    public void set(byte[] bytes) {
        this.bytes = bytes;
    }

    public void set(String text) {
        set(text.getBytes(StandardCharsets.UTF_8));
    }

    public DataByteArray append(@Nullable DataByteArray more) {
        return more == null ? this : append(more.bytes);
    }

    public DataByteArray append(byte[] more) {
        return append(more, 0, more.length);
    }

    public DataByteArray append(byte[] more, int from, int length) {
        bytes = joined(bytes, more, from, length);
        return this;
    }

    public DataByteArray append(String more) {
        return append(more.getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public String toString() {
        return new String(bytes, StandardCharsets.UTF_8);
    }

    @Override
    public int compareTo(Object other) {
        return other instanceof DataByteArray array ? compare(bytes, array.bytes) : DataType.compare(this, other);
    }

    public static int compare(byte[] left, byte[] right) {
        return Integer.signum(Arrays.compareUnsigned(left, right));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DataByteArray array && Arrays.equals(bytes, array.bytes);
    }

    @Override
    public int hashCode() {
        return hashCode(bytes);
    }

    public static int hashCode(byte[] bytes) {
        return Arrays.hashCode(bytes);
    }

    private static byte[] joined(byte[] first, byte[] second, int from, int length) {
        byte[] both = Arrays.copyOf(first, first.length + length);
        System.arraycopy(second, from, both, first.length, length);
        return both;
    }
}
