package trotter.formats.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;

/** All that a LOAD's location could match, now or once more is written, with every link on the way followed. */
public final class GlobCoverage {
    /** What some patterns match under a folder, and all that is under those matches. */
    private record Area(Place folder, GlobTree patterns) {}

    /** All that is under a folder. */
    private final GlobTree everything = GlobTree.of(List.of("/"));

    private final List<Area> areas = new ArrayList<>();
    private final List<Place> links = new ArrayList<>();
    private final Map<GlobTree, Set<String>> searched = new HashMap<>();

    GlobCoverage() {}

    /**
     * The values of the places that the LOAD could read, or of which it could read a part or a folder above.
     *
     * @param places by their URIs without links, each with a slash at its end
     */
    public <T> List<T> overlapping(NavigableMap<String, T> places) {
        Map<String, T> found = new HashMap<>();
        for (Area area : areas) {
            String start = key(area.folder());
            addAbove(start, places, found);
            for (Map.Entry<String, T> inner :
                    places.subMap(start, start + Character.MAX_VALUE).entrySet()) {
                if (couldMatch(area.patterns(), Place.names(inner.getKey().substring(start.length())))) {
                    found.put(inner.getKey(), inner.getValue());
                }
            }
        }
        for (Place link : links) {
            addAbove(key(link), places, found);
        }
        return new ArrayList<>(found.values());
    }

    /** How {@link #overlapping} wants a place written. */
    public static String key(Place place) {
        return place.path().equals("/") ? place.uri() : place.uri() + "/";
    }

    private static <T> void addAbove(String key, Map<String, T> places, Map<String, T> found) {
        for (int end = key.indexOf('/') + 1; end > 0; end = key.indexOf('/', end) + 1) {
            T value = places.get(key.substring(0, end));
            if (value != null) {
                found.put(key.substring(0, end), value);
            }
        }
    }

    private static boolean couldMatch(GlobTree patterns, List<String> names) {
        if (names.isEmpty() || !patterns.ending().isEmpty()) {
            return true;
        }
        for (GlobTree next : patterns.matching(names.get(0), true)) {
            if (couldMatch(next, names.subList(1, names.size()))) {
                return true;
            }
        }
        return false;
    }

    /** Adds all that is under a place. */
    void add(Place place) {
        add(place, everything);
    }

    void add(Place start, GlobTree patterns) {
        if (patterns.hasWildcards() || !patterns.ending().isEmpty()) {
            List<Place> route = start.route();
            Place real = route.get(route.size() - 1);
            links.addAll(route.subList(0, route.size() - 1));
            areas.add(new Area(real, patterns));
            if (start.isLocal()) {
                findLinks(real, patterns);
            }
        }
        for (Map.Entry<String, GlobTree> child : patterns.literals().entrySet()) {
            add(start.resolve(child.getKey()), child.getValue());
        }
    }

    private void findLinks(Place folder, GlobTree patterns) {
        try {
            Path path = LocalNames.path(folder.path());
            if (!Files.isDirectory(path)
                    || !searched.computeIfAbsent(patterns, absent -> new HashSet<>())
                            .add(folder.path())) {
                return;
            }
            for (Path child : LocalFolders.children(path)) {
                String name = LocalNames.name(child);
                List<GlobTree> rest = patterns.matching(name, true);
                if (HiddenNames.isHidden(name)) {
                    rest.removeIf(next -> !next.hasChildren());
                } else if (!patterns.ending().isEmpty()) {
                    rest.add(everything);
                }
                for (GlobTree next : rest) {
                    BasicFileAttributes found =
                            Files.readAttributes(child, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
                    if (found.isSymbolicLink()) {
                        add(folder.at(LocalNames.text(child)), next);
                    } else if (found.isDirectory()) {
                        findLinks(folder.at(LocalNames.text(child)), next);
                    }
                }
            }
        } catch (IOException reportedWhenRead) {
            // The LOAD lists the same folder, and reports the error itself.
        }
    }
}
