package org.apache.tools.bzip2r;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CBZip2InputStreamTest {
    /** Reads splits as loaders do: each skips its first line unless it starts the file, and stops once it is past its end. */
    @ParameterizedTest
    @ValueSource(ints = {20_000, 70_001, 1_000_000})
    void splitsGiveEachLineOnce(int splitBytes, @TempDir Path folder) throws IOException {
        List<String> lines =
                new Random(1).longs(20_000).mapToObj(Long::toString).toList();
        Path file = folder.resolve("lines.bz2");
        try (OutputStream out = new BZip2CompressorOutputStream(Files.newOutputStream(file), 1)) {
            out.write((String.join("\n", lines) + "\n").getBytes(StandardCharsets.UTF_8));
        }
        List<String> read = new ArrayList<>();
        for (long start = 0; start < Files.size(file); start += splitBytes) {
            FSDataInputStream stored =
                    FileSystem.getLocal(new Configuration()).open(new org.apache.hadoop.fs.Path(file.toUri()));
            stored.seek(start);
            try (CBZip2InputStream in = new CBZip2InputStream(stored, 9, start + splitBytes)) {
                if (start > 0) {
                    readLine(in);
                }
                while (in.getPos() <= start + splitBytes) {
                    String line = readLine(in);
                    if (line.isEmpty()) {
                        break;
                    }
                    read.add(line);
                }
            }
        }
        assertThat(read.size()).isEqualTo(lines.size());
        assertThat(read.equals(lines)).isTrue();
    }

    private static String readLine(CBZip2InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next; (next = in.read()) >= 0 && next != '\n'; ) {
            line.append((char) next);
        }
        return line.toString();
    }
}
