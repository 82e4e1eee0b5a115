package trotter.session.analysis;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipFile;

/** The jars that an untrusted script registers. They are on no class path, and only the names of their entries are read. */
final class UnloadedJars {
    private final List<Path> jars = new ArrayList<>();
    private final Map<String, Boolean> answers = new HashMap<>();

    void add(List<Path> more) {
        jars.addAll(more);
        answers.clear();
    }

    boolean hasClass(String name) {
        String entry = name.replace('.', '/') + ".class";
        return answers.computeIfAbsent(entry, first -> jars.stream().anyMatch(jar -> holds(jar, entry)));
    }

    private static boolean holds(Path jar, String entry) {
        if (!Files.isRegularFile(jar)) {
            return Files.exists(jar.resolve(entry));
        }
        try (ZipFile entries = new ZipFile(jar.toFile())) {
            return entries.getEntry(entry) != null;
        } catch (IOException notArchive) {
            return false;
        }
    }
}
