package trotter.formats.file;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/**
 * A path in a file system.
 *
 * @param workingFolder messages leave it out of the paths under it
 */
public record Place(FileSystem fileSystem, String path, String workingFolder) implements Serializable {
    /** Another path, absolute or relative to this folder, without any {@code .} or {@code ..}. */
    public Place resolve(String other) {
        List<String> kept = new ArrayList<>();
        for (String name : names(other.startsWith("/") ? other : path + "/" + other)) {
            if (!name.equals("..")) {
                kept.add(name);
            } else if (!kept.isEmpty()) {
                kept.remove(kept.size() - 1);
            }
        }
        return at("/" + String.join("/", kept));
    }

    Place at(String absolute) {
        return new Place(fileSystem, absolute, workingFolder);
    }

    static List<String> names(String path) {
        List<String> names = new ArrayList<>();
        for (String name : path.split("/", -1)) {
            if (!name.isEmpty() && !name.equals(".")) {
                names.add(name);
            }
        }
        return names;
    }

    public String name() {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    public Place parent() {
        return at(path.substring(0, Math.max(1, path.lastIndexOf('/'))));
    }

    public String uri() {
        return fileSystem.uri(path);
    }

    /** The whole path, with the scheme and host unless it is local. */
    public String fullName() {
        return isLocal() ? path : uri();
    }

    public boolean isLocal() {
        return fileSystem instanceof LocalFileSystem;
    }

    /** Each link that is followed on the way here, and last {@link #real}. */
    public List<Place> route() {
        try {
            List<Place> route = new ArrayList<>();
            for (String step : fileSystem.route(path)) {
                route.add(at(step));
            }
            return route;
        } catch (IOException failure) {
            throw cannot("reach", failure);
        }
    }

    /** The same place, named without links. It need not exist. */
    public Place real() {
        List<Place> route = route();
        return route.get(route.size() - 1);
    }

    /** Whether the other is this or is under it, going by their names alone. */
    public boolean holds(Place other) {
        return (other.uri() + "/").startsWith(path.equals("/") ? uri() : uri() + "/");
    }

    /** Whether this holds any of some places, such as those of a {@link #route}. */
    public boolean holdsAny(List<Place> others) {
        for (Place other : others) {
            if (holds(other)) {
                return true;
            }
        }
        return false;
    }

    /** Whether this is the working folder, or a folder above it. */
    public boolean holdsWorkingFolder() {
        return holdsAny(resolve(workingFolder).route());
    }

    /** What is here, or null if nothing is. */
    public FileSystem.@Nullable Entry find() {
        try {
            return fileSystem.find(path);
        } catch (IOException failure) {
            throw cannot("read", failure);
        }
    }

    /** The error for a failure to read or write here. */
    public ScriptException cannot(String verb, Exception failure) {
        String reason = Objects.requireNonNullElse(failure.getMessage(), "it ends too early");
        if (failure instanceof FileSystemException fileError) {
            reason = fileError instanceof AccessDeniedException
                    ? "permission is denied"
                    : fileError instanceof NoSuchFileException
                            ? (verb.equals("write")
                                    ? "its folder cannot be made, or has been removed"
                                    : "it has been removed, or is a broken link")
                            : Objects.requireNonNullElse(fileError.getReason(), "it is in the way");
            String culprit = fileError.getFile();
            if (culprit != null && !culprit.equals(path) && !culprit.contains(Staging.PREFIX)) {
                reason = "at '" + at(culprit) + "', " + reason;
            }
        }
        Diagnostic error = Diagnostic.error("cannot " + verb + " '" + this + "': " + lowerFirst(reason), null);
        // Java does not give the system's error number, so only the text tells that a disk is full.
        if (reason.contains("No space left") || reason.contains("quota exceeded")) {
            error = error.withNote("the disk is full: free some space, or STORE on another disk");
        }
        return error.exception(failure);
    }

    /** The error for a script or jar that is not here, which offers the nearest name in the folder. */
    public ScriptException absent(String message) {
        return Diagnostic.error(message, null)
                .because(Diagnostic.Cause.ABSENT_FILE)
                .withNearest(name(), neighbours())
                .withNote("looked in " + parent().fullName())
                .exception();
    }

    /** The names in its folder, if that can be read. */
    List<String> neighbours() {
        try {
            return fileSystem.names(parent().path());
        } catch (IOException unlistable) {
            return List.of();
        }
    }

    private static String lowerFirst(String text) {
        return text.length() > 1 && Character.isLowerCase(text.charAt(1))
                ? Character.toLowerCase(text.charAt(0)) + text.substring(1)
                : text;
    }

    /** As messages show it. */
    @Override
    public String toString() {
        if (!isLocal()) {
            return uri();
        }
        return LocalNames.shown(
                path.startsWith(workingFolder + "/") ? path.substring(workingFolder.length() + 1) : path);
    }
}
