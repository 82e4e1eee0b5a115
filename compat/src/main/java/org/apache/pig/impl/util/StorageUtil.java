package org.apache.pig.impl.util;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.io.Text;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.jspecify.annotations.Nullable;
import trotter.compat.storage.TextRows;
import trotter.formats.text.delimited.PigStorage;
import trotter.language.source.ScriptException;

/** PigStorage's text, for other loaders and storers. */
public final class StorageUtil {
    public static byte parseFieldDel(String delimiter) {
        try {
            return PigStorage.parseDelimiter(delimiter);
        } catch (ScriptException invalid) {
            throw new IllegalArgumentException(invalid.getMessage(), invalid);
        }
    }

    public static void putField(OutputStream out, @Nullable Object field) throws IOException {
        TextRows.text(field).drainTo(out);
    }

    public static Tuple textToTuple(Text line, byte delimiter) {
        return bytesToTuple(line.getBytes(), 0, line.getLength(), delimiter);
    }

    public static Tuple bytesToTuple(byte[] line, int start, int end, byte delimiter) {
        return TupleFactory.getInstance()
                .newTupleNoCopy(TextRows.split(line, start, end, new byte[] {delimiter}, TextRows::field));
    }
}
