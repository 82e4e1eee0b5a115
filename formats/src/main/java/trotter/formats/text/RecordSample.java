package trotter.formats.text;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import trotter.engine.text.Utf8;

/** The first few kilobytes of a file's records. They are the same however the file is split. */
public final class RecordSample {
    private final TextFile file;
    private final byte[] data;
    private final int from;
    private final int to;
    private final int filled;
    private final long base;
    private final boolean whole;

    RecordSample(TextFile file, RecordChunks first) {
        this(file, first, first.sampleEnd());
    }

    RecordSample(TextFile file, RecordChunks first, int to) {
        this.file = file;
        this.data = first.data();
        this.from = first.from();
        this.to = to;
        this.whole = first.isLast() && to == first.to();
        this.filled = first.filled();
        this.base = first.offset(0);
    }

    /** Whether the file has no more. */
    public boolean isWhole() {
        return whole;
    }

    public String firstLine() {
        int end = from;
        while (end < to && data[end] != '\n' && data[end] != '\r') {
            end++;
        }
        return new String(data, from, end - from, StandardCharsets.UTF_8);
    }

    /** The records as the LOAD cuts them. */
    public FieldIndex cut() {
        return cut(file.newIndex());
    }

    /** Indexes a copy, since picking a CSV field changes it. */
    public FieldIndex cut(FieldIndex index) {
        index.scan(Arrays.copyOf(data, to + BlockMasks.BLOCK), from, to, file.ends());
        index.base = base;
        return index;
    }

    public List<String> firstFields() {
        return fields(0);
    }

    /** A record's fields; none if there is no such record. */
    public List<String> fields(int row) {
        FieldIndex index = cut();
        List<String> fields = new ArrayList<>();
        for (int i = 0; row < index.rows() && i < index.width(row); i++) {
            fields.add(index.column(i, row, row + 1).stringAt(0));
        }
        return fields;
    }

    /** Whether the text has a character, or a byte that is no part of one. */
    public boolean holds(byte[] wanted) {
        int at = from;
        while (at < to) {
            int size = data[at] >= 0 ? 1 : Math.min(to - at, Integer.numberOfLeadingZeros(~data[at] << 24));
            size = size > 1 && Utf8.isValid(data, at, size) ? size : 1;
            if (data[at] == wanted[0] && Arrays.equals(data, at, at + size, wanted, 0, wanted.length)) {
                return true;
            }
            at += size;
        }
        return false;
    }

    public void checkSignature(DataErrors errors) {
        errors.checkSignature(data, filled);
    }
}
