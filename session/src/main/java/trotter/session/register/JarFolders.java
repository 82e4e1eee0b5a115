package trotter.session.register;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import trotter.formats.file.CommandGlobs;
import trotter.language.source.Diagnostic;

/** The jars under the folders of {@code -check -jars}, which stand in for those that a script names and this machine lacks. */
public record JarFolders(List<Path> jars) {

    public static JarFolders under(List<Path> folders) {
        List<Path> jars = new ArrayList<>();
        for (Path folder : folders) {
            // The folder itself may be a link. Those below it are not followed, since they may form a loop.
            try (Stream<Path> files = Files.walk(folder.toRealPath())) {
                files.filter(file -> file.toString().endsWith(".jar") && Files.isRegularFile(file))
                        .sorted()
                        .forEach(jars::add);
            } catch (NoSuchFileException absent) {
                throw Diagnostic.error("there is no folder '" + folder + "'", null)
                        .exception(absent);
            } catch (IOException | UncheckedIOException failure) {
                throw Diagnostic.error("cannot search '" + folder + "' for jars: " + failure.getMessage(), null)
                        .exception(failure);
            }
        }
        return new JarFolders(jars);
    }

    /** The first jar of each name that the last part of a path, a URI or a glob matches, or that an artifact has. */
    List<Path> find(String written) {
        String name = written.startsWith(Artifact.SCHEME)
                ? Artifact.parse(written).fileName()
                : written.substring(written.lastIndexOf('/') + 1);
        Set<Path> names = new HashSet<>();
        return jars.stream()
                .filter(jar ->
                        CommandGlobs.matches(name, String.valueOf(jar.getFileName())) && names.add(jar.getFileName()))
                .toList();
    }
}
