package trotter.lsp;

import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One version of a text in the editor.
 *
 * @param path null if it is no local file, such as a buffer that has no name yet
 */
record Document(String uri, @Nullable Path path, int version, LineIndex lines) {
    static Document of(String uri, int version, String text) {
        return new Document(uri, pathOf(uri), version, new LineIndex(text, 0));
    }

    static @Nullable Path pathOf(String uri) {
        try {
            // Some editors leave spaces as they are.
            URI parsed = URI.create(uri.replace(" ", "%20"));
            return "file".equals(parsed.getScheme()) && parsed.getPath() != null
                    ? Path.of(parsed.getPath()).normalize()
                    : null;
        } catch (IllegalArgumentException malformed) {
            return null;
        }
    }
}
