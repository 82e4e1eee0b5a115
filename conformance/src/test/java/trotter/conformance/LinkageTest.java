package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;

/**
 * Tasks run with the cluster's Hadoop and Spark, so every class, method and field of those that Trotter uses must be in
 * the oldest versions that it supports. The pom names them.
 */
class LinkageTest {
    private static final List<String> CLUSTERS_PACKAGES = List.of("org/apache/hadoop/", "org/apache/spark/", "scala/");

    private final URLClassLoader oldest =
            new URLClassLoader(new URL[] {jar("hadoop"), jar("spark"), jar("spark-utils"), jar("scala")}, null);
    private final Map<String, Optional<ClassNode>> classes = new HashMap<>();

    LinkageTest() throws IOException {}

    @Test
    void trotterUsesOnlyWhatTheOldestVersionsHave() {
        List<String> product = new ClassFileImporter()
                        .withImportOption(new ImportOption.DoNotIncludeTests())
                        .importPackages("trotter", "org.apache.pig")
                        .stream()
                        .map(JavaClass::getName)
                        .filter(name -> !name.startsWith(getClass().getPackageName()))
                        .toList();
        assertThat(product).contains("trotter.spark.SparkRun", "trotter.hadoop.mapreduce.TaskMapper");
        assertThat(product.stream().flatMap(name -> missingFrom(name).stream())).isEmpty();
    }

    @Test
    void findsWhatIsNewer() {
        assertThat(missingFrom(Newer.class.getName()))
                .anyMatch(missing -> missing.contains("FileSystem.msync()V"))
                .anyMatch(missing -> missing.contains("org/apache/hadoop/fs/Abortable"))
                .hasSize(2);
    }

    static final class Newer {
        static Object use(org.apache.hadoop.fs.FileSystem files) throws IOException {
            files.msync();
            files.close();
            return org.apache.hadoop.fs.Abortable.class;
        }
    }

    @AfterEach
    void close() throws IOException {
        oldest.close();
    }

    private Set<String> missingFrom(String user) {
        Set<String> missing = new TreeSet<>();
        // A remapper is shown every name in a class file.
        Remapper names = new Remapper(Opcodes.ASM9) {
            @Override
            public String map(String type) {
                if (isClusters(type) && find(type).isEmpty()) {
                    missing.add(user + " uses " + type);
                }
                return type;
            }

            @Override
            public String mapMethodName(String owner, String name, String descriptor) {
                if (!owner.startsWith("[") && !has(owner, name + descriptor) && extendsClusters(owner)) {
                    missing.add(user + " uses " + owner + "." + name + descriptor);
                }
                return name;
            }

            @Override
            public String mapFieldName(String owner, String name, String descriptor) {
                return mapMethodName(owner, name, descriptor);
            }
        };
        find(user.replace('.', '/')).orElseThrow().accept(new ClassRemapper(new ClassNode(), names));
        return missing;
    }

    private boolean has(String owner, String member) {
        return withAncestors(owner)
                .filter(type -> type.name.equals(owner) || !member.startsWith("<init>"))
                .anyMatch(type -> type.methods.stream().anyMatch(method -> member.equals(method.name + method.desc))
                        || type.fields.stream().anyMatch(field -> member.equals(field.name + field.desc)));
    }

    private boolean extendsClusters(String owner) {
        return withAncestors(owner).anyMatch(type -> isClusters(type.name));
    }

    private Stream<ClassNode> withAncestors(String name) {
        return find(name).stream()
                .flatMap(type -> Stream.concat(
                        Stream.of(type),
                        Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream())
                                .flatMap(this::withAncestors)));
    }

    private Optional<ClassNode> find(String name) {
        return classes.computeIfAbsent(name, absent -> {
            ClassLoader loader = isClusters(name) ? oldest : getClass().getClassLoader();
            try (InputStream bytes = loader.getResourceAsStream(name + ".class")) {
                if (bytes == null) {
                    return Optional.empty();
                }
                ClassNode type = new ClassNode();
                new ClassReader(bytes).accept(type, ClassReader.SKIP_DEBUG);
                return Optional.of(type);
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        });
    }

    /** Hive's vectors and HBase are in packages of Hadoop's, but come with Trotter and from the user. */
    private static boolean isClusters(String type) {
        return CLUSTERS_PACKAGES.stream().anyMatch(type::startsWith)
                && !type.matches("org/apache/hadoop/(hive|hbase)/.*");
    }

    private static URL jar(String name) throws IOException {
        return Path.of("target/published/oldest-" + name + ".jar").toUri().toURL();
    }
}
