package trotter.engine.memory;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/**
 * Opens the files behind a job's {@link SpillFile}s. Each gets its own, whose space is freed as it closes, until too many
 * are open. Then they share. On Unix a file's name is removed as it is opened, so nothing is left however the process ends.
 */
public final class SpillFolder {
    private static final int MOST_OPEN_FILES = 64;

    /** A file, and how many use it. */
    static final class OpenFile {
        final FileChannel channel;
        final AtomicLong size = new AtomicLong();
        private int users;

        private OpenFile(FileChannel channel) {
            this.channel = channel;
        }
    }

    private final Path folder;
    private final List<OpenFile> files = new ArrayList<>();
    private int turn;

    public SpillFolder(Settings settings) {
        folder = path(settings);
    }

    /** The folder that is set, or else the JVM's temporary folder. */
    public static Path path(Settings settings) {
        String set = settings.text(Setting.SPILL_FOLDER);
        return Path.of(set.isEmpty() ? System.getProperty("java.io.tmpdir") : set);
    }

    synchronized OpenFile acquire() throws IOException {
        OpenFile file;
        if (files.size() < MOST_OPEN_FILES) {
            file = new OpenFile(create());
            files.add(file);
        } else {
            turn = (turn + 1) % MOST_OPEN_FILES;
            file = files.get(turn);
        }
        file.users++;
        return file;
    }

    void release(OpenFile file) throws IOException {
        synchronized (this) {
            if (--file.users > 0) {
                return;
            }
            files.remove(file);
        }
        file.channel.close();
    }

    private FileChannel create() throws IOException {
        Path file =
                Files.createDirectories(folder).resolve("pig-" + Long.toHexString(new Random().nextLong()) + ".spill");
        return FileChannel.open(
                file,
                Set.of(
                        StandardOpenOption.CREATE_NEW,
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.DELETE_ON_CLOSE),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    }

    ScriptException failed(IOException cause) {
        String reason = cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
        Diagnostic error = Diagnostic.error("cannot spill rows to " + folder + ": " + reason, null)
                .withNote("the job needs more room than memory has; free some space there, or SET "
                        + Setting.SPILL_FOLDER.key() + " to a folder on a larger local disk");
        return new ScriptException(List.of(error), cause);
    }
}
