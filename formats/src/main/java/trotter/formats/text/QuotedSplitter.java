package trotter.formats.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import trotter.formats.file.DataFile;
import trotter.formats.format.FilePiece;

/**
 * Cuts CSV whose quoted fields may hold line breaks. Nothing near a place tells whether it is inside quotes, so the
 * quotes before it are counted, in parallel and far faster than the file is parsed.
 */
final class QuotedSplitter {
    private QuotedSplitter() {}

    /**
     * What one piece holds.
     *
     * @param ends where its first record ends if the piece starts outside quotes, and if inside; zero if none does
     */
    private record QuoteCount(boolean oddQuotes, long[] ends) {}

    /** Moves each boundary forward to the start of a record. */
    static List<FilePiece> align(List<FilePiece> pieces) throws IOException {
        List<QuoteCount> counts;
        try {
            counts = pieces.parallelStream().map(QuotedSplitter::count).toList();
        } catch (UncheckedIOException failure) {
            throw failure.getCause();
        }
        DataFile file = pieces.get(0).file();
        List<FilePiece> aligned = new ArrayList<>();
        long start = 0;
        boolean inside = counts.get(0).oddQuotes();
        for (QuoteCount count : counts.subList(1, counts.size())) {
            long end = count.ends()[inside ? 1 : 0];
            if (end > 0 && end < file.bytes()) {
                aligned.add(new FilePiece(file, start, end));
                start = end;
            }
            inside ^= count.oddQuotes();
        }
        aligned.add(new FilePiece(file, start, file.bytes()));
        return aligned;
    }

    private static QuoteCount count(FilePiece piece) {
        byte[] buffer = new byte[(int) Math.min(RecordChunks.CHUNK_BYTES, piece.end() - piece.start())];
        long[] ends = new long[2];
        boolean odd = false;
        try (InputStream in = piece.file().stream(piece.start())) {
            for (long at = piece.start(); at < piece.end(); at += buffer.length) {
                int count = in.readNBytes(buffer, 0, (int) Math.min(buffer.length, piece.end() - at));
                if (at == piece.start()) {
                    findEnds(buffer, count, at, ends);
                }
                odd ^= RecordEnds.LineEnds.oddQuotes(buffer, 0, count);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return new QuoteCount(odd, ends);
    }

    private static void findEnds(byte[] buffer, int count, long offset, long[] ends) {
        int parity = 0;
        for (int i = 0; i < count; i++) {
            parity ^= buffer[i] == '"' ? 1 : 0;
            if (ends[parity] == 0 && RecordEnds.LineEnds.endsAt(buffer, i, count)) {
                ends[parity] = offset + i + 1;
            }
        }
    }
}
