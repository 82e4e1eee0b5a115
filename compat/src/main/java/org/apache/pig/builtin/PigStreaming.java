package org.apache.pig.builtin;

import java.io.IOException;
import org.apache.pig.LoadCaster;
import org.apache.pig.PigStreamingBase;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.WritableByteArray;
import org.apache.pig.impl.util.StorageUtil;
import trotter.compat.storage.TextRows;

/** Delimited lines, as STREAM uses unless told otherwise. */
public class PigStreaming extends PigStreamingBase {
    private final byte delimiter;

    public PigStreaming() {
        this("\t");
    }

    public PigStreaming(String delimiter) {
        this.delimiter = StorageUtil.parseFieldDel(delimiter);
    }

    @Override
    public WritableByteArray serializeToBytes(Tuple row) throws IOException {
        WritableByteArray line = new WritableByteArray();
        TextRows.line(row, new byte[] {delimiter}).drainTo(line);
        return line;
    }

    @Override
    public Tuple deserialize(byte[] bytes, int offset, int length) throws IOException {
        return StorageUtil.bytesToTuple(bytes, offset, offset + length, delimiter);
    }

    @Override
    public LoadCaster getLoadCaster() throws IOException {
        return new Utf8StorageConverter();
    }
}
