package trotter.formats.file;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Globs as file commands read them: unlike a LOAD's, they match hidden names, and a comma is plain text. */
public final class CommandGlobs {
    private CommandGlobs() {}

    public static boolean occurIn(String text) {
        return Glob.literal(text) == null || Glob.branches(text).size() > 1;
    }

    /** Whether a glob without a slash matches a name. */
    public static boolean matches(String glob, String name) {
        GlobTree tree = GlobTree.of(
                Glob.branches(glob).stream().map(branch -> "/" + branch).toList());
        return tree.literals().containsKey(name) || !tree.matching(name, false).isEmpty();
    }

    /** What a glob matches, by path. Output that is still being written is left out. */
    public static List<Place> expand(String glob, String workingFolder, FileSystems fileSystems) {
        Place root = fileSystems.resolve(glob, workingFolder).at("/");
        List<String> patterns = new ArrayList<>();
        for (String branch : Glob.branches(glob)) {
            patterns.add(fileSystems.resolve(branch, Glob.quote(workingFolder)).path());
        }
        Set<String> paths = new TreeSet<>();
        search(root, GlobTree.of(patterns), paths);
        return paths.stream().map(root::at).toList();
    }

    private static void search(Place place, GlobTree tree, Set<String> paths) {
        if (!tree.ending().isEmpty() && place.find() != null) {
            paths.add(place.path());
        }
        tree.literals().forEach((name, next) -> search(place.resolve(name), next, paths));
        for (String name : tree.hasWildcards() ? names(place) : List.<String>of()) {
            tree.matching(name, false).forEach(next -> search(place.resolve(name), next, paths));
        }
    }

    private static List<String> names(Place folder) {
        FileSystem.Entry entry = folder.find();
        try {
            return entry != null && entry.folder() ? folder.fileSystem().names(folder.path()) : List.of();
        } catch (IOException failure) {
            throw folder.cannot("read", failure);
        }
    }
}
