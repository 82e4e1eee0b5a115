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
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.TaskContext;
import trotter.formats.file.DataFile;
import trotter.formats.file.FileSystem;
import trotter.formats.file.LocalFolders;
import trotter.formats.file.Place;
import trotter.formats.format.Destination;

/**
 * Where one task's command runs. That is the working folder, unless the command has files of its own: those of INPUT
 * and OUTPUT, or shipped ones that need new names or the right to run. It then gets a private folder, with links to all that the working folder
 * holds, so that tasks do not meet and no file of the user's is overwritten.
 */
final class CommandFolder {
    private final ShellCommand shellCommand;
    private final Path working;
    private final @Nullable Path scratch;

    CommandFolder(ShellCommand shellCommand) throws IOException {
        this.shellCommand = shellCommand;
        this.working = shellCommand.processEnvironment().folder();
        boolean inPlace = shellCommand.command().files().isEmpty()
                && shellCommand.files().entrySet().stream()
                        .allMatch(file ->
                                isLinked(file) && working.resolve(file.getKey()).equals(local(file.getValue())));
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
        for (Map.Entry<String, Place> file : shellCommand.files().entrySet()) {
            Place place = file.getValue();
            if (isLinked(file)) {
                Files.createSymbolicLink(scratch.resolve(file.getKey()), local(place));
            } else {
                download(
                        place.isLocal() ? place.resolve(local(place).toString()) : place,
                        scratch.resolve(file.getKey()));
            }
        }
        List<String> channels = shellCommand.command().files();
        for (Path entry : LocalFolders.children(working)) {
            String name = entry.getFileName().toString();
            if (!channels.contains(name) && !shellCommand.files().containsKey(name) && !entry.equals(scratch)) {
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
        List<String> taken = new ArrayList<>(shellCommand.command().files());
        taken.addAll(shellCommand.files().keySet());
        Destination store = shellCommand.store();
        for (String name : shellCommand.command().sideOutputs()) {
            if (store == null) {
                taken.remove(name);
            } else if (Files.exists(scratch.resolve(name))) {
                try (OutputStream out = ShellCommand.create(store, name, task)) {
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

    private Path local(Place place) {
        return shellCommand.processEnvironment().local(place.path());
    }

    /** Whether the command can use a file where it is. A script that it runs is copied unless it is executable. */
    private boolean isLinked(Map.Entry<String, Place> file) {
        if (!file.getValue().isLocal()) {
            return false;
        }
        Path path = local(file.getValue());
        return Files.isExecutable(path) || !Files.isRegularFile(path) || !mayRun(file.getKey(), path);
    }

    /**
     * Whether the command may execute a file: the command line names it as a program, or it is a script that another
     * program may start.
     */
    private boolean mayRun(String name, Path file) {
        String line = shellCommand.command().line();
        if (line.contains(name)) {
            return Pattern.compile(
                            "(^|[|;&({\\n]|\\b(env|exec|nice|time|xargs|timeout +\\S+|sh +-c)\\s)\\s*(\\w+=\\S*\\s+)*['\"]?(\\./)?"
                                    + Pattern.quote(name) + "(?![\\w.-])")
                    .matcher(line)
                    .find();
        }
        try (InputStream in = Files.newInputStream(file)) {
            return in.read() == '#' && in.read() == '!';
        } catch (IOException reportedByTheCommand) {
            return false;
        }
    }
}
