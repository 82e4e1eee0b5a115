package trotter.cli.grunt;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import trotter.language.setting.Settings;
import trotter.language.source.Source;
import trotter.session.Session;
import trotter.session.state.Host;

class CompletionsTest {
    /** Each line is what was typed, a bar, and what Tab offers. */
    private static final String CASES = """
        desc|describe
        x = fil|FILTER
        x = FILTER pe|people
        x = FILTER people b|BY
        x = FILTER people BY |age name
        x = FILTER people BY a|age
        x = FILTER people BY UPP|UPPER(
        x = JOIN people BY name, or|orders
        x = JOIN people BY name, orders BY |item name
        x = FOREACH joined GENERATE |age item orders::item orders::name people::age people::name
        x = FOREACH joined GENERATE orders::i|orders::item
        x = FOREACH ages GENERATE group, SUM(people.|age name
        x = FOREACH ages { y = FILTER people BY n|name
        x = FOREACH ages { y = LIMIT people 1; GENERATE |group people
        x = LOAD 'da|data/
        x = LOAD 'data/p|data/people.tsv'
        x = LOAD 'x' USING PigS|PigStorage(
        x = LOAD 'x' AS (t:ch|chararray
        x = FILTER people BY name == 'da|
        cat data/|data/people.tsv
        x = LIMIT people 1; dump o|orders
        x = LIMIT people 1; y = FILTER x BY |age name
        x = FOREACH people GENERATE nme, age AS years; y = FILTER x BY |nme years
        people = FILTER people BY |age name
        explain -out da|data/
        set pig.checks.v|pig.checks.values
        help joi|join
        """;

    @TestFactory
    Stream<DynamicTest> offersWhatFits(@TempDir Path folder) throws IOException {
        Files.createFile(Files.createDirectory(folder.resolve("data")).resolve("people.tsv"));
        Host host = new Host(
                folder,
                Map.of("HOME", folder.toString()),
                Map.of(),
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                OutputStream.nullOutputStream());
        try (Session session = new Session(host, Settings.DEFAULTS, failure -> {
            throw failure;
        })) {
            session.runInteractively(new Source("test", """
                people = LOAD 'p' AS (name:chararray, age:int);
                orders = LOAD 'o' AS (name:chararray, item:chararray);
                joined = JOIN people BY name, orders BY name;
                ages = GROUP people BY age;
                """));

            return CASES
                    .lines()
                    .map(line -> line.split("\\|", -1))
                    .map(parts -> {
                        String offered = Completions.at(session, parts[0], parts[0].length()).stream()
                                .map(Candidate::value)
                                .sorted()
                                .collect(Collectors.joining(" "));
                        return DynamicTest.dynamicTest(
                                parts[0], () -> assertThat(offered).as(parts[0]).isEqualTo(parts[1]));
                    })
                    .toList()
                    .stream();
        }
    }
}
