package trotter.formats.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
    void manyPatternsAtOnceMatchWhatEachDoesAlone() {
        Random random = new Random(1);
        Map<String, String> regexes =
                new TreeMap<>(Map.of("a", "a", "b", "b", "*", "[^/]*", "?", "[^/]", "[^a]", "[^a/]"));
        List<String> elements = List.copyOf(regexes.keySet());
        Set<String> paths = new TreeSet<>();
        for (int i = 0; i < 60; i++) {
            paths.add("r/" + word(random, List.of("a", "b")) + "/" + word(random, List.of("a", "b", "c")));
        }
        paths.forEach(path -> folder.write(path, "x"));
        for (int round = 0; round < 100; round++) {
            String outer = word(random, elements);
            List<String> inner = Stream.generate(
                            () -> word(random, random.nextInt(20) == 0 ? elements : List.of("a", "b", "c")))
                    .limit(random.nextInt(40) + 1)
                    .toList();
            String regex = Pattern.compile("\\[\\^a]|[*?]")
                    .matcher("r/" + outer + "/(" + String.join("|", inner) + ")")
                    .replaceAll(wildcard -> regexes.get(wildcard.group()));
            String glob = "r/" + outer + "/{" + String.join(",", inner) + "}";
            assertThat(new InputFiles(folder.at(glob), new FileSystems(List.of())).existing())
                    .as(glob)
                    .map(DataFile::toString)
                    .isEqualTo(
                            paths.stream().filter(path -> path.matches(regex)).toList());
        }
    }

    private static String word(Random random, List<String> elements) {
        return random.ints(random.nextInt(4) + 1, 0, elements.size())
                .mapToObj(elements::get)
                .collect(Collectors.joining());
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
