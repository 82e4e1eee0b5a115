package trotter.embed;

import java.io.*;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import java.util.Objects;
import org.apache.pig.data.DataReaderWriter;
import org.apache.pig.data.Tuple;
import trotter.compat.value.PigValues;
import trotter.engine.vector.Batch;
import trotter.language.source.Diagnostic;

/** A relation's rows, kept in a private temporary file so that they outlive their job and need not fit in memory. */
final class RowFile implements Iterator<Tuple> {
    private final FileChannel file;
    private final DataOutputStream out;
    private final DataInputStream in;
    private long left;

    RowFile() throws IOException {
        file = FileChannel.open(
                Files.createTempFile("trotter-", ".rows"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file)));
        in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(file)));
    }

    void add(Batch rows) {
        try {
            for (int row = 0; row < rows.size(); row++) {
                DataReaderWriter.writeDatum(out, PigValues.row(rows, row));
                left++;
            }
        } catch (IOException failure) {
            throw Diagnostic.error("cannot keep the rows in a temporary file: " + failure.getMessage(), null)
                    .withNote("java.io.tmpdir chooses the folder")
                    .exception(failure);
        }
    }

    /** Ends the writing. */
    void rewind() throws IOException {
        out.flush();
        file.position(0);
        if (left == 0) {
            close();
        }
    }

    void close() throws IOException {
        file.close();
    }

    @Override
    public boolean hasNext() {
        return left > 0;
    }

    @Override
    @SuppressWarnings("NullAway") // Null past the end, as on Apache Pig, where programs rely on it.
    public Tuple next() {
        if (left == 0) {
            return null;
        }
        try {
            Tuple row = (Tuple) Objects.requireNonNull(DataReaderWriter.readDatum(in));
            if (--left == 0) {
                close();
            }
            return row;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
