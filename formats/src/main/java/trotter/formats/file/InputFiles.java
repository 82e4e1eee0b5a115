package trotter.formats.file;

import static trotter.formats.file.HiddenNames.isHidden;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import trotter.language.catalog.Location;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/** The files that a LOAD's location stands for. Each call looks at the file system afresh. */
public final class InputFiles {

    private static final int MOST_NAMED = 5;

    private final List<LocationItem> items;

    /** The part of each item before its first name with a wildcard or a brace, by URI. */
    private final Map<String, Place> roots;

    private final FileSystems fileSystems;
    private final Set<String> listed = new HashSet<>();
    private final GlobSearch search = new GlobSearch();
    private final Set<String> unmatched = new TreeSet<>();

    /** If not null, the files that every listing gives. */
    private final @Nullable List<DataFile> fixed;

    /** The matches of each item in the latest listing. */
    private List<List<FileSystem.Entry>> latest = List.of();

    public InputFiles(Location location, FileSystems fileSystems) {
        this.fileSystems = fileSystems;
        items = new ArrayList<>();
        roots = new LinkedHashMap<>();
        fixed = null;
        for (String item : Glob.items(location.written())) {
            String written = item.strip();
            List<String> patterns = new ArrayList<>();
            for (String branch : Glob.branches(written)) {
                patterns.add(fileSystems
                        .resolve(branch.isEmpty() ? "." : branch, Glob.quote(location.folder()))
                        .path());
            }
            Place plain = fileSystems.resolve(written, location.folder());
            String root = Glob.root(
                    fileSystems.resolve(written, Glob.quote(location.folder())).path());
            roots.put(plain.at(root).uri(), plain.at(root));
            items.add(new LocationItem(written, plain, patterns));
        }
    }

    private InputFiles(InputFiles whole, List<DataFile> files) {
        items = whole.items;
        roots = whole.roots;
        fileSystems = whole.fileSystems;
        latest = whole.latest;
        fixed = files;
    }

    /** The same location, as if it held only these files of the latest listing. */
    public InputFiles only(List<DataFile> files) {
        return new InputFiles(this, files);
    }

    /** The location that names exactly this path, whatever commas and wildcards it has. */
    public static String literal(String path) {
        return Glob.quote(path);
    }

    /** The items of a comma list. */
    public static List<String> items(String location) {
        return Glob.items(location);
    }

    /** Every file, in the order of the comma list and then by name. It fails if a part matches nothing, or a table. */
    public List<DataFile> all() {
        List<DataFile> files = list(true, Integer.MAX_VALUE);
        refuseTables(files);
        return files;
    }

    /** Fails if a listed file is part of a table that has a log, unless the location names that very file. */
    public void refuseTables(List<DataFile> files) {
        Set<String> named = new HashSet<>();
        for (LocationItem item : items) {
            named.add(item.plain().path());
        }
        List<Place> found = new ArrayList<>();
        for (DataFile file : files) {
            if (!named.contains(file.place().path())) {
                found.add(file.place());
            }
        }
        TableFolders.refuse(found);
    }

    /** The files that are there so far, in the same order. */
    public List<DataFile> existing() {
        return list(false, Integer.MAX_VALUE);
    }

    /** The same, found without opening any. Give each {@link DataFile#withChecksum} before it is read. */
    public List<DataFile> unopened() {
        return fixed != null ? fixed : find(false, Integer.MAX_VALUE);
    }

    /** Fails as {@link #all} does if a part of the comma list matched nothing in the latest listing. */
    public void requireMatches() {
        for (int i = 0; i < latest.size(); i++) {
            if (latest.get(i).isEmpty()) {
                throw items.get(i).missing(search.skipped().isEmpty() ? null : some(search.skipped()));
            }
        }
    }

    /** The folder below which a listed file was found: the part of the location before any wildcard. */
    public Place root(DataFile file) {
        Place outermost = file.place();
        for (Place above = file.place(); !above.path().equals("/"); ) {
            above = above.parent();
            outermost = roots.getOrDefault(above.uri(), outermost);
        }
        return outermost;
    }

    /** The file of this name in the first {@link #root} that has one. */
    public @Nullable DataFile inRoot(String name) {
        for (Place root : roots.values()) {
            try {
                FileSystem.Entry found = root.resolve(name).find();
                if (found != null) {
                    return file(root, found);
                }
            } catch (ScriptException reportedWhenListed) {
                // The error would name a file that the script does not mention.
            }
        }
        return null;
    }

    /** The first file that is not empty, or null if there is none. It fails as {@link #all} does if told to. */
    public @Nullable DataFile first(boolean mustExist) {
        List<DataFile> files = list(mustExist, 1);
        return files.isEmpty() ? null : files.get(0);
    }

    /** The first few files that are not empty, of an input that need not exist. */
    public List<DataFile> firstFew(int most) {
        return list(false, most);
    }

    /** The first file of this name in a folder that the location matches, or beside a file that it matches. */
    public @Nullable DataFile companion(String name) {
        Set<String> seen = new HashSet<>();
        List<List<FileSystem.Entry>> matches = matches();
        for (int i = 0; i < items.size(); i++) {
            for (FileSystem.Entry match : matches.get(i)) {
                Place place = items.get(i).plain().at(match.path());
                Place folder = match.folder() ? place : place.parent();
                FileSystem.Entry found = seen.add(folder.path()) ? findIn(folder, name) : null;
                if (found != null) {
                    return file(place, found);
                }
            }
        }
        // PARTITION BY leaves such files above its folders, where a glob of those does not look.
        return fixed == null ? null : inRoot(name);
    }

    /** Looks a file up in a folder. An error names the folder, since the script does not mention the file. */
    private static FileSystem.@Nullable Entry findIn(Place folder, String name) {
        try {
            return folder.resolve(name).find();
        } catch (ScriptException failure) {
            throw failure.getCause() instanceof IOException cause ? folder.cannot("read", cause) : failure;
        }
    }

    public GlobCoverage coverage() {
        GlobCoverage coverage = new GlobCoverage();
        for (List<LocationItem> alike : byFileSystem().values()) {
            coverage.add(alike.get(0).plain().at("/"), GlobTree.of(patterns(alike)));
        }
        for (LocationItem item : items) {
            if (item.patterns().size() == 1 && item.written().contains("[")) {
                coverage.add(item.plain());
            }
        }
        return coverage;
    }

    private Map<String, List<LocationItem>> byFileSystem() {
        Map<String, List<LocationItem>> groups = new LinkedHashMap<>();
        for (LocationItem item : items) {
            groups.computeIfAbsent(item.plain().at("/").uri(), absent -> new ArrayList<>())
                    .add(item);
        }
        return groups;
    }

    private static Set<String> patterns(List<LocationItem> items) {
        Set<String> patterns = new LinkedHashSet<>();
        for (LocationItem item : items) {
            patterns.addAll(item.patterns());
        }
        return patterns;
    }

    /** Whether this listing has returned every file that the other has, in the same version. */
    public boolean sawAllOf(InputFiles other) {
        return listed.containsAll(other.listed);
    }

    /** Fails if any of the files of an earlier listing is still there, but has been replaced or rewritten. */
    public void checkUnchanged(List<DataFile> earlier) {
        Map<String, DataFile> now = new HashMap<>();
        existing().forEach(file -> now.put(file.place().uri(), file));
        for (DataFile file : earlier) {
            if (!now.getOrDefault(file.place().uri(), file).equals(file)) {
                file.check(false);
            }
        }
    }

    /** Warnings of what the listings so far have left out, though the script may mean it to be read. */
    public List<Diagnostic> omissions() {
        List<Diagnostic> warnings = new ArrayList<>();
        if (!search.skipped().isEmpty()) {
            warnings.add(Diagnostic.warning("LOAD skips " + some(search.skipped()), null)
                    .withLabel("names that start with '.' or '_' are hidden")
                    .withNote("rename what is data; the files of a hidden folder can also be read as 'FOLDER/*'"));
        }
        if (!unmatched.isEmpty()) {
            warnings.add(Diagnostic.warning("no file matches " + some(unmatched), null)
                    .withLabel("only the other choices in the braces are read"));
        }
        return warnings;
    }

    private static String some(Set<String> names) {
        return names.stream().limit(MOST_NAMED).collect(Collectors.joining("', '", "'", "'"))
                + (names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "");
    }

    private List<DataFile> list(boolean mustExist, int most) {
        if (fixed != null) {
            return fixed.stream()
                    .filter(file -> file.bytes() > 0 || most == Integer.MAX_VALUE)
                    .limit(most)
                    .toList();
        }
        List<DataFile> files = find(mustExist, most);
        for (int i = 0; i < files.size(); i++) {
            files.set(i, files.get(i).withChecksum());
        }
        return files;
    }

    private List<DataFile> find(boolean mustExist, int most) {
        List<DataFile> files = new ArrayList<>();
        List<List<FileSystem.Entry>> matches = matches();
        if (mustExist) {
            requireMatches();
        }
        for (int i = 0; i < items.size(); i++) {
            collect(items.get(i).plain(), matches.get(i), files, most);
        }
        return files;
    }

    private void collect(Place origin, List<FileSystem.Entry> entries, List<DataFile> files, int most) {
        for (int i = 0; i < entries.size() && files.size() < most; i++) {
            FileSystem.Entry entry = entries.get(i);
            if (entry.folder()) {
                collect(origin, search.children(origin.at(entry.path())), files, most);
            } else if (entry.bytes() > 0 || most == Integer.MAX_VALUE) {
                files.add(file(origin, entry));
            }
        }
    }

    private DataFile file(Place origin, FileSystem.Entry entry) {
        listed.add(entry.version());
        return new DataFile(
                origin.at(entry.path()),
                entry.bytes(),
                FileVersion.of(entry),
                fileSystems.written().isStored(entry),
                null,
                null);
    }

    /** What each item matches. Where one matches nothing, a killed run may have moved its input aside. */
    private List<List<FileSystem.Entry>> matches() {
        if (fixed != null) {
            return latest;
        }
        latest = searchAll();
        if (latest.contains(List.of()) && fileSystems.access() == FileSystems.Access.FULL) {
            fileSystems.recoveringOnce(() -> {
                for (int i = 0; i < items.size(); i++) {
                    if (latest.get(i).isEmpty()) {
                        fileSystems.recover(items.get(i).firstMissing());
                    }
                }
            });
            latest = searchAll();
        }
        return latest;
    }

    private List<List<FileSystem.Entry>> searchAll() {
        Map<LocationItem, List<FileSystem.Entry>> matches = new IdentityHashMap<>();
        for (List<LocationItem> alike : byFileSystem().values()) {
            Map<String, List<FileSystem.Entry>> byPattern =
                    search.search(alike.get(0).plain().at("/"), patterns(alike));
            for (LocationItem item : alike) {
                matches.put(item, matches(item, byPattern));
            }
        }
        List<List<FileSystem.Entry>> inOrder = new ArrayList<>();
        for (LocationItem item : items) {
            inOrder.add(matches.get(item));
        }
        return inOrder;
    }

    private List<FileSystem.Entry> matches(LocationItem item, Map<String, List<FileSystem.Entry>> byPattern) {
        Set<FileSystem.Entry> found = new TreeSet<>(GlobSearch.BY_PATH);
        List<String> idle = new ArrayList<>();
        for (String pattern : item.patterns()) {
            found.addAll(byPattern.getOrDefault(pattern, List.of()));
            if (!byPattern.containsKey(pattern)) {
                idle.add(item.plain().at(pattern).toString());
            }
        }
        if (!found.isEmpty()) {
            unmatched.addAll(idle);
        }
        // A name such as 'report[1].csv' is rarely meant as a pattern.
        FileSystem.Entry plain = found.isEmpty()
                        && item.patterns().size() == 1
                        && !isHidden(item.plain().name())
                ? item.plain().find()
                : null;
        return plain == null ? new ArrayList<>(found) : List.of(plain);
    }
}
