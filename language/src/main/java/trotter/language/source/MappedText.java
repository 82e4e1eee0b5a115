package trotter.language.source;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Text made from a script by replacing parts of it, which knows where in the script each of its characters came from. */
public final class MappedText {
    /** The most characters that a script may have, once parameters and macros are expanded. */
    public static final int MAXIMUM_LENGTH = 16 << 20;

    private final String text;
    private final Source source;
    private final @Nullable Span call;
    private final @Nullable MappedText original;
    private final List<Piece> pieces;

    /** From {@code at} on, the text is a copy of, or a replacement for, a stretch of the original. */
    private record Piece(int at, int start, int end, boolean copied) {}

    public MappedText(Source source) {
        this(source.text(), source, null, null, List.of());
    }

    private MappedText(
            String text, Source source, @Nullable Span call, @Nullable MappedText original, List<Piece> pieces) {
        this.text = text;
        this.source = source;
        this.call = call;
        this.original = original;
        this.pieces = pieces;
    }

    public String text() {
        return text;
    }

    /** Where the user wrote a stretch of this text. Any part of a replacement stands for all that it replaced. */
    public Span span(int start, int end) {
        int first = sourceOffset(start, false);
        return new Span(source, first, end > start ? Math.max(first, sourceOffset(end, true)) : first, call);
    }

    /** A part of this text, as the body of a macro that is expanded for a call. */
    public MappedText body(int start, int end, @Nullable Span call) {
        return new MappedText(text.substring(start, end), source, call, this, List.of(new Piece(0, start, end, true)));
    }

    /** The error for a script that is longer than {@link #MAXIMUM_LENGTH}. */
    public static Diagnostic tooLong(Span place) {
        return Diagnostic.error(
                        "the script is longer than the limit of 16 MB, with parameters and macros expanded", place)
                .withNote("split it into several scripts, and keep long lists of values in a file to JOIN with");
    }

    private int sourceOffset(int offset, boolean isEnd) {
        if (original == null) {
            return offset;
        }
        int character = isEnd ? offset - 1 : offset;
        int low = 0;
        int high = pieces.size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (pieces.get(middle).at <= character) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        Piece piece = pieces.get(low);
        int replaced = isEnd ? piece.end : piece.start;
        return original.sourceOffset(piece.copied ? piece.start + offset - piece.at : replaced, isEnd);
    }

    /** Makes replacements from left to right. */
    public static final class Editor {
        private final MappedText original;
        private final StringBuilder text = new StringBuilder();
        private final List<Piece> pieces = new ArrayList<>();
        private int done;

        public Editor(MappedText original) {
            this.original = original;
        }

        public void replace(int start, int end, String replacement) {
            copyTo(start);
            if (text.length() + replacement.length() > MAXIMUM_LENGTH) {
                throw tooLong(original.span(start, end)).exception();
            }
            pieces.add(new Piece(text.length(), start, end, false));
            text.append(replacement);
            done = end;
        }

        /** How long the new text is, up to the end of the last replacement. */
        public int length() {
            return text.length();
        }

        public MappedText finish() {
            if (pieces.isEmpty()) {
                return original;
            }
            copyTo(original.text.length());
            return new MappedText(text.toString(), original.source, original.call, original, pieces);
        }

        private void copyTo(int end) {
            pieces.add(new Piece(text.length(), done, end, true));
            text.append(original.text, done, end);
        }
    }
}
