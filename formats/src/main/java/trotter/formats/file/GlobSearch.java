package trotter.formats.file;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Finds what a LOAD's patterns match, and notes the hidden names that it skips although they look like data. */
final class GlobSearch {
    static final Comparator<FileSystem.Entry> BY_PATH = new ByPath();

    /** Below a wildcard, each of many folders is listed in place of being asked for more names than this. */
    private static final int MOST_LOOKUPS = 16;

    private final Set<String> skipped = new TreeSet<>();

    Set<String> skipped() {
        return skipped;
    }

    /** The matches of each absolute pattern that has any. As in Hadoop, only the last name of a path can be hidden. */
    Map<String, List<FileSystem.Entry>> search(Place root, Collection<String> patterns) {
        Map<String, List<FileSystem.Entry>> found = new HashMap<>();
        search(root, GlobTree.of(patterns), false, found);
        return found;
    }

    private void search(Place place, GlobTree tree, boolean belowWildcard, Map<String, List<FileSystem.Entry>> found) {
        boolean listsLiterals = belowWildcard && tree.literals().size() > MOST_LOOKUPS;
        boolean lists = listsLiterals || tree.hasWildcards();
        FileSystem.Entry entry = lists || !tree.ending().isEmpty() ? place.find() : null;
        if (entry != null) {
            add(tree, place.name(), entry, found);
        }
        if (lists && entry != null && entry.folder()) {
            Predicate<String> wanted = name -> {
                List<GlobTree> children = tree.matching(name, listsLiterals);
                return children.removeIf(GlobTree::hasChildren) || (!children.isEmpty() && isShown(place, name));
            };
            for (FileSystem.Entry child : list(place, wanted)) {
                Place inner = place.at(child.path());
                for (GlobTree next : tree.matching(inner.name(), listsLiterals)) {
                    if (child.folder() && next.hasChildren()) {
                        search(inner, next, true, found);
                    } else {
                        add(next, inner.name(), child, found);
                    }
                }
            }
        }
        if (!listsLiterals) {
            for (Map.Entry<String, GlobTree> child : tree.literals().entrySet()) {
                search(place.resolve(child.getKey()), child.getValue(), belowWildcard, found);
            }
        }
    }

    private static void add(
            GlobTree tree, String name, FileSystem.Entry entry, Map<String, List<FileSystem.Entry>> found) {
        for (String pattern : HiddenNames.isHidden(name) ? List.<String>of() : tree.ending()) {
            found.computeIfAbsent(pattern, absent -> new ArrayList<>()).add(entry);
        }
    }

    /** What is in a folder and is not hidden, by name. */
    List<FileSystem.Entry> children(Place folder) {
        List<FileSystem.Entry> children = list(folder, name -> isShown(folder, name));
        children.sort(BY_PATH);
        return children;
    }

    private static List<FileSystem.Entry> list(Place folder, Predicate<String> wanted) {
        try {
            return new ArrayList<>(folder.fileSystem().list(folder.path(), name -> {
                if (name.equals(Uploads.INCOMPLETE)) {
                    throw Uploads.incomplete(folder);
                }
                return wanted.test(name);
            }));
        } catch (IOException failure) {
            throw folder.cannot("read", failure);
        }
    }

    private boolean isShown(Place folder, String name) {
        boolean hidden = HiddenNames.isHidden(name);
        try {
            FileSystem.Details details = hidden && !name.startsWith(Staging.PREFIX) && HiddenNames.looksLikeData(name)
                    ? folder.fileSystem().details(folder.resolve(name).path())
                    : null;
            if (details != null && (details.folder() || details.bytes() > 0)) {
                skipped.add(folder.resolve(name).toString());
            }
        } catch (IOException failure) {
            throw folder.cannot("read", failure);
        }
        return !hidden;
    }

    private static final class ByPath implements Comparator<FileSystem.Entry> {
        @Override
        public int compare(FileSystem.Entry left, FileSystem.Entry right) {
            return left.path().compareTo(right.path());
        }
    }
}
