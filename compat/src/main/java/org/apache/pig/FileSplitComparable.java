package org.apache.pig;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.Objects;
import org.apache.hadoop.io.WritableComparable;
import org.jspecify.annotations.Nullable;

/** Orders splits by file and offset. */
public class FileSplitComparable implements WritableComparable<FileSplitComparable>, Serializable {
    private static final long serialVersionUID = 1;
    protected String filename;
    protected Long offset;

    public FileSplitComparable() {
        this("", 0);
    }

    public FileSplitComparable(String filename, long offset) {
        this.filename = filename;
        this.offset = offset;
    }

    @Override
    public int compareTo(FileSplitComparable other) {
        int byFile = filename.compareTo(other.filename);
        return byFile != 0 ? byFile : offset.compareTo(other.offset);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
        filename = in.readUTF();
        offset = in.readLong();
    }

    @Override
    public void write(DataOutput out) throws IOException {
        out.writeUTF(filename);
        out.writeLong(offset);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FileSplitComparable split && compareTo(split) == 0;
    }

    @Override
    public int hashCode() {
        return Objects.hash(filename, offset);
    }

    @Override
    public String toString() {
        return "FileName: '" + filename + "' Offset: " + offset;
    }
}
