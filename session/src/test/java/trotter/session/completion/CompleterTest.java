package trotter.session.completion;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import trotter.language.setting.Settings;
import trotter.language.source.Source;
import trotter.session.Session;
import trotter.session.script.ScriptRequest;
import trotter.session.state.Host;

class CompleterTest {
    /** Each line is the text before the cursor, a bar and what is offered. After another bar comes the text that follows. */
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
        x = FOREACH ages { y = LIMIT people 1; GENERATE |group people y
        x = FOREACH ages { n = COUNT(people); y = DISTINCT people.name; z = ORDER |people y
        x = FOREACH ages { y = DISTINCT people.name; z = ORDER y BY |name
        x = FOREACH ages { y = FOREACH people GENERATE age * 2 AS twice; GENERATE SUM(y.|twice
        x = FOREACH ages { y = FOREACH people GENERATE |age name
        x = FOREACH ages { y = FILTER people BY nme > 1; GENERATE y.|age name
        x = FOREACH ages { y = DISTINCT people.(name, |age name
        x = FOREACH ages { y = FILTER people.(age) BY |age
        x = FOREACH ages { y = FILTER people b|BY
        x = FOREACH ages { y = di|DISTINCT
        x = FOREACH ages { y = pe|people
        x = FOREACH ages { y = LIMIT people 1; |GENERATE
        x = FOREACH ages { y = FOREACH people GENERATE (name, age) AS t; z = FILTER y BY t.|age name
        x = FOREACH ages { y = FOREACH people GENERATE (name, age) AS t; z = FOREACH y GENERATE t.n|name
        x = FOREACH ages { GENERATE group; } y = FILTER x BY |group
        x = FOREACH (GROUP people BY age) { y = FILTER people BY |age name
        x = FOREACH (GROUP people BY |age name
        x = FOREACH (GROUP people BY age) GENERATE |group people
        x = FOREACH people GENERATE (age > 1 ? age : a|age
        x = FOREACH ages GENERATE FLATTEN(group), |group people
        x = FILTER people BY age > orders.|item name
        x = FILTER people BY -- a|
        x = FILTER people BY /* a|
        x = FILTER people BY age >\\ny = FILTER orders BY |item name
        %default R people\\nx = FILTER $R BY |age name
        %default DAY 1\\nx = LOAD 'in/${D|DAY
        x = fi|FILTER first(|; DEFINE first(r) RETURNS s { $s = LIMIT $r 1; };
        x = first(people); DUMP |ages joined orders people x|; DEFINE first(r) RETURNS s { t = LIMIT $r 1; $s = LIMIT t 1; };
        DEFINE m(r) RETURNS s { t = LIMIT $r 1; $s = FILTER |$r t
        DEFINE m(r) RETURNS s { t = LIMIT $|r s
        DEFINE m(r) RETURNS s { t = FOREACH $r GENERATE a AS b; $s = FILTER t BY |b
        DEFINE m(r) RETURNS s { $s = FILTER $r BY |age name|; }; x = m(people);
        DEFINE m(r) RETURNS s { t = LIMIT $r 1; g = GROUP t ALL; $s = FOREACH g GENERATE |group t|; }; x = m(people);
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
        Host host = Host.silent(folder, Map.of("HOME", folder.toString()));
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
                    .map(line -> line.replace("\\n", "\n").split("\\|", -1))
                    .map(parts -> {
                        Source text = new Source("stdin", parts[0] + (parts.length > 2 ? parts[2] : ""));
                        String offered = new Completer(
                                        session, ScriptRequest.ofText(text, List.of(), List.of()), parts[0].length())
                                .completions().stream()
                                        .map(each -> each.text() + each.suffix().strip())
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
