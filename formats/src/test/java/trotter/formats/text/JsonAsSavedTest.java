package trotter.formats.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static trotter.formats.Folder.failure;
import static trotter.formats.Folder.using;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.engine.text.JsonCursor;
import trotter.formats.Folder;

/** However a file of JSON was saved, it gives the clean file's rows or a message that names the cause. */
class JsonAsSavedTest {
    private static final String FIRST = "{\"id\":1,\"name\":\"Zoë\",\"geo\":{\"lat\":1.5},\"tags\":[\"a\"]}";
    private static final String SECOND = "{\"id\":2,\"name\":\"Bo\",\"geo\":{\"lat\":-3.0},\"tags\":[]}";
    private static final String CLEAN = FIRST + "\n" + SECOND + "\n";
    private static final List<String> ROWS = List.of("(1,Zoë,(1.5),{(a)})", "(2,Bo,(-3.0),{})");

    /** More than the sample takes of one file. */
    private static final String SAMPLE = (FIRST + "\n").repeat(20_000);

    @TempDir
    Path root;

    private List<String> dump(Folder folder, String... options) {
        return folder.dump("in", using("JsonLoader", options), "");
    }

    private Folder with(String content) {
        return new Folder(root).write("in", content);
    }

    @Test
    void theseGiveTheCleanRows() {
        String indented = CLEAN.replace("{", "{\n  ").replace(",", ",\n  ").replace(":", ": ");
        for (String saved : List.of(
                CLEAN,
                CLEAN.strip(),
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r"),
                CLEAN.replace("\n", " \t\n\n "),
                "\uFEFF" + CLEAN,
                "\n\n" + CLEAN,
                CLEAN.replace("ë", "\\u00EB"),
                CLEAN.replace("1.5", "15e-1"),
                FIRST + "\n{\"tags\":[],\"geo\":{\"lat\":-3},\"name\":\"Bo\",\"id\":2}",
                FIRST + SECOND,
                CLEAN.replace("\n", ",\n"),
                indented,
                "\uFEFF" + indented.replace("\n", "\r\n"),
                "[" + FIRST + "," + SECOND + "]",
                "[\n" + FIRST + ",\n" + SECOND + ",\n]\n",
                "[" + FIRST + "]\n[" + SECOND + "]\n")) {
            Folder folder = with(saved).splitting(20);
            assertThat(dump(folder)).as(saved).isEqualTo(ROWS);
            assertThat(folder.warnings()).as(saved).isEmpty();
        }
    }

    @Test
    void anotherEncodingIsNamedAndThenRead() {
        for (String saved : List.of(CLEAN, "[" + FIRST + ",\n" + SECOND + "]")) {
            Folder wide = new Folder(root).write("in", saved.getBytes(UTF_16));
            assertThat(failure(() -> dump(wide))).contains("-encoding UTF-16");
            assertThat(dump(wide, "-encoding UTF-16")).isEqualTo(ROWS);
            Folder narrow = new Folder(root).write("in", saved.getBytes(ISO_8859_1));
            assertThat(failure(() -> dump(narrow))).contains("-encoding windows-1252", "in:1");
            assertThat(dump(narrow, "-encoding windows-1252")).isEqualTo(ROWS);
        }
    }

    @Test
    void whatIsNotJsonIsNamed() {
        Folder commented = with("// exported\n" + CLEAN + "```").splitting(5);
        assertThat(failure(() -> dump(commented))).contains("no comments");
        assertThat(dump(commented.set("pig.checks.delimiter", "warn"))).isEqualTo(ROWS);
        assertThat(commented.warnings()).contains("no comments", "in:1");
        assertThat(failure(() -> dump(with(CLEAN.replace("[]}", "[],}"))))).contains("not valid JSON", "in:2");
        assertThat(failure(() -> dump(with(CLEAN.strip() + CLEAN)))).contains("more than one JSON value", "in:2");
        assertThat(failure(() -> dump(with(CLEAN + "\uFEFF" + CLEAN)))).contains("not a JSON object", "in:3");
        assertThat(warnings(CLEAN.replace("\"id\":2", "\"id\":2,\"id\":3"))).contains("'id' twice", "in:2");
        assertThat(failure(() -> dump(with(CLEAN.substring(0, 70))))).contains("cut short");
        assertThat(failure(() -> dump(with("[" + CLEAN.substring(0, 70))))).contains("cut short");
        assertThat(failure(() -> dump(with("{\n  'id': 1\n}")))).contains("double quotes", "in:2");
    }

    @Test
    void onlyARunThatGoesOnSaysWhatBecameOfABrokenLine() {
        for (String broken : List.of(CLEAN.replace("[]}", "[],}"), CLEAN.strip() + CLEAN, CLEAN + "oops\n" + CLEAN)) {
            String outcome = "(?s).*(rest of its row is null|only the first is read|it is left out).*";
            assertThat(failure(() -> dump(with(broken)))).contains("JSON").doesNotMatch(outcome);
            Folder lenient = with(broken).set("pig.checks.delimiter", "warn");
            dump(lenient);
            assertThat(lenient.warnings()).matches(outcome);
        }
    }

    private String warnings(String content) {
        Folder folder = with(content);
        dump(folder);
        return folder.warnings();
    }

    @Test
    void aMemberThatTheSampleLackedIsNamed() {
        Folder folder = with(SAMPLE + "{\"id\":2,\"late\":7,\"geo\":{\"lon\":8}}");
        assertThat(dump(folder)).endsWith("(2,,(),)");
        assertThat(folder.warnings())
                .contains("a row has the member 'late'", "'geo' has the member 'lon'", "in:20001", "-sample all");
        assertThat(dump(folder, "-sample all")).endsWith("(2,,(,8),,7)");
    }

    @Test
    void aLaterValueThatDoesNotFitStops() {
        for (String member : List.of(
                "\"id\":2.5",
                "\"id\":\"007\"",
                "\"id\":\"\"",
                "\"id\":true",
                "\"id\":[1]",
                "\"id\":9223372036854775808",
                "\"geo\":[1.5]",
                "\"geo\":\"none\"",
                "\"geo\":{\"lat\":9007199254740993}",
                "\"tags\":{\"a\":1}")) {
            Folder folder = with(SAMPLE + "{" + member + "}");
            assertThat(failure(() -> dump(folder))).as(member).contains("in the sample, but a later value", "in:20001");
        }
        assertThat(dump(with(SAMPLE + "{\"id\":2.0,\"name\":[5],\"geo\":{\"lat\":3},\"tags\":[{\"a\":1}]}")))
                .endsWith("(2,[5],(3.0),{({\"a\":1})})");
    }

    @Test
    void namesThatVaryBecomeKeysOfAMap() {
        Folder folder =
                with(lines(40_000, i -> "{\"id\":" + i + ",\"key" + i + "\":true,\"m\":{\"k" + i + "\":{\"n\":1}}}"));
        assertThat(folder.describe("in", using("JsonLoader"), Folder.schema("")))
                .hasToString("{id: long,m: map[(n: long)],other_members: map[boolean]}");
        assertThat(dump(folder)).hasSize(40_000).endsWith("(39999,[k39999#(1)],[key39999#true])");
        assertThat(folder.warnings()).isEmpty();
    }

    @Test
    void anArrayIsReadAsAStream() {
        String rows =
                lines(30_000, i -> "{\"n\":" + i + ",\"s\":\"" + "\\\"x".repeat(i == 7 ? 200_000 : i % 9) + "\"}");
        List<String> clean = dump(with(rows));
        Folder array = with("[" + rows.replace('\n', ',') + "]").splitting(1 << 16);
        assertThat(dump(array.set("pig.record.max.bytes", "700000")))
                .isEqualTo(clean)
                .hasSize(30_000);
        assertThat(failure(() -> dump(array.set("pig.record.max.bytes", "500000"))))
                .contains("longer than 500000");
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n"));
    }

    @Test
    void theSyntaxIsJacksons() throws IOException {
        JsonFactory jackson = JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .build();
        String valid =
                "{\"a\":[-0.5e+3,10,{\"b\\u00e9\\n\":null},[],NaN], \"long name\" : {\"c\":\"d\\\"e\",\"f\":false}}";
        String noise = "{}[]\",:\\ \t0-.eEu1tn!#";
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            StringBuilder text = new StringBuilder(valid);
            for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
                int at = 1 + random.nextInt(text.length() - 1);
                int from = random.nextInt(noise.length());
                text.replace(at, at + random.nextInt(3), noise.substring(from, from + random.nextInt(2)));
            }
            byte[] bytes = text.toString().getBytes(ISO_8859_1);
            assertThat(isValid(new JsonCursor().reset(bytes, 0, bytes.length)))
                    .as("%s", text)
                    .isEqualTo(isValid(jackson, bytes));
        }
    }

    private static boolean isValid(JsonCursor json) {
        try {
            json.skip();
            return true;
        } catch (JsonCursor.Malformed broken) {
            return false;
        }
    }

    private static boolean isValid(JsonFactory jackson, byte[] bytes) throws IOException {
        try (JsonParser json = jackson.createParser(bytes)) {
            json.nextToken();
            json.skipChildren();
            return true;
        } catch (JsonProcessingException broken) {
            return false;
        }
    }
}
