package trotter.formats.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** All that a LOAD's location could match, now or once more is written, with every link on the way followed. */
public final class GlobCoverage {
    /** What some patterns match under a folder, and all that is under those matches. */
    private record Area(Place folder, List<String> patterns) {}

    private final List<Area> areas = new ArrayList<>();
    private final List<Place> links = new ArrayList<>();
    private final Set<String> searched = new HashSet<>();

    GlobCoverage() {}

    /** Whether the LOAD could read this folder, something in it, or a folder around it. It is named without links. */
    public boolean overlaps(Place folder) {
        for (Area area : areas) {
            if (folder.holds(area.folder()) || (area.folder().holds(folder) && couldMatch(area, folder))) {
                return true;
            }
        }
        return folder.holdsAny(links);
    }

    private static boolean couldMatch(Area area, Place inner) {
        List<String> names =
                Place.names(inner.path().substring(area.folder().path().length()));
        for (int i = 0; i < Math.min(area.patterns().size(), names.size()); i++) {
            if (!Glob.matches(area.patterns().get(i), names.get(i))) {
                return false;
            }
        }
        return true;
    }

    /** @param patterns one for each level under the start */
    void add(Place start, List<String> patterns) {
        Place place = start;
        int used = 0;
        for (String name; used < patterns.size() && (name = Glob.literal(patterns.get(used))) != null; used++) {
            place = place.resolve(name);
        }
        List<Place> route = place.route();
        Area area = new Area(route.get(route.size() - 1), patterns.subList(used, patterns.size()));
        links.addAll(route.subList(0, route.size() - 1));
        areas.add(area);
        if (place.isLocal()) {
            findLinks(area.folder(), area.patterns());
        }
    }

    private void findLinks(Place folder, List<String> patterns) {
        List<String> rest = patterns.isEmpty() ? patterns : patterns.subList(1, patterns.size());
        Predicate<String> wanted =
                new InputFiles.NameFilter(patterns.isEmpty() ? "*" : patterns.get(0), rest.isEmpty());
        try {
            Path path = LocalNames.path(folder.path());
            if (!Files.isDirectory(path) || !searched.add(folder.path() + patterns)) {
                return;
            }
            for (Path child : LocalFolders.children(path)) {
                if (wanted.test(LocalNames.name(child))) {
                    BasicFileAttributes found =
                            Files.readAttributes(child, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
                    if (found.isSymbolicLink()) {
                        add(folder.at(LocalNames.text(child)), rest);
                    } else if (found.isDirectory()) {
                        findLinks(folder.at(LocalNames.text(child)), rest);
                    }
                }
            }
        } catch (IOException reportedWhenRead) {
            // The LOAD lists the same folder, and reports the error itself.
        }
    }
}
