package trotter.formats.compression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SnappyDecoderTest {
    private static byte[] decompress(byte[] block, int size) throws IOException {
        return decompress(block, size, new byte[0]);
    }

    /** @param after what the buffer happens to hold past the block */
    private static byte[] decompress(byte[] block, int size, byte[] after) throws IOException {
        byte[] padded = new byte[3 + block.length + SnappyDecoder.SLACK];
        byte[] target = new byte[size + SnappyDecoder.SLACK];
        Arrays.fill(padded, (byte) 0x55);
        Arrays.fill(target, (byte) 0x77);
        System.arraycopy(block, 0, padded, 3, block.length);
        System.arraycopy(after, 0, padded, 3 + block.length, after.length);
        SnappyDecoder.decompress(padded, 3, block.length, target, size);
        return Arrays.copyOf(target, size);
    }

    private static byte[] compress(byte[] plain) {
        SnappyCompressor compressor = new SnappyCompressor();
        byte[] block = new byte[compressor.maxCompressedLength(plain.length)];
        return Arrays.copyOf(block, compressor.compress(plain, 0, plain.length, block, 0, block.length));
    }

    /** Stretches of small numbers, of short patterns and of noise. */
    private static byte[] sample(Random random, int size) {
        ByteBuffer bytes = ByteBuffer.allocate(size + 8 * 400).order(ByteOrder.LITTLE_ENDIAN);
        while (bytes.position() < size) {
            int kind = random.nextInt(3);
            int shift = 24 + random.nextInt(40);
            byte[] pattern = new byte[1 + random.nextInt(kind == 1 ? 12 : 399)];
            random.nextBytes(pattern);
            for (int i = 0, count = random.nextInt(400); i < count; i++) {
                if (kind == 0) {
                    bytes.putLong(random.nextLong() >>> shift);
                } else {
                    bytes.put(pattern[i % pattern.length]);
                }
            }
        }
        return Arrays.copyOf(bytes.array(), size);
    }

    @Test
    void givesBackWhatWasCompressed() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            byte[] plain = sample(random, round % 30 == 1 ? 150_000 : random.nextInt(20 * round + 1));
            assertThat(decompress(compress(plain), plain.length))
                    .as("round %d", round)
                    .isEqualTo(plain);
        }
    }

    @Test
    void whatFollowsTheLastLiteralIsNotTakenForACopy() throws IOException {
        byte[] block = {9, 7 << 2, 'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 0, 'i'};
        assertThat(decompress(block, 9, new byte[] {3 << 2 | 1, 8})).asString().isEqualTo("abcdefghi");
    }

    @Test
    void readsDistancesOfFourBytes() throws IOException {
        assertThat(decompress(new byte[] {7, 4, 'a', 'b', 4 << 2 | 3, 2, 0, 0, 0}, 7))
                .asString()
                .isEqualTo("abababa");
    }

    @Test
    void refusesACopyOfWhatIsNotThere() {
        for (byte distance : new byte[] {0, 3, 9}) {
            assertThatThrownBy(() -> decompress(new byte[] {8, 4, 'a', 'b', 2 << 2 | 1, distance}, 8))
                    .isInstanceOfAny(IOException.class, IndexOutOfBoundsException.class);
        }
    }

    @Test
    void aDamagedBlockIsRefusedOrReadAsALibraryReadsIt() {
        Random random = new Random(2);
        for (int round = 0; round < 2000; round++) {
            int size = 1 + random.nextInt(1500);
            byte[] block = compress(sample(random, size));
            block[random.nextInt(block.length)] = (byte) random.nextInt();
            byte[] ours;
            try {
                ours = decompress(block, size);
            } catch (IOException | IndexOutOfBoundsException refused) {
                continue;
            }
            byte[] theirs = new byte[size];
            new SnappyDecompressor().decompress(block, 0, block.length, theirs, 0, size);
            assertThat(ours).as("round %d", round).isEqualTo(theirs);
        }
    }
}
