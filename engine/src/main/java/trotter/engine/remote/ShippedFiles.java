package trotter.engine.remote;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** Carries the client's files to tasks on other machines, as one zip file in which each keeps its absolute path. */
public final class ShippedFiles {
    private ShippedFiles() {}

    /** Zips files and folders, and closes the stream. */
    public static void write(Collection<Path> paths, OutputStream target) throws IOException {
        Set<Path> files = new TreeSet<>();
        for (Path path : paths) {
            try (var inside = Files.walk(path.normalize(), FileVisitOption.FOLLOW_LINKS)) {
                inside.filter(Files::isRegularFile).forEach(files::add);
            }
        }
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(target))) {
            // Most of the bytes are jars, which are compressed already.
            zip.setLevel(Deflater.BEST_SPEED);
            for (Path file : files) {
                zip.putNextEntry(new ZipEntry(file.toString().substring(1)));
                Files.copy(file, zip);
            }
        }
    }

    /**
     * Unzips the files under a root folder. All become executable, since a zip keeps no permissions and any may be a
     * STREAM command.
     */
    static void unpack(Path filesZip, Path root) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(new BufferedInputStream(Files.newInputStream(filesZip)))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Path file = root.resolve(entry.getName());
                Files.createDirectories(Objects.requireNonNull(file.getParent()));
                Files.copy(zip, file);
                file.toFile().setExecutable(true);
            }
        }
    }

    /** Removes a scratch folder as far as it can. Links in it are not followed. */
    public static void discard(Path folder) {
        try (var inside = Files.walk(folder)) {
            inside.sorted(Comparator.reverseOrder())
                    .forEach(path -> path.toFile().delete());
        } catch (IOException | UncheckedIOException ignored) {
            // It lies in a temporary folder, which the system or the cluster clears.
        }
    }
}
