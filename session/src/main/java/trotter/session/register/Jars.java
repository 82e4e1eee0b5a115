package trotter.session.register;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.UserCodeErrors;
import trotter.formats.file.CommandGlobs;
import trotter.formats.file.LocalFileSystem;
import trotter.formats.file.LocalFolders;
import trotter.formats.file.Place;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.session.state.SessionContext;

/** Turns what REGISTER names into local files. */
final class Jars {
    private final SessionContext context;
    private final Map<String, List<Path>> resolved = new HashMap<>();
    private final List<Path> folders = new ArrayList<>();
    private @Nullable JarFolders standIns;

    Jars(SessionContext context) {
        this.context = context;
    }

    void fallBackOn(JarFolders folders) {
        standIns = folders;
    }

    /** The jars, or folders of classes, that a path, a glob or {@code ivy://} coordinates stand for. */
    List<Path> find(String written) {
        try {
            return findAsWritten(written);
        } catch (ScriptException thrown) {
            Diagnostic error = thrown.diagnostics().get(0);
            if (error.cause() != Diagnostic.Cause.ABSENT_FILE) {
                throw thrown;
            }
            List<Path> found = standInsFor(written);
            if (!found.isEmpty()) {
                return found.stream()
                        .map(jar -> local(context.localPlace("file:" + jar)))
                        .toList();
            }
            String library = UserCodeErrors.libraryOf(written);
            throw library == null ? thrown : error.withLabel("get " + library).exception();
        }
    }

    private List<Path> standInsFor(String written) {
        return standIns == null ? List.of() : standIns.find(written);
    }

    private List<Path> findAsWritten(String written) {
        if (written.startsWith(Artifact.SCHEME)) {
            context.fileSystems().checkRemote(written);
            return resolved.computeIfAbsent(
                    written, absent -> MavenRepositories.fetch(Artifact.parse(written), context.host()));
        }
        return files(written).stream().map(this::local).toList();
    }

    List<Place> files(String written) {
        List<Place> found = matches(written);
        if (found.isEmpty()) {
            throw context.localPlace(written)
                    .absent((CommandGlobs.occurIn(written) ? "no file matches '" : "there is no file '") + written
                            + "'");
        }
        return found;
    }

    /** False also on a file system that cannot be reached. */
    boolean exists(String written) {
        if (!standInsFor(written).isEmpty()) {
            return true;
        }
        try {
            return !matches(written).isEmpty();
        } catch (ScriptException unreachable) {
            return false;
        }
    }

    /** A private folder that lasts as long as the session. */
    Path newFolder() {
        try {
            Path folder = Files.createTempDirectory("pig-jars-");
            folders.add(folder);
            return folder;
        } catch (IOException thrown) {
            throw Diagnostic.error("cannot make a temporary folder: " + thrown.getMessage(), null)
                    .exception();
        }
    }

    void close() {
        for (Path folder : folders) {
            try {
                LocalFolders.deleteAll(folder);
            } catch (IOException ignored) {
                // It lies in the temporary folder, which the system clears.

            }
        }
    }

    /** Apache Pig looks in the folder that it started in, whatever {@code cd} has said since. */
    private List<Place> matches(String written) {
        List<Place> found = CommandGlobs.expand(
                context.locate(written), context.host().folder().toString(), context.fileSystems());
        return found.isEmpty() ? CommandGlobs.expand(written, context.localFolder(), context.fileSystems()) : found;
    }

    private Path local(Place place) {
        try {
            Path file = Path.of(place.path());
            if (!(place.fileSystem() instanceof LocalFileSystem)) {
                file = newFolder().resolve(place.name());
                try (InputStream in = Channels.newInputStream(place.fileSystem().open(place.path()))) {
                    Files.copy(in, file);
                }
            }
            if (place.name().endsWith(".jar") && !Files.isDirectory(file)) {
                new ZipFile(file.toFile()).close();
            }
            return file;
        } catch (ZipException corrupt) {
            throw Diagnostic.error("'" + place + "' is not a jar: " + corrupt.getMessage(), null)
                    .withLabel("was its download or copy cut short?")
                    .exception();
        } catch (IOException thrown) {
            throw place.cannot("read", thrown);
        }
    }
}
