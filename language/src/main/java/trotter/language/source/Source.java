package trotter.language.source;

import java.io.Serializable;

/** A script exactly as the user wrote it, under the name that messages give it. */
public final class Source implements Serializable {
    private static final long serialVersionUID = 1;

    private final String name;
    private final String text;
    private final int firstLine;

    public Source(String name, String text) {
        this(name, text, 1);
    }

    /** A piece of a longer input, which starts at the given line. */
    public Source(String name, String text, int firstLine) {
        this.firstLine = firstLine;
        this.name = name;
        this.text = text;
    }

    public String name() {
        return name;
    }

    public String text() {
        return text;
    }

    /** The line, counted from 1, that holds an offset. */
    public int line(int offset) {
        int line = firstLine;
        for (int end = text.indexOf('\n'); end >= 0 && end < offset; end = text.indexOf('\n', end + 1)) {
            line++;
        }
        return line;
    }

    /** The column, counted in characters from 1, of an offset. */
    public int column(int offset) {
        return text.codePointCount(lineStart(offset), offset) + 1;
    }

    /** The offset at which the line that holds an offset starts. */
    public int lineStart(int offset) {
        return text.lastIndexOf('\n', offset - 1) + 1;
    }
}
