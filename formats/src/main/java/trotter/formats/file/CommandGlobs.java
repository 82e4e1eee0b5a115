package trotter.formats.file;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Globs as file commands read them: unlike a LOAD's, they match hidden names, and a comma is plain text. */
public final class CommandGlobs {
    private CommandGlobs() {}

    public static boolean occurIn(String text) {
        return Glob.literal(text) == null || Glob.branches(text).size() > 1;
    }

    /** What a glob matches, by path. Output that is still being written is left out. */
    public static List<Place> expand(String glob, String workingFolder, FileSystems fileSystems) {
        Place root = fileSystems.resolve(glob, workingFolder).at("/");
        Set<String> paths = new TreeSet<>();
        for (String branch : Glob.branches(glob)) {
            List<Place> places = List.of(root);
            for (String pattern : Place.names(
                    fileSystems.resolve(branch, Glob.quote(workingFolder)).path())) {
                places = places.stream()
                        .flatMap(folder -> names(folder, pattern).stream().map(folder::resolve))
                        .toList();
            }
            places.stream().filter(place -> place.find() != null).forEach(place -> paths.add(place.path()));
        }
        return paths.stream().map(root::at).toList();
    }

    private static List<String> names(Place folder, String pattern) {
        String literal = Glob.literal(pattern);
        if (literal != null) {
            return List.of(literal);
        }
        FileSystem.Entry entry = folder.find();
        try {
            List<String> names =
                    entry != null && entry.folder() ? folder.fileSystem().names(folder.path()) : List.of();
            return names.stream()
                    .filter(name -> !name.startsWith(Staging.PREFIX) && Glob.matches(pattern, name))
                    .toList();
        } catch (IOException failure) {
            throw folder.cannot("read", failure);
        }
    }
}
