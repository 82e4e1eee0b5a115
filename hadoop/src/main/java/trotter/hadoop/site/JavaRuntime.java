package trotter.hadoop.site;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.tar.TarUtils;
import trotter.formats.file.DataFile;
import trotter.formats.file.FileSystems;
import trotter.formats.file.Place;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;

/**
 * A Java runtime that YARN unpacks in each container, for nodes whose own Java is too old.
 *
 * @param archive its URI, whose fragment names the folder that it is unpacked in
 * @param home the value of {@code JAVA_HOME} in a container
 */
public record JavaRuntime(String archive, String home) {
    private static final int BLOCK = TarConstants.DEFAULT_RCDSIZE;
    private static final int SIZE_OFFSET = 124;
    private static final String FOLDER = "pig-java";
    private static final Path COMMAND = Path.of("bin", "java");

    /** The runtime that the settings name, if any. A path without a scheme is on this machine, as a jar's is. */
    public static Optional<JavaRuntime> of(Settings settings, FileSystems fileSystems) {
        String named = settings.text(Setting.JAVA_ARCHIVE);
        if (named.isEmpty()) {
            return Optional.empty();
        }
        if (!named.endsWith(".tar.gz") && !named.endsWith(".tgz")) {
            throw settings.invalid(Setting.JAVA_ARCHIVE, "the name of a .tar.gz or .tgz file");
        }
        Place file = fileSystems.resolve(named, Path.of("").toAbsolutePath().toString());
        if (file.find() == null) {
            throw file.absent(Setting.JAVA_ARCHIVE.key() + " is '" + named + "', but there is no such file");
        }
        Path home = findHome(file)
                .orElseThrow(() -> settings.invalid(Setting.JAVA_ARCHIVE, "a Java runtime, with the file bin/java"));
        // YARN replaces {{PWD}} on the node. Hadoop would replace $PWD too early, in the application master.
        return Optional.of(
                new JavaRuntime(new org.apache.hadoop.fs.Path(file.uri()).toUri() + "#" + FOLDER, "{{PWD}}/" + home));
    }

    /**
     * The flags that every task's JVM needs. Containers often have no locale, and Java 17 would then take users' text
     * for ASCII. A package that the user has opened in this JVM is opened there too.
     */
    public static String taskFlags() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.startsWith("--add-opens="))
                .reduce("-Dfile.encoding=UTF-8", (flags, flag) -> flags + " " + flag);
    }

    /** The list of archives with this one added. */
    public String addTo(String archives) {
        return archives.isBlank() ? archive : archives + "," + archive;
    }

    /**
     * Vendors' archives have a top folder whose name holds the version. The headers are read here, because the library's
     * reader of archives fails beside the old Commons Lang of Oozie's launcher.
     */
    private static Optional<Path> findHome(Place file) {
        try (InputStream bytes = new GZIPInputStream(new BufferedInputStream(new DataFile(file, 0).stream(0)))) {
            byte[] header = new byte[BLOCK];
            while (bytes.readNBytes(header, 0, BLOCK) == BLOCK && header[0] != 0) {
                Path path = Path.of(FOLDER, TarUtils.parseName(header, 0, TarConstants.NAMELEN))
                        .normalize();
                if (path.endsWith(COMMAND) && header[TarConstants.LF_OFFSET] != TarConstants.LF_SYMLINK) {
                    return Optional.of(path.subpath(0, path.getNameCount() - COMMAND.getNameCount()));
                }
                long size = TarUtils.parseOctalOrBinary(header, SIZE_OFFSET, TarConstants.SIZELEN);
                bytes.skipNBytes((size + BLOCK - 1) / BLOCK * BLOCK);
            }
            return Optional.empty();
        } catch (IOException | IllegalArgumentException failure) {
            throw file.cannot("read", failure);
        }
    }
}
