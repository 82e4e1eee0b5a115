package trotter.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.formats.Folder.using;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.engine.vector.Batch;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.Vector;
import trotter.formats.Folder;
import trotter.language.expression.Column;
import trotter.language.expression.Comparison;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.source.ScriptException;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.value.Bytes;
import trotter.language.value.Tuple;

/** Any rows of a flat column can be read at any time, from files in the encodings of Parquet's own library. */
class LazyColumnsTest {
    private static final MessageType TYPE = MessageTypeParser.parseMessageType("""
            message m {
              required int32 id; optional int32 i; optional int64 l; optional float f; optional double d;
              optional boolean b; optional binary s (UTF8); optional fixed_len_byte_array(3) x;
            }""");

    @TempDir
    Path root;

    private Folder folder;

    @BeforeEach
    void open() {
        folder = new Folder(root);
    }

    private ExampleParquetWriter.Builder file() {
        return ExampleParquetWriter.builder(new LocalOutputFile(root.resolve("in")))
                .withType(TYPE)
                .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
                .withMinRowCountForPageSizeCheck(1);
    }

    /** Rows whose values come in runs, are drawn from {@code 2^bits} and are null with some chance. */
    private static List<Tuple> write(
            ExampleParquetWriter.Builder file, Random random, int count, int bits, double nulls) throws IOException {
        List<Tuple> rows = new ArrayList<>();
        try (ParquetWriter<Group> writer = file.build()) {
            long n = 0;
            for (int id = 0, run = 0; id < count; id++, run--) {
                if (run <= 0) {
                    n = random.nextLong() >> (Long.SIZE - bits);
                    run = random.nextInt(20) == 0 ? random.nextInt(40) : 1;
                }
                byte[] fixed = {1, (byte) n, (byte) (n >> 8)};
                String text = n == 0 ? "" : (n % 50 == 1 ? "é".repeat(99) : "text ") + n;
                Object[] fields = {id, (int) n, n, (float) n, n / 4.0, n % 2 == 0, text, new Bytes(fixed)};
                Group row = new SimpleGroup(TYPE);
                for (int i = 0; i < fields.length; i++) {
                    if (i > 0 && random.nextDouble() < nulls) {
                        fields[i] = null;
                        continue;
                    }
                    switch (i) {
                        case 0, 1 -> row.add(i, (int) fields[i]);
                        case 2 -> row.add(i, n);
                        case 3 -> row.add(i, (float) fields[i]);
                        case 4 -> row.add(i, (double) fields[i]);
                        case 5 -> row.add(i, (boolean) fields[i]);
                        case 6 -> row.add(i, text);
                        default -> row.add(i, Binary.fromConstantByteArray(fixed));
                    }
                }
                writer.write(row);
                rows.add(new Tuple(fields));
            }
        }
        return rows;
    }

    private List<Batch> batches(String declared) {
        List<Batch> batches = new ArrayList<>();
        folder.scan("in", using("ParquetLoader"), Folder.schema(declared), batches::add);
        return batches;
    }

    /** Reads a few, most or all of a batch's rows, some of them twice over as a join does. */
    private static void checkSelection(Batch batch, List<Tuple> written, Random random) {
        int count = random.nextBoolean() ? random.nextInt(4) : random.nextInt(2 * batch.size());
        int[] rows = random.ints(count, 0, batch.size()).sorted().toArray();
        Batch selected = batch.select(rows, count);
        for (int i = 0; i < count; i++) {
            assertThat(selected.row(i)).isEqualTo(written.get(rows[i]));
        }
    }

    @Test
    void selectedRowsAreThoseThatWereWrittenAlsoOnceTheReaderHasClosed() throws IOException {
        for (int seed = 0; seed < 48; seed++) {
            Random random = new Random(seed * 7919L);
            List<Tuple> written = write(
                    file().withWriterVersion(WriterVersion.values()[seed % 2])
                            .withDictionaryEncoding(seed % 3 > 0)
                            .withByteStreamSplitEncoding(random.nextBoolean())
                            .withCompressionCodec(
                                    random.nextBoolean()
                                            ? CompressionCodecName.SNAPPY
                                            : CompressionCodecName.UNCOMPRESSED)
                            .withDictionaryPageSize(random.nextBoolean() ? 2000 : 100_000)
                            .withPageRowCountLimit(1 + random.nextInt(random.nextBoolean() ? 30 : 900))
                            .withRowGroupRowCountLimit(500 + random.nextInt(1500)),
                    random,
                    2000,
                    new int[] {1, 3, 6, 9, 40, 64}[random.nextInt(6)],
                    new double[] {0, 0, 0.02, 0.5, 0.99}[seed % 5]);
            int batchRows = 1 + random.nextInt(100);
            int splitBytes = 2000 + random.nextInt(100_000);
            folder.set("pig.batch.rows", "" + batchRows)
                    .set("pig.split.bytes", "" + splitBytes)
                    .splitting(splitBytes);
            List<Batch> batches = new ArrayList<>();
            List<List<Tuple>> expected = new ArrayList<>();
            int[] done = {0};
            folder.scan("in", using("ParquetLoader"), Schema.UNKNOWN, batch -> {
                batches.add(batch);
                expected.add(written.subList(done[0], done[0] + batch.size()));
                done[0] += batch.size();
                for (int times = random.nextInt(3); times > 0; times--) {
                    checkSelection(batch, expected.get(expected.size() - 1), random);
                }
            });
            assertThat(done[0]).as("seed %d", seed).isEqualTo(written.size());
            for (int times = 0; times < 5; times++) {
                int late = random.nextInt(batches.size());
                checkSelection(batches.get(late), expected.get(late), random);
            }
            assertThat(folder.load("in", using("ParquetLoader"), Schema.UNKNOWN))
                    .as("seed %d", seed)
                    .isEqualTo(written);
        }
    }

    @Test
    void theBatchesOfAChunkShareOneDictionaryAlsoWhenItIsWidened() throws IOException {
        List<Tuple> written = write(file().withPageRowCountLimit(70), new Random(1), 1000, 3, 0.1);
        folder.set("pig.batch.rows", "50");
        List<Batch> batches = batches("id, i:double, l, f, d, b, s:chararray, x");
        for (int column : new int[] {1, 6}) {
            Vector first = ((DictionaryVector) batches.get(0).encoded(column).loaded()).dictionary();
            assertThat(batches)
                    .allSatisfy(batch -> assertThat(
                                    ((DictionaryVector) batch.encoded(column).loaded()).dictionary())
                            .isSameAs(first));
        }
        assertThat(batches.get(0).column(1).get(1))
                .isEqualTo((double) (int) written.get(1).fields()[1]);
    }

    @Test
    void aBadValueIsCountedOnceForEachRowHoweverOftenItIsRead() throws IOException {
        MessageType type =
                MessageTypeParser.parseMessageType("message m { optional binary s (UTF8); required int32 d (DATE); }");
        for (boolean dictionary : new boolean[] {false, true}) {
            try (ParquetWriter<Group> writer =
                    file().withType(type).withDictionaryEncoding(dictionary).build()) {
                for (int row = 0; row < 100; row++) {
                    boolean bad = row % 40 == 1;
                    writer.write(new SimpleGroup(type)
                            .append("s", Binary.fromConstantByteArray(new byte[] {'a', (byte) (bad ? 0xFF : 'b')}))
                            .append("d", bad ? Integer.MAX_VALUE : 0));
                }
            }
            folder.set("pig.checks", "lenient");
            Batch batch = batches("").get(0);
            assertThat(batch.select(new int[] {0, 2}, 2).row(1).get(0)).isEqualTo("ab");
            assertThat(folder.warnings()).isEmpty();

            assertThat(batch.select(new int[] {1, 1, 41}, 3).row(2).get(1)).isNull();
            assertThat(batch.row(81).get(1)).isNull();
            assertThat(folder.warnings().lines().filter(line -> line.matches("\\d+x .*")))
                    .hasSize(2)
                    .allMatch(line -> line.startsWith("3x "));
        }
    }

    @Test
    void aDamagedPageIsAnErrorOnlyForTheRowsThatNeedIt() throws IOException {
        List<Tuple> written =
                write(file().withDictionaryEncoding(false).withPageRowCountLimit(100), new Random(2), 1000, 40, 0);
        byte[] file = Files.readAllBytes(root.resolve("in"));
        file[
                new String(file, StandardCharsets.ISO_8859_1)
                        .indexOf((String) written.get(550).fields()[6])] ^= 1;
        folder.write("in", file).set("pig.batch.rows", "25");
        List<Batch> batches = batches("");
        assertThat(batches.get(5).column(2).get(50)).isEqualTo(written.get(550).fields()[2]);
        assertThat(batches.get(6).row(0)).isEqualTo(written.get(600));
        for (int attempt = 0; attempt < 2; attempt++) {
            assertThat(Folder.failure(() -> batches.get(5).column(6))).contains("'in' is cut short", "checksum");
        }
        assertThat(batches.get(4).row(99)).isEqualTo(written.get(499));
    }

    @Test
    void damageThatNoChecksumFindsIsNamedOrKeepsTheCountOfRows() throws IOException {
        Random random = new Random(5);
        folder.set("pig.checks", "lenient");
        for (int layout = 0; layout < 4; layout++) {
            write(
                    file().withWriterVersion(WriterVersion.values()[layout % 2])
                            .withDictionaryEncoding(layout < 2)
                            .withByteStreamSplitEncoding(true)
                            .withCompressionCodec(
                                    layout == 0 ? CompressionCodecName.SNAPPY : CompressionCodecName.UNCOMPRESSED)
                            .withPageWriteChecksumEnabled(false)
                            .withPageRowCountLimit(25),
                    random,
                    60,
                    4,
                    0.2);
            byte[] whole = Files.readAllBytes(root.resolve("in"));
            for (int round = 0; round < 250; round++) {
                byte[] damaged = whole.clone();
                damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
                try {
                    assertThat(folder.write("in", damaged).load("in", using("ParquetLoader"), Schema.UNKNOWN))
                            .as("layout %d, round %d", layout, round)
                            .hasSize(60);
                } catch (ScriptException refusal) {
                    assertThat(refusal.getMessage()).contains("'in'");
                }
            }
        }
    }

    @Test
    void pagesAreSkippedByTheirStatistics() throws IOException {
        List<Tuple> written = write(file().withPageRowCountLimit(100), new Random(3), 1000, 40, 0.1);
        folder.hinting(id(Comparison.Operator.GREATER, 250), id(Comparison.Operator.LESS_OR_EQUAL, 400));
        assertThat(folder.load("in", using("ParquetLoader"), Schema.UNKNOWN)).isEqualTo(written.subList(200, 500));
    }

    private static Expression id(Comparison.Operator operator, int value) {
        return new Comparison(operator, new Column(0, SimpleType.INT), new Constant(value, SimpleType.INT));
    }

    @Test
    void aLargeRowGroupOfManyPagesIsSharedAmongSplits() throws IOException {
        write(file().withPageRowCountLimit(10), new Random(4), 1000, 40, 0);
        String third = "" + Files.size(root.resolve("in")) / 3;
        folder.set("pig.split.bytes", third).splitting(Long.parseLong(third) / 2);
        assertThat(batches(""))
                .hasSizeGreaterThan(1)
                .extracting(Batch::size)
                .satisfies(sizes ->
                        assertThat(sizes.stream().mapToInt(size -> size).sum()).isEqualTo(1000));
    }
}
