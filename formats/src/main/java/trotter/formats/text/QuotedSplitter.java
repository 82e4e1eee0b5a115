package trotter.formats.text;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import trotter.formats.file.DataFile;
import trotter.formats.format.FilePiece;

/**
 * Cuts CSV whose quoted fields may hold line breaks. A line may start inside quotes or outside, so each piece is read
 * both ways, in parallel and far faster than it is parsed. The pieces before it then tell which way holds.
 */
record QuotedSplitter(TextFile text) {
    /** As much of a piece's start is searched for a record's end, and as much of its end for a sure sign. */
    private static final int EDGE_BYTES = 1 << 15;

    /**
     * What the lines that start in a piece do, if they start outside quotes or inside.
     *
     * @param firstRecord where one starts in the file; zero if none is found
     */
    private record Reading(long firstRecord, boolean endsInQuotes) {}

    /** Moves each boundary forward to the start of a record. */
    List<FilePiece> align(List<FilePiece> pieces) {
        List<List<Reading>> readings = pieces.parallelStream().map(this::read).toList();
        DataFile file = text.data();
        List<FilePiece> aligned = new ArrayList<>();
        long start = 0;
        boolean inside = readings.get(0).get(0).endsInQuotes();
        for (List<Reading> both : readings.subList(1, readings.size())) {
            Reading reading = both.get(inside ? 1 : 0);
            if (reading.firstRecord() > start && reading.firstRecord() < file.bytes()) {
                aligned.add(new FilePiece(file, start, reading.firstRecord()));
                start = reading.firstRecord();
            }
            inside = reading.endsInQuotes();
        }
        aligned.add(new FilePiece(file, start, file.bytes()));
        return aligned;
    }

    private List<Reading> read(FilePiece piece) {
        long edge = Math.min(EDGE_BYTES, piece.end() - piece.start());
        try (RecordChunks head = text.lines(piece.start(), piece.start() + edge)) {
            boolean[] open = follow(piece.end() - edge, piece.end());
            if (open[0] != open[1] && edge == EDGE_BYTES) {
                open = follow(piece.start(), piece.end());
            }
            boolean hasLine = head.next();
            return List.of(
                    new Reading(hasLine ? head.offset(head.from()) : 0, open[0]),
                    new Reading(hasLine ? afterOpenRecord(head) : 0, open[1]));
        } catch (IOException failure) {
            throw text.cannotRead(failure);
        }
    }

    /** Whether the lines that start in a range end in quotes, if they start outside and if inside. */
    private boolean[] follow(long start, long end) throws IOException {
        boolean[] open = {false, true};
        try (RecordChunks lines = text.lines(start, end)) {
            while (lines.next()) {
                boolean hasQuote = BlockMasks.hasQuote(lines.data(), lines.from(), lines.to());
                for (int i = 0; hasQuote && i < open.length; i++) {
                    open[i] = text.ends().endsInQuotes(lines.data(), lines.from(), lines.to(), open[i]);
                }
            }
        }
        return open;
    }

    private long afterOpenRecord(RecordChunks lines) {
        int end;
        for (int at = lines.from(); (end = RecordEnds.LINES.next(lines.data(), at, at, lines.to())) >= 0; at = end) {
            if (!text.ends().endsInQuotes(lines.data(), at, end, true)) {
                return lines.offset(end);
            }
        }
        return 0;
    }
}
