package trotter.formats.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MappedChannelTest {
    private final Random random = new Random(1);
    private final byte[] content = new byte[2 * MappedChannel.WINDOW + 12_345];
    private Path file;

    @BeforeEach
    void write(@TempDir Path folder) throws IOException {
        random.nextBytes(content);
        file = Files.write(folder.resolve("file"), content);
    }

    @Test
    void readsOfAnyPlaceAndLengthGiveTheBytes() throws IOException {
        try (SeekableByteChannel channel = new MappedChannel(FileChannel.open(file), MappedChannel.WINDOW)) {
            for (int i = 0; i < 200; i++) {
                int from = random.nextInt(content.length);
                int length = random.nextInt(1 << random.nextInt(22));
                byte[] read = Channels.newInputStream(channel.position(from)).readNBytes(length);
                assertThat(Arrays.equals(read, 0, read.length, content, from, Math.min(content.length, from + length)))
                        .isTrue();
            }
            assertThat(channel.position(content.length).read(ByteBuffer.allocate(1 << 16)))
                    .isEqualTo(-1);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1 << 16, 100_000, 131_000, 3_000_000})
    void aFileThatIsCutWhileMappedEndsWhereItWasCut(int size) throws IOException {
        try (SeekableByteChannel channel = new MappedChannel(FileChannel.open(file), MappedChannel.WINDOW);
                FileChannel writer = FileChannel.open(file, StandardOpenOption.WRITE)) {
            ByteBuffer read = ByteBuffer.allocate(content.length).limit(1 << 16);
            channel.read(read);
            writer.truncate(size);
            while (channel.read(read.limit(read.position() + (1 << 16))) >= 0) {
                assertThat(read.position()).isLessThanOrEqualTo(size);
            }
            assertThat(read.flip()).isEqualTo(ByteBuffer.wrap(content, 0, size));
        }
    }
}
