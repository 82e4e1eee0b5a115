package trotter.formats.text;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.formats.Folder.failure;
import static trotter.formats.Folder.using;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.formats.Folder;
import trotter.formats.compression.Codec;
import trotter.language.catalog.FunctionSpec;
import trotter.language.parser.Syntax;
import trotter.language.type.Schema;
import trotter.language.value.Tuple;

/** Values come through inferred types, delimiters, encodings and the escaping of formulas unchanged. */
class WholeValuesTest {
    private static final FunctionSpec HEADER = using("PigStorage", ",", "-header");
    private static final String AS = "a:chararray, b:chararray";

    @TempDir
    Path root;

    private Folder folder;

    @BeforeEach
    void setUp() {
        folder = new Folder(root);
    }

    private static List<Tuple> randomRows(long seed, String alphabet) {
        Random random = new Random(seed);
        int[] characters = alphabet.codePoints().toArray();
        List<Tuple> rows = new ArrayList<>();
        for (int row = 0; row < 2000; row++) {
            StringBuilder[] values = {new StringBuilder(), new StringBuilder()};
            for (StringBuilder value : values) {
                random.ints(1 + random.nextInt(5), 0, characters.length)
                        .forEach(i -> value.appendCodePoint(characters[i]));
            }
            rows.add(Tuple.of(values[0].toString(), values[1].toString()));
        }
        return rows;
    }

    @Test
    void csvHoldsNoFormulaAndLoadsBackWhole() {
        int seed = 0;
        for (String delimiter : List.of(",", "\t", "§", "😀")) {
            FunctionSpec csv = using("CSVExcelStorage", delimiter, "YES_MULTILINE");
            List<Tuple> rows = randomRows(seed++, "''==+-@\t\n\",\\ 1.eA§°😀😁");
            String out = "out" + seed;
            folder.splitting(999).set("pig.csv.escape.formulas", "true").store(out, csv, Folder.schema(AS), rows);
            assertThat(folder.load(out, csv, Folder.schema(AS))).isEqualTo(rows);
            for (Tuple cells : folder.set("pig.csv.escape.formulas", "false").load(out, csv, Folder.schema(AS))) {
                assertThat(cells.get(0).toString()).doesNotMatch("(?s)[=@].+|[\t\n].*|[-+].*[^0-9.e+-].*");
            }
        }
    }

    @Test
    void apostrophesThatNoStoreAddedStay() {
        assertThat(folder.write("in", "'=x,\"'tis, sir\"\n\"'-5\",\"'\"\n").dump("in", using("CSVExcelStorage"), AS))
                .containsExactly("('=x,'tis, sir)", "('-5,')");
    }

    @Test
    void delimitersOutsideAsciiAreWholeCharacters() {
        for (String delimiter : List.of("§", "→", "😀")) {
            FunctionSpec text = using("PigStorage", delimiter);
            List<Tuple> rows = randomRows(1, "a°ç←€😁");
            folder.splitting(999).store("out" + delimiter.codePointAt(0), text, Folder.schema(AS), rows);
            assertThat(folder.load("out" + delimiter.codePointAt(0), text, Folder.schema(AS)))
                    .isEqualTo(rows);
            assertThat(failure(() -> folder.store("bad", text, Folder.schema(AS), List.of(Tuple.of(delimiter, "b")))))
                    .contains("holds the delimiter");
        }
    }

    @Test
    void filesWithTheLowByteOfADelimiterStillLoad() {
        folder.write("in", "\u00C3\u00A9\u00ACb\n".getBytes(StandardCharsets.ISO_8859_1));
        assertThat(folder.dump("in", using("PigStorage", "€"), AS)).containsExactly("(é,b)");
        assertThat(folder.write("in", "é\1b\n").dump("in", using("PigStorage", "、"), AS))
                .containsExactly("(é,b)");
    }

    @Test
    void delimitersAndRecordDelimitersHoldInAnyEncoding() {
        folder.set("textinputformat.record.delimiter", "\\u00B6\\r\\n");
        for (String encoding : List.of("UTF-8", "windows-1252", "UTF-16", "UTF-32LE", "IBM01140", "GB18030")) {
            folder.write("in", "\"é€\"€a\nb¶\r\nc€d¶\r\n".getBytes(Charset.forName(encoding)));
            assertThat(folder.dump("in", using("CSVExcelStorage", "€", "-encoding " + encoding), AS))
                    .as(encoding)
                    .containsExactly("(é€,a\nb)", "(c,d)");
        }
        folder.write("in", new byte[] {'a', (byte) 0x80, 'b'});
        assertThat(folder.dump("in", using("PigStorage", "\\x80", "-encoding windows-1252"), AS))
                .containsExactly("(a,b)");
    }

    @Test
    void aDeclaredEncodingThatTheBytesContradictStops() {
        FunctionSpec western = using("PigStorage", ",", "-encoding windows-1252");
        folder.write("in", new byte[] {'a', ',', 'x', (byte) 0x81, 'y'});
        assertThat(failure(() -> folder.dump("in", western, AS))).contains("'x\\x81y'", "not valid windows-1252");
        assertThat(failure(() -> folder.write("in", "\uFEFFé,b\n").dump("in", western, AS)))
                .contains("-encoding UTF-8");
    }

    @Test
    void tarArchivesOfTheOldestFormatStopInAnyEncoding() throws IOException {
        byte[] archive = new byte[2048];
        archive[0] = 'x';
        System.arraycopy("000570\0 ".getBytes(StandardCharsets.US_ASCII), 0, archive, 148, 8);
        Files.write(root.resolve("in"), archive);
        assertThat(failure(() -> folder.dump("in", using("TextLoader"), ""))).contains("tar archive");
        assertThat(failure(() -> folder.dump("in", using("TextLoader", "-encoding UTF-16"), "")))
                .contains("tar archive");
    }

    @Test
    void compressedDataUnderAnotherNameStopsWithItsExtension() throws IOException {
        for (Codec codec : EnumSet.complementOf(EnumSet.of(Codec.BROTLI))) {
            for (int lines : List.of(3, 100, 100_000)) {
                compress(codec, "in", "<a>1</a>\n".repeat(lines).getBytes(StandardCharsets.UTF_8));
                for (FunctionSpec loader : List.of(using("PigStorage"), using("XMLLoader", "a"))) {
                    assertThat(failure(() -> folder.dump("in", loader, ""))).contains("ends in " + codec.extension());
                }
            }
        }
        compress(Codec.GZIP, "twice.gz", Files.readAllBytes(root.resolve("in")));
        assertThat(failure(() -> folder.dump("twice.gz", using("PigStorage"), "")))
                .contains("twice, the first time");
    }

    @Test
    void aCompressedTarArchiveIsNamedAsOneUnderAnyName() throws IOException {
        byte[] archive = new byte[2048];
        archive[0] = 'x';
        System.arraycopy("000570\0 ".getBytes(StandardCharsets.US_ASCII), 0, archive, 148, 8);
        for (String name : List.of("in.tgz", "in.tar.gz", "in")) {
            compress(Codec.GZIP, name, archive);
            for (FunctionSpec loader : List.of(using("PigStorage"), using("XMLLoader", "a"))) {
                assertThat(failure(() -> folder.dump(name, loader, "")))
                        .contains("it is a tar archive")
                        .doesNotContain("ends in");
            }
        }
    }

    private void compress(Codec codec, String name, byte[] content) throws IOException {
        try (OutputStream file = Files.newOutputStream(root.resolve(name));
                OutputStream out = codec.compress(file)) {
            out.write(content);
        }
    }

    @Test
    void aLateValueThatAnInferredTypeWouldChangeStops() {
        String first = "n,x\n" + "1234567890123,0.123456789\n".repeat(60_000);
        Map.of("007,1", "n:chararray", "2.5,1", "n:double", "1,1e5", "x:chararray", "1,9007199254740993", "x:chararray")
                .forEach((row, fix) -> assertThat(
                                failure(() -> folder.write("in", first + row).dump("in", HEADER, "")))
                        .contains("in:60002", fix));
        assertThat(folder.write("in", first + "NA,1.50").dump("in", HEADER, "")).endsWith("(,1.5)");
        assertThat(folder.warnings()).contains("'NA'", "'1.50'");
        assertThat(folder.write("in", first + "007,1").dump("in", HEADER, "n:long, x:double"))
                .endsWith("(7,1.0)");
    }

    @Test
    void everyFileHasASayInTheTypes() {
        folder.write("in/1", "zip,n\n20095,1\n").write("in/2", "zip,n\n01234,2.5\n");
        assertThat(folder.describe("in", HEADER, Schema.UNKNOWN)).hasToString("{zip: chararray,n: double}");
        folder.write("in/3", "zip,n\n1,unknown\n");
        assertThat(folder.describe("in", HEADER, Schema.UNKNOWN)).hasToString("{zip: chararray,n: bytearray}");
    }

    @Test
    void nestedTextThatWillNotLoadBackIsNamed() {
        Schema schema = Syntax.schema("t:(a:chararray, b:chararray), m:map[chararray]");
        List<Tuple> harmed = List.of(
                Tuple.of(Tuple.of("a", ":-)"), Map.of()),
                Tuple.of(Tuple.of("f(a,b)", "b"), Map.of()),
                Tuple.of(null, Map.of("C#", "a")),
                Tuple.of(null, Map.of("k", "a]")));
        for (Tuple row : harmed) {
            folder.store("out" + harmed.indexOf(row), using("PigStorage"), schema, List.of(row));
            assertThat(folder.warnings()).as(row.toString()).contains("will not load back");
        }
        List<Tuple> whole = List.of(Tuple.of(Tuple.of("f(x) #1", "[b]"), Map.of("a,b", "#(c,d)")));
        folder.store("whole", using("PigStorage"), schema, whole);
        assertThat(folder.warnings()).isEmpty();
        assertThat(folder.load("whole", using("PigStorage"), schema)).isEqualTo(whole);
    }
}
