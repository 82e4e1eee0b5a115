package org.apache.pig.data;

import java.io.ByteArrayOutputStream;

/** A growing buffer that shows its array. */
public class WritableByteArray extends ByteArrayOutputStream {
    public WritableByteArray() {}

    public WritableByteArray(int capacity) {
        super(capacity);
    }

    public WritableByteArray(byte[] content) {
        super(0);
        buf = content;
        count = content.length;
    }

    public byte[] getData() {
        return buf;
    }

    public int getLength() {
        return count;
    }
}
