package trotter.lint;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Finds the scripts in folders. Links are followed, and whatever several paths lead to counts once. */
public final class ScriptSearch {
    private static final List<String> EXTENSIONS = List.of(".pig", ".piglatin", ".macro");

    private final Set<Path> seen = new HashSet<>();
    private final List<Path> found = new ArrayList<>();
    private final Deque<Path> links = new ArrayDeque<>();

    private ScriptSearch() {}

    /** A file that is named counts whatever its extension. What cannot be read is kept, so that its check says why. */
    public static List<Path> in(List<Path> roots) {
        ScriptSearch search = new ScriptSearch();
        roots.forEach(root -> search.visit(root, true));
        // Links come last, so that a script goes by its own name where it can.
        while (!search.links.isEmpty()) {
            search.visit(search.links.remove(), false);
        }
        return search.found;
    }

    private void visit(Path path, boolean named) {
        try {
            if (Files.isDirectory(path)) {
                if (seen.add(path.toRealPath())) {
                    list(path);
                }
            } else if (named || (isScript(path) && (Files.isRegularFile(path) || !Files.exists(path)))) {
                if (seen.add(path.toRealPath())) {
                    found.add(path);
                }
            }
        } catch (IOException | DirectoryIteratorException unreadable) {
            found.add(path);
        }
    }

    private void list(Path folder) throws IOException {
        List<Path> children = new ArrayList<>();
        try (DirectoryStream<Path> listing =
                Files.newDirectoryStream(folder, child -> !name(child).startsWith("."))) {
            listing.forEach(children::add);
        }
        Collections.sort(children);
        for (Path child : children) {
            if (Files.isSymbolicLink(child)) {
                links.add(child);
            } else {
                visit(child, false);
            }
        }
    }

    private static boolean isScript(Path path) {
        return EXTENSIONS.stream().anyMatch(name(path).toLowerCase(Locale.ROOT)::endsWith);
    }

    private static String name(Path path) {
        return String.valueOf(path.getFileName());
    }
}
