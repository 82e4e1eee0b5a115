package trotter.lsp;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import trotter.language.parser.Characters;

/** Converts between offsets and the protocol's positions. Both count UTF-16 units, and a line ends with LF, CR LF or CR. */
final class LineIndex {
    private final String text;
    private final int[] starts;

    /** @param first the offset of the first line, which is 1 if the editor hides a byte order mark */
    LineIndex(String text, int first) {
        this.text = text;
        IntStream.Builder found = IntStream.builder().add(first);
        for (int end = Characters.lineEnd(text, first); end < text.length(); end = Characters.lineEnd(text, end)) {
            end += text.startsWith("\r\n", end) ? 2 : 1;
            found.add(end);
        }
        starts = found.build().toArray();
    }

    String text() {
        return text;
    }

    /** A position past the end of its line, or of the text, stands for that end. */
    int offset(Position position) {
        if (position.getLine() >= starts.length) {
            return text.length();
        }
        int start = starts[position.getLine()];
        return start + Math.min(position.getCharacter(), Characters.lineEnd(text, start) - start);
    }

    Range range(int start, int end) {
        return new Range(position(start), position(end));
    }

    private Position position(int offset) {
        int found = Arrays.binarySearch(starts, Math.max(offset, starts[0]));
        return found >= 0 ? new Position(found, 0) : new Position(-found - 2, offset - starts[-found - 2]);
    }
}
