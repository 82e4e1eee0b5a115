package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a script has stored is forced onto the disk before the script can remove its source, and not otherwise. */
class SyncTest {
    private static final String STORE = "a = LOAD 'in'; STORE a INTO 'new/out';\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rm in",
                "rmf in",
                "mv in moved",
                "fs -rm in",
                "sh rm in",
                "cp new/out/part-m-00000 in",
                "STORE a INTO 'in' USING PigStorage(',', '-overwrite true');"
            })
    void outputIsSyncedBeforeAnythingIsRemoved(String statement) throws IOException {
        assertThat(synced(STORE + statement)).contains("new/out/part-m-00000", "new/out", "new", "");
    }

    @Test
    void aScriptThatOnlyStoresSyncsNothing() throws IOException {
        assertThat(synced("rmf new\n" + STORE + "exec; b = LOAD 'new/out'; STORE b INTO 'next'; ls"))
                .isEmpty();
    }

    /** The paths in the test's folder that Java's flight recorder saw being forced. */
    private List<String> synced(String script) throws IOException {
        Path real = folder.toRealPath();
        Files.writeString(folder.resolve("in"), "1\n");
        try (Recording recording = new Recording()) {
            recording.enable("jdk.FileForce").withoutThreshold();
            recording.start();
            Run.in(folder, "-e", script).succeeded();
            recording.stop();
            recording.dump(folder.resolve("events.jfr"));
        }
        return RecordingFile.readAllEvents(folder.resolve("events.jfr")).stream()
                // Libraries that other tests have loaded add events of their own to every recording.
                .filter(event -> event.getEventType().getName().equals("jdk.FileForce"))
                .map(event -> event.getString("path"))
                .filter(path -> path != null)
                .map(Path::of)
                .filter(path -> path.startsWith(real))
                .map(path -> real.relativize(path).toString())
                .toList();
    }
}
