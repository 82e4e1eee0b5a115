package trotter.formats.xml;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.TextBuffer;
import trotter.formats.file.ChunkedInputStream;
import trotter.formats.text.RecordChunks;

/**
 * Feeds a file to the XML parser, which can neither give an element's text as it was written nor read more than one
 * document. It notes where each tag is and keeps the text until it is released. The parser gets a copy with the same
 * lines, changed in three ways:
 *
 * <ul>
 *   <li>One root element surrounds it, so that the file may be any number of documents or fragments.
 *   <li>XML declarations and DOCTYPEs are blank, so that the parser never learns of an entity or another file.
 *   <li>Ampersands and control characters are masked. Records keep them as written, so they need not be valid.
 * </ul>
 */
final class MarkupScanner extends ChunkedInputStream {
    private static final int BLOCK = 1 << 13;

    enum MarkupKind {
        START_TAG,
        END_TAG,
        EMPTY_TAG,
        DECLARATION,
        DOCTYPE,
        OTHER
    }

    /** A range of the file's text, and the line on which it starts. */
    record Markup(MarkupKind kind, long start, long end, long line) {}

    private final InputStream in;
    private final int limit;
    /** The tags and declarations that have been passed on and not yet taken. */
    private final Deque<Markup> pending = new ArrayDeque<>();

    private final TextBuffer copy = new TextBuffer().append("<file>");

    /** The file's text from the offset {@code base} up to {@code filled}. */
    private byte[] text = new byte[8 * BLOCK];

    private long base;
    private long filled;
    private long keptFrom = Long.MAX_VALUE;
    private long tokenStart;
    private long position;
    private long line = 1;
    private byte previous;
    private boolean started;
    private boolean ended;
    private boolean cutShort;

    MarkupScanner(InputStream in, int limit) {
        this.in = in;
        this.limit = limit;
    }

    /** The first tag or declaration that has not been taken. */
    @Nullable
    Markup peek() {
        return pending.peek();
    }

    Markup take() {
        return pending.remove();
    }

    /** Keeps the text from this offset on. What has not been taken is always kept. */
    void keepFrom(long offset) {
        keptFrom = offset;
    }

    byte at(long offset) {
        return text[(int) (offset - base)];
    }

    String text(Markup token) {
        return new String(text, (int) (token.start - base), (int) (token.end - token.start), StandardCharsets.UTF_8);
    }

    /** The line of the text that is being scanned. */
    long line() {
        return line;
    }

    /** Whether the whole file has been passed on. */
    boolean ended() {
        return ended;
    }

    /** Whether the file ends inside a tag, a comment or the like. */
    boolean cutShort() {
        return cutShort;
    }

    @Override
    protected @Nullable ByteBuffer nextChunk() throws IOException {
        // The first chunk is the root's start tag alone.
        if (started) {
            copy.clear();
            while (!ended && copy.size() < BLOCK) {
                passToken();
            }
        }
        started = true;
        return copy.size() == 0 ? null : ByteBuffer.wrap(copy.array(), 0, copy.size());
    }

    private void passToken() throws IOException {
        tokenStart = position;
        if (next() < 0) {
            ended = true;
            copy.append("</file>");
            return;
        }
        MarkupKind kind = scan();
        if (kind != MarkupKind.OTHER) {
            pending.add(new Markup(kind, tokenStart, position, line));
        }
        boolean hidden = kind == MarkupKind.DECLARATION || kind == MarkupKind.DOCTYPE;
        int from = copy.size();
        byte[] bytes = copy.append(text, (int) (tokenStart - base), (int) (position - tokenStart))
                .array();
        for (int i = from; i < copy.size(); i++) {
            byte written = bytes[i];
            if (written == '\n' || written == '\r') {
                line += written == '\n' && previous == '\r' ? 0 : 1;
            } else if (hidden || written == '&' || (written >= 0 && written < ' ')) {
                bytes[i] = ' ';
            }
            previous = written;
        }
    }

    private MarkupKind scan() throws IOException {
        if (next() != '<') {
            for (int c = next(); c >= 0 && c != '<' && position - tokenStart < BLOCK; c = next()) {
                position++;
            }
        } else if (skip("<!--")) {
            skipPast("-->");
        } else if (skip("<![CDATA[")) {
            skipPast("]]>");
        } else if (skip("<?")) {
            boolean declaration = skip("xml") && next() <= ' ';
            skipPast("?>");
            return declaration && !cutShort ? MarkupKind.DECLARATION : MarkupKind.OTHER;
        } else if (skip("<!DOCTYPE") || skip("<!doctype")) {
            return doctype();
        } else {
            return tag();
        }
        return MarkupKind.OTHER;
    }

    /** A tag that another {@code <} interrupts is none, and the parser then says what is wrong. */
    private MarkupKind tag() throws IOException {
        position++;
        boolean closes = next() == '/';
        int quote = 0;
        for (int c = next(); c >= 0 && c != '<'; c = next()) {
            position++;
            if (quote == 0 && c == '>') {
                return closes
                        ? MarkupKind.END_TAG
                        : at(position - 2) == '/' ? MarkupKind.EMPTY_TAG : MarkupKind.START_TAG;
            } else if (c == quote) {
                quote = 0;
            } else if (quote == 0 && (c == '"' || c == '\'')) {
                quote = c;
            }
        }
        cutShort = next() < 0;
        return MarkupKind.OTHER;
    }

    private MarkupKind doctype() throws IOException {
        for (int open = 1; open > 0; ) {
            int c = next();
            if (c < 0) {
                cutShort = true;
                return MarkupKind.OTHER;
            } else if (skip("<!--")) {
                skipPast("-->");
            } else if (skip("<?")) {
                skipPast("?>");
            } else if (skip("\"") || skip("'")) {
                skipPast(Character.toString(c));
            } else {
                position++;
                open += c == '<' ? 1 : c == '>' ? -1 : 0;
            }
        }
        return MarkupKind.DOCTYPE;
    }

    private void skipPast(String end) throws IOException {
        while (!skip(end)) {
            if (next() < 0) {
                cutShort = true;
                return;
            }
            position++;
        }
    }

    private boolean skip(String expected) throws IOException {
        for (int i = 0; i < expected.length(); i++) {
            if ((position + i == filled && !fill()) || at(position + i) != expected.charAt(i)) {
                return false;
            }
        }
        position += expected.length();
        return true;
    }

    /** The byte at the position, or -1 at the end. */
    private int next() throws IOException {
        return position < filled || fill() ? at(position) & 0xFF : -1;
    }

    private boolean fill() throws IOException {
        if (filled - base == text.length) {
            long from = Math.min(keptFrom, pending.isEmpty() ? tokenStart : pending.element().start);
            int kept = (int) (filled - from);
            // The parser is a few blocks behind, and the reader checks the exact length of a record.
            int most = limit + 8 * BLOCK;
            if (kept >= most) {
                throw new RecordChunks.TooLong(from);
            }
            int start = (int) (from - base);
            if (kept > text.length / 2) {
                text = Arrays.copyOf(text, (int) Math.min(most, 2L * text.length));
            }
            System.arraycopy(text, start, text, 0, kept);
            base = from;
        }
        int count = in.read(text, (int) (filled - base), text.length - (int) (filled - base));
        filled += Math.max(0, count);
        return count > 0;
    }
}
