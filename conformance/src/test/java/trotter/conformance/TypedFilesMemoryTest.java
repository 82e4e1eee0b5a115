package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Writers of typed files whose buffers together would be larger than the heap. */
class TypedFilesMemoryTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"ParquetStorer(), ParquetLoader()", "OrcStorage(), OrcStorage()"})
    void manyColumns(String storer, String loader) throws IOException {
        SmallHeap pig = new SmallHeap(folder, 96);
        pig.write("in", 1500, row -> SmallHeap.joined(700, "\t", column -> Integer.toString(row * column % 9973)));
        pig.run("a = LOAD 'in' AS (" + SmallHeap.joined(700, ",", column -> "c" + column + ":chararray") + ");"
                + "STORE a INTO 'typed' USING " + storer + "; exec; b = LOAD 'typed' USING " + loader
                + "; STORE b INTO 'text';");
        assertThat(pig.stored("text").equals(Files.readString(folder.resolve("in"))))
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({"ParquetStorer(), ParquetLoader()", "OrcStorage('-c NONE'), OrcStorage()"})
    void manyStores(String storer, String loader) throws IOException {
        SmallHeap pig = new SmallHeap(folder, 64);
        Random random = new Random(1);
        pig.write(
                "in",
                80_000,
                row -> row + "\t"
                        + SmallHeap.joined(5, "", part -> Long.toHexString(random.nextLong() | Long.MIN_VALUE)));
        assertThat(pig.run("a = LOAD 'in' AS (n:long, s:chararray);"
                        + SmallHeap.joined(12, "", i -> "STORE a INTO 'out/" + i + "' USING " + storer + ";")
                        + "exec; b = LOAD 'out/*' USING " + loader + "; c = FOREACH b GENERATE n, SIZE(s) AS size;"
                        + "d = FOREACH (GROUP c ALL) GENERATE SUM(c.n) / 12, SUM(c.size) / 12; DUMP d;"))
                .isEqualTo("(3199960000,6400000)\n");
    }
}
