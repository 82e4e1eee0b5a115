package trotter.formats.text;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Samples;
import trotter.formats.file.DataFile;
import trotter.formats.format.FilePiece;

/** The first few kilobytes of a file's records. They are the same however the file is split. */
final class Sample {
    private final TextFile file;
    private final byte[] data;
    private final int from;
    private final int to;
    private final long base;

    Sample(TextFile file, RecordChunks first) {
        this.file = file;
        this.data = first.data();
        this.from = first.from();
        this.to = first.sampleEnd();
        this.base = first.offset(0);
    }

    /** The sample of a file, which may have no records. */
    static @Nullable Sample of(DataFile data, TextFile file) {
        try (RecordChunks chunks = file.chunks(new FilePiece(data, 0, Math.min(1, data.bytes())))) {
            return chunks.next() ? new Sample(file, chunks) : null;
        } catch (RecordChunks.TooLong tooLong) {
            throw file.tooLong(tooLong.offset());
        } catch (IOException failure) {
            throw data.place().cannot("read", failure);
        }
    }

    /** The records as the LOAD cuts them. */
    FieldIndex cut() {
        return cut(file.newIndex());
    }

    /** Indexes a copy, since picking a CSV field changes it. */
    FieldIndex cut(FieldIndex index) {
        index.scan(Arrays.copyOf(data, to + FieldIndex.BLOCK), from, to, file.ends());
        return index;
    }

    /** The first record's fields. */
    List<String> firstFields() {
        FieldIndex index = cut();
        List<String> fields = new ArrayList<>();
        for (int i = 0; index.rows() > 0 && i < index.width(0); i++) {
            fields.add(index.column(i, 0, 1).stringAt(0));
        }
        return fields;
    }

    boolean holds(byte wanted) {
        for (int at = from; at < to; at++) {
            if (data[at] == wanted) {
                return true;
            }
        }
        return false;
    }

    void checkSignature(DataProblems problems) {
        problems.checkSignature(data, from, to);
    }

    long offset(FieldIndex index, int row) {
        return base + index.start(row);
    }

    /** A record as messages show it. */
    String quote(FieldIndex index, int row) {
        return Samples.quote(data, index.start(row), index.length(row));
    }
}
