package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.formats.file.FileSystem;
import trotter.formats.file.Staging;
import trotter.hadoop.file.HadoopFileSystems;
import trotter.hadoop.site.HadoopSite;
import trotter.language.setting.Settings;

/** Reading, and staging without locks, over a local folder that Hadoop reaches by another scheme. */
class HadoopFileSystemTest {
    @TempDir
    Path folder;

    private FileSystem files;
    private String target;

    @BeforeEach
    void connect() {
        Settings settings = Settings.DEFAULTS.with("fs.folder.impl", FolderFileSystem.class.getName());
        files = new HadoopFileSystems(new HadoopSite(folder), () -> settings, getClass()::getClassLoader)
                .connect("folder", "");
        target = folder.resolve("out").toString();
    }

    @Test
    void aCopyInAnotherJvmReadsAnyRange() throws Exception {
        Random random = new Random(7);
        byte[] content = new byte[5 << 20];
        random.nextBytes(content);
        Files.write(Path.of(target), content);
        ByteArrayOutputStream sent = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(sent)) {
            out.writeObject(files);
        }
        FileSystem copy = (FileSystem) new ObjectInputStream(new ByteArrayInputStream(sent.toByteArray())).readObject();
        try (SeekableByteChannel channel = copy.open(target)) {
            assertThat(channel.size()).isEqualTo(content.length);
            for (int step = 0; step < 2000; step++) {
                if (random.nextInt(40) == 0) {
                    channel.position(random.nextInt(content.length + 1));
                }
                int from = (int) channel.position();
                ByteBuffer piece = ByteBuffer.allocate(1 + random.nextInt(1 << random.nextInt(20)));
                int count = channel.read(piece);
                assertThat(count).isIn(from == content.length ? -1 : Math.max(1, piece.position()));
                assertThat(piece.flip()).isEqualTo(ByteBuffer.wrap(content, from, Math.max(0, count)));
            }
        }
    }

    @Test
    void partsAreJoinedWithoutAppend() throws IOException {
        List<String> parts = new ArrayList<>();
        for (String text : List.of("", "a", "", "bc")) {
            parts.add(Files.writeString(folder.resolve("part-" + parts.size()), text)
                    .toString());
        }
        files.join(parts);
        assertThat(files.names(folder.toString())).containsExactly("part-0");
        assertThat(folder.resolve("part-0")).hasContent("abc");
    }

    @Test
    void theSecondOfTwoRunsLeavesTheFirstOutputAlone() throws IOException {
        Staging first = stage("first");
        Staging second = stage("second");
        first.publish(false);
        assertThatThrownBy(() -> second.publish(false)).isInstanceOf(FileAlreadyExistsException.class);
        first.discard();
        second.discard();
        assertOnlyOutputIs("first");
    }

    @Test
    void outputIsReplacedOnRequest() throws IOException {
        for (String text : List.of("old", "new")) {
            Staging staging = stage(text);
            staging.publish(true);
            staging.discard();
        }
        assertOnlyOutputIs("new");
    }

    @Test
    void oneFileReplacesAFolderOnlyOnRequest() throws IOException {
        Files.createDirectories(folder.resolve("out/old"));
        Staging staging = stage("new");
        assertThatThrownBy(() -> staging.publishFile("part", false)).isInstanceOf(FileAlreadyExistsException.class);
        staging.publishFile("part", true);
        staging.discard();
        assertThat(files.names(folder.toString())).containsExactly("out");
        assertThat(folder.resolve("out")).hasContent("new");
    }

    @Test
    void aLiveRunIsNotSwept() throws IOException {
        Staging live = stage("live");
        age(live, Duration.ofMinutes(5));
        files.recover(target);
        live.publish(false);
        live.discard();
        assertOnlyOutputIs("live");
    }

    @Test
    void aRunThatWasTakenForDeadPublishesNothing() throws IOException {
        Staging stalled = stage("early");
        age(stalled, Duration.ofHours(1));
        files.recover(target);
        assertThat(folder).isEmptyDirectory();
        files.create(stalled.folder() + "/late").close();
        assertThatThrownBy(() -> stalled.publish(false)).hasMessageContaining("run the script again");
        stalled.discard();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void oldOutputComesBackAfterADeathBetweenTheTwoRenames() throws IOException {
        Staging dead = stage("new");
        Path old = Files.createDirectories(Path.of(dead.folder()).resolveSibling("old/out"));
        Files.writeString(old.resolve("part"), "old");
        Files.createFile(old.resolve("_SUCCESS"));
        age(dead, Duration.ofMinutes(1));
        files.recover(target);
        assertThat(folder.resolve("out/part")).hasContent("old");
        dead.discard();
        assertOnlyOutputIs("old");
    }

    @Test
    void outputWhoseMoveFailedIsMarkedAsIncomplete() throws IOException {
        target = folder.resolve(FolderFileSystem.FAILING).toString();
        Staging staging = stage("new");
        assertThatThrownBy(() -> staging.publish(false)).hasMessageContaining("failed during the move");
        staging.discard();
        assertThat(files.names(target)).containsExactlyInAnyOrder("part", "_STORE_INCOMPLETE");
    }

    private Staging stage(String text) throws IOException {
        Staging staging = files.stage(target);
        Files.writeString(Path.of(staging.folder(), "part"), text);
        Files.createFile(Path.of(staging.folder(), "_SUCCESS"));
        return staging;
    }

    private static void age(Staging staging, Duration time) throws IOException {
        try (Stream<Path> paths = Files.walk(Path.of(staging.folder()).getParent())) {
            for (Path path : paths.toList()) {
                Files.setLastModifiedTime(path, FileTime.from(Instant.now().minus(time)));
            }
        }
    }

    private void assertOnlyOutputIs(String text) throws IOException {
        assertThat(files.names(folder.toString())).containsExactly("out");
        assertThat(files.names(target)).containsExactlyInAnyOrder("part", "_SUCCESS");
        assertThat(folder.resolve("out/part")).hasContent(text);
    }
}
