package trotter.language.source;

import java.util.Collections;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Text made from a script by replacing parts of it, which knows where in the script each of its characters came from. */
public final class MappedText {
    /** The most characters that a script may have, once parameters and macros are expanded. */
    public static final int MAXIMUM_LENGTH = 16 << 20;

    private final String text;
    private final Source source;
    private final @Nullable Span call;
    private final @Nullable MappedText original;
    private final NavigableMap<Integer, Segment> segments;

    /** From {@code at} on, the text is a copy of, or a replacement for, a stretch of the original. */
    private record Segment(int at, int start, int end, boolean copied) {}

    public MappedText(Source source) {
        this(source.text(), source, null, null, Collections.emptyNavigableMap());
    }

    private MappedText(
            String text,
            Source source,
            @Nullable Span call,
            @Nullable MappedText original,
            NavigableMap<Integer, Segment> segments) {
        this.text = text;
        this.source = source;
        this.call = call;
        this.original = original;
        this.segments = segments;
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
        return new MappedText(
                text.substring(start, end),
                source,
                call,
                this,
                new TreeMap<>(Map.of(0, new Segment(0, start, end, true))));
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
        Segment segment = segments.floorEntry(isEnd ? offset - 1 : offset).getValue();
        int replaced = isEnd ? segment.end : segment.start;
        return original.sourceOffset(segment.copied ? segment.start + offset - segment.at : replaced, isEnd);
    }

    /** Makes replacements from left to right. */
    public static final class Editor {
        private final MappedText original;
        private final StringBuilder text = new StringBuilder();
        private final NavigableMap<Integer, Segment> segments = new TreeMap<>();
        private int done;

        public Editor(MappedText original) {
            this.original = original;
        }

        public void replace(int start, int end, String replacement) {
            copyTo(start);
            if (text.length() + replacement.length() > MAXIMUM_LENGTH) {
                throw tooLong(original.span(start, end)).exception();
            }
            segments.put(text.length(), new Segment(text.length(), start, end, false));
            text.append(replacement);
            done = end;
        }

        /** How long the new text is, up to the end of the last replacement. */
        public int length() {
            return text.length();
        }

        public MappedText finish() {
            if (segments.isEmpty()) {
                return original;
            }
            copyTo(original.text.length());
            return new MappedText(text.toString(), original.source, original.call, original, segments);
        }

        private void copyTo(int end) {
            segments.put(text.length(), new Segment(text.length(), done, end, true));
            text.append(original.text, done, end);
        }
    }
}
