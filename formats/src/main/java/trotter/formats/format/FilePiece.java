package trotter.formats.format;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import trotter.formats.file.DataFile;

/** A range of a file's stored bytes. Its reader takes the records that start in it. */
public record FilePiece(DataFile file, long start, long end) implements Serializable {
    public static FilePiece whole(DataFile file) {
        return new FilePiece(file, 0, file.bytes());
    }

    /** A file in even pieces of at most this size; none if it is empty. */
    public static List<FilePiece> cut(DataFile file, long targetBytes) {
        List<FilePiece> pieces = new ArrayList<>();
        if (file.bytes() > 0) {
            long count = (file.bytes() - 1) / Math.max(1, targetBytes) + 1;
            long size = (file.bytes() - 1) / count + 1;
            for (long start = 0; start < file.bytes(); start += size) {
                pieces.add(new FilePiece(file, start, Math.min(file.bytes(), start + size)));
            }
        }
        return pieces;
    }
}
