package trotter.formats.file;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/** The file systems that a session can reach, by URI scheme. */
public final class FileSystems {
    /** Connects to the file systems other than the local one. */
    public interface Provider {
        /** The file system at {@code scheme://authority}, or null if the scheme is not known. */
        @Nullable
        FileSystem connect(String scheme, String authority);
    }

    /** What a session may do. One that only reads does not even clear what killed runs left behind. */
    public enum Access {
        FULL,
        READ,
        READ_LOCAL
    }

    private final FileSystem local = new LocalFileSystem();
    private final List<Provider> providers;
    private final WrittenFiles written = new WrittenFiles();
    private Access access = Access.FULL;

    /** The URIs of the folders that were searched for leftovers, while each is searched only once. */
    private @Nullable Set<String> recovered;

    public FileSystems(List<Provider> providers) {
        this.providers = List.copyOf(providers);
    }

    public WrittenFiles written() {
        return written;
    }

    public Access access() {
        return access;
    }

    public void restrict(Access access) {
        this.access = access;
    }

    /** Calls {@link FileSystem#recover}, which lists the nearest folder that exists above the place. */
    public synchronized void recover(Place place) {
        Place folder = place.parent();
        while (recovered != null && !folder.path().equals("/") && folder.find() == null) {
            folder = folder.parent();
        }
        if (recovered == null || recovered.add(folder.uri())) {
            place.fileSystem().recover(place.path());
        }
    }

    /** Does work during which {@link #recover} lists each folder only once, however many places in it are named. */
    public synchronized void recoveringOnce(Runnable work) {
        Set<String> outer = recovered;
        recovered = outer == null ? new HashSet<>() : outer;
        try {
            work.run();
        } finally {
            recovered = outer;
        }
    }

    /** Refuses something on another machine, if the session must keep to this one. */
    public void checkRemote(String written) {
        if (access == Access.READ_LOCAL) {
            throw Diagnostic.error("'" + written + "' is not on this machine", null)
                    .because(Diagnostic.Cause.ABSENT_FILE)
                    .exception();
        }
    }

    /** The place that a path or URI names, taken literally. */
    public Place resolve(String written, String workingFolder) {
        if (written.isBlank()) {
            throw Diagnostic.error("the location is empty", null)
                    .withLabel("name a file or folder")
                    .exception();
        }
        Place base = parse(workingFolder, new Place(local, "/", "/"));
        return parse(written, new Place(base.fileSystem(), base.path(), base.path()));
    }

    private Place parse(String written, Place base) {
        int colon = schemeEnd(written);
        if (colon < 0) {
            return base.resolve(written);
        }
        String scheme = written.substring(0, colon).toLowerCase(Locale.ROOT);
        String path = written.substring(colon + 1);
        String authority = "";
        if (path.startsWith("//")) {
            int slash = (path + "/").indexOf('/', 2);
            authority = path.substring(2, slash);
            path = path.substring(slash);
        }
        FileSystem named = connect(scheme, authority, written);
        boolean same = named.uri("/").equals(base.fileSystem().uri("/"));
        return new Place(named, "/", same ? base.workingFolder() : "/").resolve(path);
    }

    private FileSystem connect(String scheme, String authority, String written) {
        if (scheme.equals("file")) {
            if (!authority.isEmpty() && !authority.equals("localhost")) {
                throw Diagnostic.error("'" + written + "' names the host '" + authority + "'", null)
                        .withLabel("a local file's URI starts with file:///")
                        .exception();
            }
            return local;
        }
        checkRemote(written);
        for (Provider provider : providers) {
            FileSystem fileSystem = provider.connect(scheme, authority);
            if (fileSystem != null) {
                return fileSystem;
            }
        }
        throw unknownScheme("cannot reach '" + written + "': ", scheme);
    }

    /** The error for a scheme that no provider knows, after some words about its use. */
    public static ScriptException unknownScheme(String use, String scheme) {
        return Diagnostic.error(use + "there is no file system for '" + scheme + ":'", null)
                .withNote(
                        scheme.equals("hbase")
                                ? "a LOAD or STORE of an HBase table needs USING HBaseStorage('family:column')"
                                : "REGISTER the jar of a Hadoop file system for it and SET fs." + scheme
                                        + ".impl, or copy the data to this machine")
                .exception();
    }

    private static int schemeEnd(String written) {
        int colon = written.indexOf(":/");
        for (int i = 0; i < colon; i++) {
            char next = written.charAt(i);
            if (!Character.isLetter(next) && (i == 0 || (!Character.isDigit(next) && "+-.".indexOf(next) < 0))) {
                return -1;
            }
        }
        return colon > 0 ? colon : -1;
    }
}
