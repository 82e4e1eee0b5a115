package trotter.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static trotter.formats.Folder.using;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.commons.compress.compressors.snappy.FramedSnappyCompressorOutputStream;
import org.apache.commons.io.function.IOUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import trotter.formats.compression.Codec;

/** Compressed files as other programs leave them. */
class CompressionTest {
    private static final byte[] SKIPPABLE_FRAME = HexFormat.of().parseHex("502a4d18020000006162");

    @TempDir
    Path root;

    private static byte[] line(IOUnaryOperator<OutputStream> compressor) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = compressor.apply(bytes)) {
            out.write("x\n".getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    private List<String> dump(String name, byte[]... parts) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (byte[] part : parts) {
            bytes.writeBytes(part);
        }
        return new Folder(root).write(name, bytes.toByteArray()).dump(name, using("PigStorage"), "");
    }

    @ParameterizedTest
    @EnumSource(Codec.class)
    void aFileOfNoBytesHasNoRows(Codec codec) {
        assertThat(dump("in" + codec.extension())).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(bytes = {28, 30})
    void zstdIsReadWithALongWindow(byte bits) throws IOException {
        byte[] frame = line(ZstdOutputStream::new);
        // The header's sixth byte states the window. Compressing with it would take that much memory.
        frame[5] = (byte) ((bits - 10) << 3);
        assertThat(dump("in.zst", frame)).containsExactly("(x)");
    }

    @Test
    void brotliIsReadWholeOrRefused() throws IOException {
        for (int lines : List.of(0, 1, 30, 100_000)) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (OutputStream out = Codec.BROTLI.compress(bytes)) {
                out.write("x\n".repeat(lines).getBytes(StandardCharsets.UTF_8));
            }
            byte[] whole = bytes.toByteArray();
            assertThat(dump("in.br", whole)).hasSize(lines).allMatch("(x)"::equals);
            if (lines > 1) {
                assertThat(Folder.failure(() -> dump("in.br", Arrays.copyOf(whole, whole.length - 1))))
                        .contains("'in.br' is cut short");
                assertThat(Folder.failure(() -> dump("in.br", whole, whole))).contains("'in.br' is cut short");
            }
        }
    }

    @Test
    void textMayBeNamedAfterBrazil() throws IOException {
        assertThat(dump("example.com.br", "x\ny\n".getBytes(StandardCharsets.UTF_8)))
                .containsExactly("(x)", "(y)");
        assertThat(Codec.ofFolder("example.com.br")).isNull();
    }

    @Test
    void zerosMayFollowGzipButNothingElse() throws IOException {
        byte[] member = line(Codec.GZIP::compress);
        assertThat(dump("in.gz", member, new byte[3], member, new byte[100_000]))
                .containsExactly("(x)", "(x)");
        assertThat(Folder.failure(() -> dump("in.gz", member, new byte[] {0, 0, 7})))
                .contains("'in.gz' is cut short");
    }

    @ParameterizedTest
    @EnumSource(names = {"SNAPPY", "LZ4"})
    void aBlockOfHadoopsThatIsCutAnywhereIsRefused(Codec codec) throws IOException {
        byte[] block = line(codec::compress);
        String name = "in" + codec.extension();
        assertThat(dump(name, block, block)).containsExactly("(x)", "(x)");
        for (int length = 1; length < block.length; length++) {
            byte[] cut = Arrays.copyOf(block, length);
            assertThat(Folder.failure(() -> dump(name, block, cut))).contains("is cut short");
        }
    }

    @Test
    void theFormatsOwnFramesAreRead() throws IOException {
        assertThat(dump("in.snappy", line(FramedSnappyCompressorOutputStream::new)))
                .containsExactly("(x)");
        assertThat(dump("in.lz4", SKIPPABLE_FRAME, line(FramedLZ4CompressorOutputStream::new)))
                .containsExactly("(x)");
        assertThat(dump("in.zst", SKIPPABLE_FRAME, line(Codec.ZSTD::compress), SKIPPABLE_FRAME))
                .containsExactly("(x)");
    }
}
