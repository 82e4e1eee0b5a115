package trotter.formats.compression;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.formats.Folder.failure;
import static trotter.formats.Folder.using;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.joda.time.DateTimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.engine.spill.Spiller;
import trotter.formats.Folder;
import trotter.formats.file.DataFile;
import trotter.formats.file.FileSystems;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;
import trotter.language.type.Schema;
import trotter.language.value.Bag;
import trotter.language.value.Bytes;
import trotter.language.value.Timestamp;
import trotter.language.value.Tuple;

/** A file that idle cores help to read gives what one thread would: the same bytes or rows, and then the same error. */
class LargeFilesTest {
    @TempDir
    Path root;

    private record Outcome(byte[] content, String error) {}

    @Test
    void bzip2() throws IOException {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        // Several streams, of which one is empty and one has a block that expands past a chunk.
        for (byte[] content : List.of(text(500_000), new byte[0], new byte[3 << 20], text(300_000))) {
            try (OutputStream out = new BZip2CompressorOutputStream(stored, 1)) {
                out.write(content);
            }
        }
        int blocks = 0;
        for (Bzip2Blocks cut = new Bzip2Blocks(new ByteArrayInputStream(stored.toByteArray())); cut.next() != null; ) {
            blocks++;
        }
        assertThat(blocks).isEqualTo(6 + 1 + 4);
        compareWithOneThread("in.bz2", stored.toByteArray(), 800_000 + (3 << 20));
    }

    @Test
    void gzip() throws IOException {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        try (OutputStream out = Codec.GZIP.compress(stored)) {
            out.write(text(2_000_000));
        }
        compareWithOneThread("in.gz", stored.toByteArray(), 2_000_000);
    }

    private static byte[] text(int length) {
        Random random = new Random(length);
        byte[] text = new byte[length];
        for (int i = 0; i < length; i++) {
            text[i] = (byte) (' ' + random.nextInt(64));
        }
        return text;
    }

    private void compareWithOneThread(String name, byte[] whole, int length) throws IOException {
        byte[] flipped = whole.clone();
        flipped[whole.length * 3 / 4] ^= 1;
        byte[] badChecksum = whole.clone();
        badChecksum[whole.length - 2] ^= 1;
        byte[] followed = Arrays.copyOf(whole, whole.length + 5);
        followed[whole.length] = 'x';
        for (byte[] stored : List.of(whole, flipped, badChecksum, followed, Arrays.copyOf(whole, whole.length - 20))) {
            Files.write(root.resolve(name), stored);
            DataFile file = new DataFile(
                    new FileSystems(List.of())
                            .resolve(name, new Folder(root).at(name).folder()),
                    stored.length);
            Outcome alone = read(file);
            Outcome helped = read(file.forTask(new AtomicLong(), false, new Spiller(Settings.DEFAULTS, 3)));
            assertThat(helped.error()).isEqualTo(alone.error());
            assertThat(helped.error().isEmpty()).isEqualTo(stored == whole);
            int common = Math.min(alone.content().length, helped.content().length);
            assertThat(common).isGreaterThan(length / 2);
            assertThat(Arrays.equals(helped.content(), 0, common, alone.content(), 0, common))
                    .isTrue();
            assertThat(stored != whole || helped.content().length == length).isTrue();
        }
    }

    private static Outcome read(DataFile file) throws IOException {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        try (InputStream in = Codec.open(file)) {
            in.transferTo(content);
            return new Outcome(content.toByteArray(), "");
        } catch (ScriptException damage) {
            return new Outcome(
                    content.toByteArray(), Folder.text(damage.diagnostics().get(0)));
        }
    }

    @Test
    void aWriterThatMustFreeItsCompressorLosesNothing() {
        List<Tuple> rows = IntStream.range(0, 350)
                .mapToObj(i -> new Tuple(new Object[] {i + "x".repeat(1000)}))
                .toList();
        Schema schema = Folder.schema("s:chararray");
        Folder folder = new Folder(root).set("pig.memory.bytes", "1");
        for (Codec codec : Codec.values()) {
            folder.store("out" + codec.extension(), using("PigStorage"), schema, rows);
            assertThat(folder.load("out" + codec.extension(), using("PigStorage"), schema))
                    .as("%s", codec)
                    .isEqualTo(rows);
        }
    }

    @Test
    void binStorage() throws IOException {
        Bytes likeARow = new Bytes(new byte[] {1, 2, 3, 110, 0, 0, 0, 0});
        List<Tuple> rows = new ArrayList<>();
        for (int i = 0; i < 20_000; i++) {
            Object text = "x".repeat(i % 5000 == 17 ? 200_000 : i % 30);
            Object nested = i % 2 == 0 ? Map.of("k", 1.5f) : Bag.of(List.of(new Tuple(new Object[] {true, 2L})));
            rows.add(new Tuple(new Object[] {
                i, text, likeARow, nested, BigDecimal.valueOf(i, 2), new Timestamp(i, i % 2, DateTimeZone.UTC)
            }));
        }
        Folder folder = new Folder(root).onCores(3);
        folder.store("out", using("BinStorage"), Schema.UNKNOWN, rows);
        assertThat(folder.load("out", using("BinStorage"), Schema.UNKNOWN)).isEqualTo(rows);
        byte[] stored = Files.readAllBytes(root.resolve("out/part-m-00000"));
        folder.write("cut", Arrays.copyOf(stored, stored.length - 3));
        assertThat(failure(() -> folder.load("cut", using("BinStorage"), Schema.UNKNOWN)))
                .contains("ends in the middle of a row");
    }
}
