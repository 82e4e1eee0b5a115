package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import trotter.lint.Difference;

/** Ties each line of docs/differences.md to a detector of {@code -check}, or to the words for it in docs/switching.md. */
class DifferenceDetectorsTest {
    /** What docs/switching.md calls the differences that no detector finds, and the cases that each phrase covers. */
    private static final Map<String, String> UNSEEN = Map.ofEntries(
            Map.entry("a wrong delimiter", "wrong-delimiter"),
            Map.entry("text that is not UTF-8", "not-utf8|undeclared-utf16"),
            Map.entry(
                    "a value that holds the delimiter", "shift-columns|delimiter-inside-a-value|excel-quotes-newlines"),
            Map.entry("stray quotes", "quoted-line-break|unclosed-quote|lone-quote"),
            Map.entry("a row equal to the header", "equal-to-the-header"),
            Map.entry("numbers beyond their type", "beyond-the-range|unreadable-big-number|avg-of-longs"),
            Map.entry("an overflow", "overflows-stops|does-not-wrap"),
            Map.entry("skipped its midnight", "midnight-was-skipped"),
            Map.entry("microseconds", "microseconds/"),
            Map.entry("columns that move", "moved-columns/"),
            Map.entry("Blank lines", "blank-lines"),
            Map.entry("XML", "xml/"),
            Map.entry("Parquet and ORC", "typed-input/"),
            Map.entry("values that are not records", "need-not-be-records"),
            Map.entry("partition folders", "partitions/parquet-"),
            Map.entry("links", "-link"),
            Map.entry("changes during the run", "fields-that-move"),
            Map.entry("`fs`", "files-and-output/(fs|file-commands)-"),
            Map.entry("`pig.blacklist`", "restrictions/"),
            Map.entry("`-report`", "with-a-report"),
            Map.entry("NaN keys", "nan-keys"),
            Map.entry("null tuples", "null-tuple|null-record"),
            Map.entry("null arguments", "of-a-null-bag|abs-of-a-null|of-null-is-null|a-null-pattern"),
            Map.entry("leading empty strings", "leading-empty-strings"),
            Map.entry("unsorted input", "unsorted-input"),
            Map.entry("JSON members", "/jsonloader-|json-folders|nested-json|json-file-that-is-cut"),
            Map.entry("an array of JSON objects", "json-array-over"),
            Map.entry("BinStorage", "binstorage-"),
            Map.entry("Avro's logical types", "avro-logical|avro-files-of-one-load"),
            Map.entry("after a failed STORE", "after-a-failed-store|failed-store-in-a-run|failing-storer"),
            Map.entry("spaces or `=`", "keeps-its-spaces"),
            Map.entry("A job jar", "job-jars/"),
            Map.entry("subclasses of PigStorage", "pigstorage-subclass"),
            Map.entry("splits without a length", "report-no-length"),
            Map.entry("a loader's error handler", "loaders-error-handler"),
            Map.entry("functions that print", "function-prints|jython-print"),
            Map.entry("change their arguments", "empties-its-bag"),
            Map.entry("no Pig type", "no-pig-type"),
            Map.entry("accumulators", "accumulat"),
            Map.entry("cached files", "cached-and-shipped"),
            Map.entry("Python's globals", "jython-files-keep|jython-str|without-a-decorator"),
            Map.entry("a relation that nothing uses", "unused-self-join"),
            Map.entry("needEndOfAllInputProcessing", "further-call"));

    private static List<List<String>> lines() throws IOException {
        return Files.readAllLines(Path.of("../docs/differences.md")).stream()
                .map(line -> Pattern.compile("`([a-z-]+/[a-z0-9]+-[a-z0-9-]+)`")
                        .matcher(line)
                        .results()
                        .map(match -> match.group(1))
                        .toList())
                .filter(cases -> !cases.isEmpty())
                .toList();
    }

    @Test
    void everyLineHasADetectorOrIsNamedAsUnseen() throws IOException {
        List<String> detected =
                Difference.all().stream().map(Difference::example).toList();
        assertThat(detected).isSubsetOf(lines().stream().flatMap(List::stream).toList());
        Predicate<String> unseen =
                Pattern.compile(String.join("|", UNSEEN.values())).asPredicate();
        assertThat(lines().stream().filter(cases -> cases.stream().noneMatch(unseen.or(detected::contains))))
                .as("lines that need a Difference, or words in docs/switching.md and in this test")
                .isEmpty();
        assertThat(Files.readString(Path.of("../docs/switching.md")).replaceAll("\\s+", " "))
                .contains(UNSEEN.keySet());
    }

    @TestFactory
    Stream<DynamicTest> eachDetectorFindsItsCase() throws IOException {
        Map<String, Case> cases = Case.all().stream().collect(Collectors.toMap(Case::id, test -> test));
        return Difference.all().stream()
                .map(difference -> DynamicTest.dynamicTest(difference.example(), () -> {
                    Case test = cases.get(difference.example());
                    try (Workspace workspace = Workspace.create()) {
                        workspace.prepare(test);
                        List<String> arguments = new ArrayList<>(List.of("-check"));
                        arguments.addAll(test.header("args").isPresent() ? test.words("args") : List.of("script.pig"));
                        assertThat(Run.in(workspace.folder(), arguments.toArray(String[]::new))
                                        .err())
                                .contains("warning: " + difference.message() + "\n  --> script.pig:");
                    }
                }));
    }

    @Test
    void nearMissesAreLeftAlone(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("script.pig"), """
            a = LOAD 'in' AS (k:int, s:chararray, d:double, u, m:map[int], t:(x:int, y:int));
            ASSERT a BY k > 0;
            b = FILTER a BY s MATCHES '^"a".*' AND s MATCHES '[^"]*' AND NOT (NOT k == 1);
            c = FOREACH b GENERATE k, ROUND(d), ROUND((double)k), INDEXOF((chararray)u, 'x'), UPPER(s), FLATTEN(m), FLATTEN(t) AS (p, q),
                FLATTEN(REGEX_EXTRACT_ALL(s, '(a)(b)')) AS (v, w), FLATTEN(STRSPLIT(s)) AS (x, y);
            STORE c INTO 'out';
            e = FOREACH (GROUP a BY k) { o = ORDER a BY d; l = LIMIT o 2; GENERATE group, l, BagToString(o.s), AVG(a.d); };
            f = STREAM e THROUGH `awk '{ n++; print }'`;
            STORE f INTO 'out2.gz';
            rmf ./out
            STORE a INTO 'out';
            g = LOAD 'out';
            DUMP g;
            """);
        assertThat(Run.in(folder, "-check", "script.pig").err()).isEqualTo("script.pig syntax OK\n");
    }
}
