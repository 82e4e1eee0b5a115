package trotter.hadoop.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.formats.file.FileSystems;
import trotter.language.setting.Settings;

class JavaRuntimeTest {
    @TempDir
    Path folder;

    @Test
    void findsJavaWithOrWithoutATopFolder() throws IOException {
        assertThat(runtime(archive(
                                "a.tgz",
                                "legal/" + "long".repeat(50),
                                "jdk-17.0.9+9/bin/javac",
                                "jdk-17.0.9+9/bin/java"))
                        .home())
                .isEqualTo("{{PWD}}/pig-java/jdk-17.0.9+9");
        assertThat(runtime(archive("b.tar.gz", "./bin/java")).home()).isEqualTo("{{PWD}}/pig-java");
    }

    @Test
    void keepsOtherArchives() throws IOException {
        assertThat(runtime(archive("my java.tgz", "bin/java")).addTo("python.zip"))
                .startsWith("python.zip,file:")
                .endsWith("/my%20java.tgz#pig-java");
    }

    @Test
    void refusesWhatIsNoRuntime() {
        assertThatThrownBy(() -> runtime(archive("a.tgz", "bin/python"))).hasMessageContaining("bin/java");
        assertThatThrownBy(() -> runtime(folder.resolve("b.tgz"))).hasMessageContaining("no such file");
        assertThatThrownBy(() -> runtime(folder)).hasMessageContaining(".tar.gz");
    }

    @Test
    void isTheAdviceWhenANodesJavaIsTooOld() {
        String reported = "Error: trotter/hadoop/mapreduce/TaskMapper has been compiled by a more recent version of the"
                + " Java Runtime (class file version 61.0)";
        assertThat(ClusterErrors.describe("failed", reported, "").diagnostics().toString())
                .contains("SET pig.java.archive");
    }

    private static JavaRuntime runtime(Path archive) {
        return JavaRuntime.of(
                        Settings.DEFAULTS.with("pig.java.archive", archive.toString()), new FileSystems(List.of()))
                .orElseThrow();
    }

    private Path archive(String name, String... files) throws IOException {
        Path archive = folder.resolve(name);
        try (TarArchiveOutputStream tar =
                new TarArchiveOutputStream(new GZIPOutputStream(Files.newOutputStream(archive)))) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
            for (String file : files) {
                TarArchiveEntry entry = new TarArchiveEntry(file);
                entry.setSize(700);
                tar.putArchiveEntry(entry);
                tar.write(new byte[700]);
                tar.closeArchiveEntry();
            }
        }
        return archive;
    }
}
