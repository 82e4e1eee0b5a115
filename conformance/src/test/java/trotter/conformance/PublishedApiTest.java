package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.model.AccessModifier;
import japicmp.model.JApiBehavior;
import japicmp.model.JApiChangeStatus;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compares our signatures with those of Apache Pig's published jar. Every binary incompatibility must stand in
 * docs/udfs-left-out.txt, which {@code -Drenew.docs} writes afresh.
 */
class PublishedApiTest {
    private static final Path LEFT_OUT = Path.of("..", "docs", "udfs-left-out.txt");
    private static final String ROOT = "org.apache.pig.";
    private static final String HEADER = """
        # What Trotter leaves out of Apache Pig 0.18.0's public and protected signatures, as japicmp finds it.
        # Names are under org.apache.pig. A star stands for a package of internals, of which at most a few
        # classes are here. A subclass lacks what its superclass lacks.
        """;

    @Test
    void onlyWhatIsListedIsLeftOut(@TempDir Path folder) throws IOException {
        JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
        options.setAccessModifier(AccessModifier.PROTECTED);
        options.getIgnoreMissingClasses().setIgnoreAllMissingClasses(true);
        options.setClassPathMode(JarArchiveComparatorOptions.ClassPathMode.TWO_SEPARATE_CLASSPATHS);
        List<String> libraries =
                classPath().filter(path -> !isOurs(path)).map(Path::toString).toList();
        options.setOldClassPath(libraries);
        options.setNewClassPath(classPath().map(Path::toString).toList());
        List<JApiClass> classes = new JarArchiveComparator(options)
                .compare(archive(Workspace.PUBLISHED.resolve("apache-pig.jar")), ourArchives(folder)).stream()
                        .filter(type -> type.getFullyQualifiedName().startsWith(ROOT)
                                && type.getChangeStatus() != JApiChangeStatus.NEW)
                        .toList();
        Set<String> present = classes.stream()
                .filter(type -> type.getChangeStatus() != JApiChangeStatus.REMOVED)
                .map(PublishedApiTest::name)
                .collect(Collectors.toSet());
        SortedSet<String> lines = new TreeSet<>();
        for (JApiClass type : classes) {
            if (present.contains(name(type))) {
                lines.addAll(changes(type));
            } else if (!type.isBinaryCompatible()) {
                lines.add(widestAbsent(name(type), present));
            }
        }
        if (System.getProperty("renew.docs") != null) {
            Files.writeString(LEFT_OUT, HEADER + String.join("\n", lines) + "\n");
        }
        assertThat(Files.readAllLines(LEFT_OUT).stream().filter(line -> !line.startsWith("#")))
                .as("after a change that you mean, run this test with -Drenew.docs")
                .containsExactlyInAnyOrderElementsOf(lines);
    }

    private static List<String> changes(JApiClass type) {
        List<String> lines = new ArrayList<>();
        note(name(type), type, lines);
        note(name(type), type.getSuperclass(), lines);
        type.getInterfaces()
                .forEach(parent ->
                        note(name(type) + " implements " + simple(parent.getFullyQualifiedName()), parent, lines));
        type.getFields().forEach(field -> note(name(type) + "#" + field.getName(), field, lines));
        type.getMethods()
                .forEach(method -> note(name(type) + "#" + method.getName() + parameters(method), method, lines));
        type.getConstructors().forEach(constructor -> note(name(type) + parameters(constructor), constructor, lines));
        return lines;
    }

    /** A removal goes without saying, and any other change is named. */
    private static void note(String subject, JApiCompatibility element, List<String> lines) {
        element.getCompatibilityChanges().stream()
                .filter(change -> !change.isBinaryCompatible())
                .map(change -> change.getType().name())
                .filter(change -> !change.endsWith("REMOVED_IN_SUPERCLASS"))
                .forEach(change -> lines.add(
                        change.matches("(METHOD|FIELD|CONSTRUCTOR|INTERFACE)_REMOVED")
                                ? subject
                                : subject + ": "
                                        + change.toLowerCase(Locale.ROOT).replace('_', ' ')));
    }

    private static String widestAbsent(String name, Set<String> present) {
        if (!name.matches("((builtin|data|impl\\.util|impl\\.logicalLayer\\.schema|pigunit)\\.)?[^.]+")) {
            return name.replaceAll("^(((impl|tools|data|builtin)\\.)?[a-z]\\w*)\\..*", "$1.*");
        }
        String outer = name.replaceAll("\\$.*", "");
        return present.contains(outer) ? name : outer;
    }

    private static String parameters(JApiBehavior behaviour) {
        return behaviour.getParameters().stream()
                .map(parameter -> simple(parameter.getType()))
                .collect(Collectors.joining(", ", "(", ")"));
    }

    private static String simple(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    private static String name(JApiClass type) {
        return type.getFullyQualifiedName().substring(ROOT.length());
    }

    private static Stream<Path> classPath() {
        return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> !entry.isEmpty())
                .map(Path::of)
                .filter(Files::exists);
    }

    private static boolean isOurs(Path entry) {
        return Files.isDirectory(entry) || entry.getFileName().toString().startsWith("trotter-");
    }

    /** Our modules are jars or folders, depending on how far the build goes. */
    private static List<JApiCmpArchive> ourArchives(Path folder) throws IOException {
        List<JApiCmpArchive> archives = new ArrayList<>();
        for (Path entry : classPath().filter(PublishedApiTest::isOurs).toList()) {
            if (Files.isDirectory(entry.resolve("org"))) {
                Path jar = folder.resolve(archives.size() + ".jar");
                Workspace.runTool("jar", List.of("cf", jar.toString(), "-C", entry.toString(), "org"));
                archives.addAll(archive(jar));
            } else if (!Files.isDirectory(entry)) {
                archives.addAll(archive(entry));
            }
        }
        return archives;
    }

    private static List<JApiCmpArchive> archive(Path jar) {
        return List.of(new JApiCmpArchive(jar.toFile(), "0.18.0"));
    }
}
