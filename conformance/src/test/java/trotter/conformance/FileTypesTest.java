package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which columns keep the type of the file that they came from. An Avro file's header shows that as text. */
class FileTypesTest {
    private static final String RECORD = """
        {"type":"record","name":"r","fields":[{"name":"n","type":"int"},
        {"name":"day","type":{"type":"int","logicalType":"date"}},
        {"name":"moment","type":{"type":"long","logicalType":"timestamp-millis"}},
        {"name":"price","type":{"type":"bytes","logicalType":"decimal","precision":9,"scale":2}},
        {"name":"rate","type":{"type":"bytes","logicalType":"decimal","precision":5,"scale":4}},
        {"name":"days","type":{"type":"map","values":{"type":"int","logicalType":"date"}}}]}""".replace("\n", "");

    private static final Pattern TYPE = Pattern.compile(
            "\"logicalType\":\"([a-z-]+)\"(?:,\"precision\":(\\d+),\"scale\":(\\d+))?|\\[\"null\",\"long\"]");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        ORDER (DISTINCT (FILTER a BY n > 0)) BY day                                | date timestamp-millis 9,2 5,4 date
        LOAD 'in' USING AvroStorage() AS (n, d:datetime, m, p:double, r:bigdecimal, s) | date timestamp-millis 5,4 date
        FOREACH (RANK a BY n) GENERATE price, days#'k' AS d, TOTUPLE(day) AS t     | 9,2 date date
        FOREACH a GENERATE AddDuration(day, 'PT1H') AS d, -price AS p              | long 38,18
        FOREACH a GENERATE (n > 0 ? day : null) AS d, (n > 0 ? day : moment) AS m  | date long
        FOREACH a GENERATE COALESCE(price, rate) AS p, FLATTEN(days) AS (k, v)     | 11,4 date
        FOREACH (JOIN a BY day LEFT, b BY day) GENERATE a::price, b::day           | 9,2 date
        FOREACH (GROUP a BY (day, price)) GENERATE FLATTEN(group), a.rate AS r     | date 9,2 5,4
        FOREACH (GROUP a BY day) GENERATE group, MAX(a.day) AS m, SUM(a.price) AS s | date date 38,18
        FOREACH (COGROUP a BY day, b BY moment) GENERATE group                     | long
        FOREACH (GROUP a ALL) { s = ORDER a BY n; t = LIMIT s 1; GENERATE FLATTEN(t.(day, price)); } | date 9,2
        UNION (FOREACH a GENERATE day, price), (FOREACH b GENERATE CurrentTime() AS day, rate) | long 11,4
        UNION ONSCHEMA (FOREACH a GENERATE n), (FOREACH b GENERATE day)            | date
        FOREACH a GENERATE price, LAG(day) OVER () AS d, MAX(rate) OVER () AS m, SUM(rate) OVER () AS s | 9,2 date 5,4 38,18
        FOREACH (CUBE a BY CUBE(day, price)) GENERATE FLATTEN(group)               | date 9,2
        a; STORE a INTO 'p' USING ParquetStorer() PARTITION BY (day); exec; c = FOREACH (LOAD 'p' USING ParquetLoader()) GENERATE day, rate | date 5,4
        FOREACH a GENERATE b.day AS d                                              | date
        FOREACH a GENERATE day, price; SET pig.keep.file.types false               | long 38,18
        """)
    void onlyUnchangedColumnsKeepTheirTypes(String operation, String types) throws IOException {
        Files.writeString(
                folder.resolve("text"), "1\t2024-03-05\t2024-03-05T07:08:09Z\t1.50\t0.0125\t[k#2024-03-06]\n");
        Run.ofScript(folder, """
            t = LOAD 'text' AS (n:int, day:datetime, moment:datetime, price:bigdecimal, rate:bigdecimal, days:map[datetime]);
            STORE t INTO 'in' USING AvroStorage('%s');
            exec;
            a = LOAD 'in' USING AvroStorage();
            b = LOAD 'in' USING AvroStorage();
            c = %s;
            STORE c INTO 'out' USING AvroStorage('', '-doublecolons');
            """.formatted(RECORD, operation), List.of("-Dpig.datetime.default.tz=Europe/Berlin"))
                .succeeded();
        Path part = Workspace.files(folder.resolve("out")).stream()
                .filter(file -> file.toString().endsWith(".avro"))
                .findFirst()
                .orElseThrow();
        assertThat(TYPE.matcher(Files.readString(part, StandardCharsets.ISO_8859_1))
                        .results()
                        .map(type -> type.group(2) != null
                                ? type.group(2) + "," + type.group(3)
                                : Objects.requireNonNullElse(type.group(1), "long")))
                .containsExactly(types.split(" ", -1));
    }
}
