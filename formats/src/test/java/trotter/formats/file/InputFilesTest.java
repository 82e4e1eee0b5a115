package trotter.formats.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.formats.Folder;

class InputFilesTest {
    @TempDir
    Path temporary;

    private Folder folder;

    @BeforeEach
    void setUp() {
        // A working folder is never a pattern.
        folder = new Folder(temporary.resolve("a[1],{b}"));
        for (String name : List.of(
                "logs/2023-12/a",
                "logs/2024-01/a",
                "logs/2024-02/b",
                "logs/2024-02/_c",
                "logs/.git/d",
                "people.tsv",
                "report[1]")) {
            folder.write(name, "x");
        }
    }

    private List<String> files(String location) {
        return new InputFiles(folder.at(location), new FileSystems(List.of()))
                .all().stream().map(DataFile::toString).toList();
    }

    @Test
    void listsFoldersGlobsAndCommaLists() {
        assertThat(files("logs")).containsExactly("logs/2023-12/a", "logs/2024-01/a", "logs/2024-02/b");
        assertThat(files("logs/202?-0[!1]/*, people.tsv,./logs/../people.tsv"))
                .containsExactly("logs/2024-02/b", "people.tsv", "people.tsv");
        assertThat(files("{logs/{2024-01,2023-*}/a,nowhere,logs/2024-01/a}"))
                .containsExactly("logs/2023-12/a", "logs/2024-01/a");
        assertThat(files("report[1],report\\[1\\]")).containsExactly("report[1]", "report[1]");
        assertThat(files("file://" + temporary + "/*/people.tsv,file:" + temporary + "/*/peo*"))
                .containsExactly("people.tsv", "people.tsv");
    }

    @Test
    void namesWhatIsMissing() {
        assertThat(Folder.failure(() -> files("people.csv")))
                .contains("'people.csv' does not exist", "did you mean 'people.tsv'?");
        assertThat(Folder.failure(() -> files("people"))).contains("did you mean 'people.tsv'?");
        assertThat(Folder.failure(() -> files("lgos/*/a"))).contains("no file matches", "did you mean 'logs/*/a'?");
        assertThat(Folder.failure(() -> files("people.tsv/x"))).contains("does not exist");
        assertThat(Folder.failure(() -> files("logs/2024-02/_c"))).contains("start with '.' or '_'");
        assertThat(Folder.failure(() -> files("other://place/x"))).contains("no file system for 'other:'");
        assertThat(Folder.failure(() -> files("{a,b}".repeat(40)))).contains("more than 100000");
    }

    @Test
    void knowsWhichLoadsReadAStore() {
        for (String location : List.of("day/out", "day", "./day/out/part*", "x,d{a,o}y/o*")) {
            assertThat(folder.connectors().locations().reads(folder.at(location), folder.at("day/out/")))
                    .as(location)
                    .isTrue();
        }
        for (String location : List.of("day/out2", "day/x*", "out")) {
            assertThat(folder.connectors().locations().reads(folder.at(location), folder.at("day/out")))
                    .as(location)
                    .isFalse();
        }
    }
}
