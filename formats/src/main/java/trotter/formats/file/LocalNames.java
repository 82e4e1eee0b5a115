package trotter.formats.file;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;

/**
 * Converts local paths to text and back, also where a name is not valid UTF-8. Each byte above 127 of such a name
 * becomes a lone surrogate, as in Python. Java gives and takes a name's bytes only through a file's URI.
 */
public final class LocalNames {
    private static final int ESCAPE = 0xDC00;
    private static final char UNREADABLE = '\uFFFD';

    private LocalNames() {}

    /** The text of an absolute path. */
    static String text(Path path) {
        String text = path.toString();
        Path parent = path.getParent();
        if (text.indexOf(UNREADABLE) < 0 || parent == null) {
            return text;
        }
        return (parent.getParent() == null ? "" : text(parent)) + "/" + name(path);
    }

    /** The text of a path's last name. */
    static String name(Path path) {
        String text = path.getFileName().toString();
        if (text.indexOf(UNREADABLE) < 0) {
            return text;
        }
        List<String> names = Place.names(path.toUri().getRawPath());
        return URLDecoder.decode(names.get(names.size() - 1).replace("+", "%2B"), StandardCharsets.ISO_8859_1)
                .chars()
                .map(next -> next < 0x80 ? next : ESCAPE + next)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }

    static Path path(String text) throws IOException {
        try {
            return Path.of(text);
        } catch (InvalidPathException invalid) {
            if (text.indexOf(0) >= 0) {
                throw new IOException("a name cannot hold the character NUL", invalid);
            }
            String escaped = HexFormat.of().withPrefix("%").formatHex(bytes(text));
            return Path.of(URI.create("file://" + escaped.replace("%2f", "/")));
        }
    }

    /** The bytes of a name or a path. */
    public static byte[] bytes(String text) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int next : text.codePoints().toArray()) {
            bytes.writeBytes(
                    isEscape(next)
                            ? new byte[] {(byte) next}
                            : Character.toString(next).getBytes(StandardCharsets.UTF_8));
        }
        return bytes.toByteArray();
    }

    /** For messages, with each such byte as in {@code caf\xE9}. */
    static String shown(String text) {
        StringBuilder shown = new StringBuilder();
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            int next = text.codePointAt(at);
            if (isEscape(next)) {
                shown.append("\\x").append(HexFormat.of().withUpperCase().toHexDigits((byte) next));
            } else {
                shown.appendCodePoint(next);
            }
        }
        return shown.toString();
    }

    private static boolean isEscape(int codePoint) {
        return codePoint >= ESCAPE + 0x80 && codePoint <= ESCAPE + 0xFF;
    }
}
