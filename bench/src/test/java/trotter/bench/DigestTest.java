package trotter.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DigestTest {
    @TempDir
    Path folder;

    private Digest digest(boolean ordered, String... parts) throws IOException {
        Path out = Files.createTempDirectory(folder, "out");
        Path output = Files.createDirectory(out.resolve("0"));
        for (int part = 0; part < parts.length; part++) {
            Files.writeString(output.resolve("part-" + part), parts[part]);
        }
        return Digest.of(out, ordered);
    }

    @Test
    void partsAndTheSpellingOfDecimalsDoNotCount() throws IOException {
        assertThat(digest(true, "a\t1.0E7\nb\t0.0024999999999\n"))
                .isEqualTo(digest(true, "a\t10000000.0\n", "b\t0.0025\n"));
    }

    @Test
    void largeSumsMayDifferInTheirLastDigitsOnly() throws IOException {
        Digest sums = digest(false, "a\t1.0E11\nb\t-2.0E11\n");
        assertThat(digest(false, "b\t-200000000000.03\na\t99999999999.97\n")).matches(sums::agreesWith);
        assertThat(List.of(
                        digest(false, "a\t1.00000001E11\nb\t-2.0E11\n"),
                        digest(false, "a\t2.0E11\nb\t-1.0E11\n"),
                        digest(false, "a\t1.0E11\nb\t2.0E11\n"),
                        digest(false, "a\t1.0\nb\t-2.0E11\n")))
                .noneMatch(sums::agreesWith)
                .noneMatch(other -> other.agreesWith(sums));
    }

    @Test
    void orderCountsOnlyWhereAsked() throws IOException {
        assertThat(digest(false, "a\nb\n")).isEqualTo(digest(false, "b\na\n"));
        assertThat(digest(true, "a\nb\n")).isNotEqualTo(digest(true, "b\na\n"));
    }

    @Test
    void valuesInOtherRowsOrColumnsAreNoticed() throws IOException {
        assertThat(List.of(
                        digest(false, "a\t1\nb\t2\n"),
                        digest(false, "a\t2\nb\t1\n"),
                        digest(false, "1\ta\n2\tb\n"),
                        digest(false, "a\t1\t\nb\t2\n")))
                .doesNotHaveDuplicates();
    }
}
