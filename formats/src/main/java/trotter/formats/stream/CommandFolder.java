package trotter.formats.stream;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.TaskContext;
import trotter.formats.file.DataFile;
import trotter.formats.file.FileSystem;
import trotter.formats.file.LocalFileSystem;
import trotter.formats.file.LocalFolders;
import trotter.formats.file.Place;
import trotter.formats.format.Destination;

/**
 * Where one task's command runs. That is the working folder, unless the command has files of its own: those of INPUT
 * and OUTPUT, or shipped ones under new names. It then gets a private folder, with links to all that the working folder
 * holds, so that tasks do not meet and no file of the user's is overwritten.
 */
final class CommandFolder {
    private final ShellProgram program;
    private final Path working;
    private final @Nullable Path scratch;

    CommandFolder(ShellProgram program) throws IOException {
        this.program = program;
        this.working = program.launcher().folder();
        boolean inPlace = program.command().files().isEmpty()
                && program.files().entrySet().stream()
                        .allMatch(file -> isLocal(file.getValue())
                                && working.resolve(file.getKey())
                                        .equals(program.launcher()
                                                .local(file.getValue().path())));
        this.scratch = inPlace ? null : Files.createTempDirectory("pig-stream-");
    }

    /** The private folder, which the caller removes. */
    @Nullable
    Path scratch() {
        return scratch;
    }

    Path path() {
        return scratch == null ? working : scratch;
    }

    void fill() throws IOException {
        if (scratch == null) {
            return;
        }
        for (Map.Entry<String, Place> file : program.files().entrySet()) {
            Place place = file.getValue();
            if (isLocal(place)) {
                Files.createSymbolicLink(
                        scratch.resolve(file.getKey()), program.launcher().local(place.path()));
            } else {
                download(place, scratch.resolve(file.getKey()));
            }
        }
        List<String> channels = program.command().files();
        for (Path entry : LocalFolders.children(working)) {
            String name = entry.getFileName().toString();
            if (!channels.contains(name) && !program.files().containsKey(name) && !entry.equals(scratch)) {
                Files.createSymbolicLink(scratch.resolve(entry.getFileName()), entry);
            }
        }
    }

    /** As in Hadoop's cache, each copy may be run as a program. */
    private static void download(Place place, Path copy) throws IOException {
        FileSystem.Entry entry = place.find();
        if (entry != null && entry.folder()) {
            Files.createDirectory(copy);
            for (String name : place.fileSystem().names(place.path())) {
                download(place.resolve(name), copy.resolve(name));
            }
        } else {
            try (InputStream in = new DataFile(place, 0).stream(0)) {
                Files.copy(in, copy);
            }
            Files.setPosixFilePermissions(copy, PosixFilePermissions.fromString("rwx------"));
        }
    }

    /** Saves what a command that succeeded has made: further OUTPUT files in the STORE, and the rest in the working folder. */
    void keepResults(TaskContext task) throws IOException {
        if (scratch == null) {
            return;
        }
        List<String> taken = new ArrayList<>(program.command().files());
        taken.addAll(program.files().keySet());
        Destination store = program.store();
        for (String name : program.command().sideOutputs()) {
            if (store == null) {
                taken.remove(name);
            } else if (Files.exists(scratch.resolve(name))) {
                try (OutputStream out = ShellProgram.create(store, name, task)) {
                    Files.copy(scratch.resolve(name), out);
                }
            }
        }
        for (Path entry : LocalFolders.children(scratch)) {
            if (!Files.isSymbolicLink(entry)
                    && !taken.contains(entry.getFileName().toString())) {
                moveInto(working, entry);
            }
        }
    }

    private static void moveInto(Path folder, Path entry) throws IOException {
        Path target = folder.resolve(entry.getFileName());
        if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
            Files.createDirectories(target);
            for (Path inner : LocalFolders.children(entry)) {
                moveInto(target, inner);
            }
        } else {
            Files.move(entry, target, StandardCopyOption.REPLACE_EXISTING);
        }
    }

    private static boolean isLocal(Place place) {
        return place.fileSystem() instanceof LocalFileSystem;
    }
}
