package trotter.formats.orc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.EncryptionAlgorithm;
import org.apache.orc.InMemoryKeystore;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import trotter.engine.text.ValueText;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Vector;
import trotter.formats.Folder;
import trotter.language.catalog.FunctionSpec;
import trotter.language.expression.Column;
import trotter.language.expression.Comparison;
import trotter.language.expression.Constant;
import trotter.language.plan.RequiredColumns;
import trotter.language.source.ScriptException;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;

/** What ORC's library writes is read back, whichever rows are asked for and in whatever order. */
class RandomFilesTest {
    private static final FunctionSpec ORC = Folder.using("OrcStorage");

    @TempDir
    Path root;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("orc.seeds", 42));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anyRowsAreRead(int seed) throws IOException {
        Random random = new Random(seed * 7919L);
        int count = 1 + random.nextInt(random.nextBoolean() ? 6000 : 2500);
        List<Tuple> rows =
                write(random, RandomColumn.fields(random, 6, 2), count, options -> vary(options, seed, random));
        Folder folder =
                folder().set("pig.batch.rows", Integer.toString(1 + random.nextInt(random.nextBoolean() ? 40 : 2000)));
        assertThat(folder.splitting(5000 + random.nextInt(100_000)).dump("in", ORC, ""))
                .isEqualTo(rows.stream().map(ValueText::of).toList());

        int least = random.nextInt(count);
        folder.hinting(new Comparison(
                Comparison.Operator.GREATER_OR_EQUAL,
                new Column(0, SimpleType.INT),
                new Constant(least, SimpleType.INT)));
        double share = random.nextDouble();
        List<Batch> batches = new ArrayList<>();
        folder.scan("in", ORC, Schema.UNKNOWN, batch -> {
            batches.add(batch);
            checkSome(batch, rows, share * share, random);
        });
        assertThat(batches.stream()
                        .flatMap(batch -> IntStream.range(0, batch.size()).mapToObj(batch.column(0)::get))
                        .toList())
                .endsWith(IntStream.range(least, count).boxed().toArray());
        // A vector stays valid after its reader has closed.
        Collections.shuffle(batches, random);
        batches.stream().limit(5).forEach(batch -> checkSome(batch, rows, 1, random));
    }

    private static void checkSome(Batch batch, List<Tuple> rows, double share, Random random) {
        for (int pick = 0; pick < 2 * batch.columnCount(); pick++) {
            if (random.nextDouble() < share) {
                int[] picked = random.ints(random.nextInt(batch.size() + 1), 0, batch.size())
                        .sorted()
                        .toArray();
                int column = pick / 2;
                Vector values = batch.encoded(column).select(picked, picked.length);
                assertThat(IntStream.range(0, picked.length)
                                .mapToObj(i -> ValueText.of(Tuple.of(values.get(i))))
                                .toList())
                        .isEqualTo(IntStream.of(picked)
                                .mapToObj(row -> rows.get(
                                                (Integer) batch.column(0).get(row))
                                        .get(column))
                                .map(value -> ValueText.of(Tuple.of(value)))
                                .toList());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 14})
    void damageIsNamedOrChangesOnlyValues(int seed) throws IOException {
        Random random = new Random(seed);
        String fields =
                "a:array<struct<s:string,d:decimal(38,12)>>,m:map<string,double>,u:uniontype<date,binary>,t:timestamp";
        write(random, fields, 120, options -> vary(options, seed, random));
        byte[] whole = Files.readAllBytes(root.resolve("in"));
        Folder folder = folder().set("pig.checks", "lenient");
        for (int round = 0; round < Integer.getInteger("orc.rounds", 60); round++) {
            byte[] damaged = whole.clone();
            damaged[random.nextInt(whole.length)] ^= (byte) (1 + random.nextInt(255));
            try {
                assertThat(folder.write("damaged", damaged).load("damaged", ORC, Schema.UNKNOWN))
                        .as("round %d", round)
                        .hasSize(120);
            } catch (ScriptException refusal) {
                assertThat(refusal.getMessage()).contains("'damaged'");
            }
        }
    }

    @Test
    void rowGroupsThatNoRowNeedsAreNotDecompressed() throws IOException {
        List<Tuple> rows = write(
                new Random(1),
                "a:double",
                20_000,
                options -> options.bufferSize(1000).enforceBufferSize().rowIndexStride(1000));
        byte[] file = Files.readAllBytes(root.resolve("in"));
        Arrays.fill(file, file.length / 3, file.length / 2, (byte) -2);
        Folder folder = folder().write("damaged", file);
        assertThat(Folder.failure(() -> folder.dump("damaged", ORC, ""))).contains("'damaged' is cut short");
        List<Batch> batches = new ArrayList<>();
        folder.scan("damaged", ORC, Schema.UNKNOWN, batches::add);
        Batch last = batches.get(batches.size() - 1);
        assertThat(batches.get(0).row(0)).isEqualTo(rows.get(0));
        assertThat(last.row(last.size() - 1)).isEqualTo(rows.get(rows.size() - 1));
    }

    @Test
    void onlyRequiredFieldsOfTuplesAndBagsAreRead() throws IOException {
        List<Tuple> rows =
                write(new Random(3), "t:struct<a:string,b:int>,l:array<struct<a:string,b:int>>", 3000, options -> {});
        RequiredColumns second = RequiredColumns.ofField(1, RequiredColumns.WHOLE);
        UnaryOperator<Tuple> pruned = row -> row == null || row.isNull() ? row : Tuple.of(null, row.get(1));
        List<String> expected = new ArrayList<>();
        for (Tuple row : rows) {
            List<Tuple> items = new ArrayList<>();
            if (row.get(2) instanceof Bag bag) {
                bag.forEach(item -> items.add(pruned.apply(item)));
            }
            expected.add(ValueText.of(
                    Tuple.of(null, pruned.apply((Tuple) row.get(1)), row.get(2) == null ? null : Bag.of(items))));
        }
        assertThat(folder().needing(RequiredColumns.ofField(1, second).union(RequiredColumns.ofField(2, second)))
                        .dump("in", ORC, ""))
                .isEqualTo(expected);
    }

    @Test
    void onlyEncryptedColumnsAreRefused() throws IOException {
        InMemoryKeystore keys = new InMemoryKeystore().addKey("key", EncryptionAlgorithm.AES_CTR_128, new byte[16]);
        List<Tuple> rows = write(
                new Random(1),
                "secret:string,open:string",
                3000,
                options -> options.setKeyProvider(keys).encrypt("key:secret"));
        assertThat(Folder.failure(() -> folder().dump("in", ORC, ""))).contains("'secret' of 'in' is encrypted");
        assertThat(folder().needing(RequiredColumns.NO_FIELDS.including(List.of(0, 2)))
                        .load("in", ORC, Schema.UNKNOWN))
                .isEqualTo(rows.stream()
                        .map(row -> Tuple.of(row.get(0), null, row.get(2)))
                        .toList());
    }

    private Folder folder() {
        return new Folder(root).set("pig.datetime.default.tz", "UTC");
    }

    private static void vary(OrcFile.WriterOptions options, int seed, Random random) {
        List<OrcFile.Version> versions =
                List.of(OrcFile.Version.V_0_12, OrcFile.Version.V_0_11, OrcFile.Version.UNSTABLE_PRE_2_0);
        int codecs = CompressionKind.values().length;
        options.compress(CompressionKind.values()[seed % codecs])
                .version(versions.get(seed / codecs % versions.size()))
                .bufferSize(100 + random.nextInt(random.nextBoolean() ? 500 : 20_000))
                .enforceBufferSize()
                .encodingStrategy(OrcFile.EncodingStrategy.values()[random.nextInt(2)])
                .rowIndexStride(random.nextInt(5) == 0 ? 0 : 1000 + random.nextInt(300))
                .bloomFilterColumns(seed % 4 == 3 ? "n" : "")
                .stripeSize(random.nextBoolean() ? 1 : 1 << 24);
        OrcConf.ROWS_BETWEEN_CHECKS.setLong(options.getConfiguration(), 1 + random.nextInt(3000));
        OrcConf.DICTIONARY_KEY_SIZE_THRESHOLD.setDouble(options.getConfiguration(), random.nextInt(3) / 2.0);
    }

    /** Writes the file 'in', whose first field numbers its rows. */
    private List<Tuple> write(Random random, String fields, int count, Consumer<OrcFile.WriterOptions> settings)
            throws IOException {
        TypeDescription type = TypeDescription.fromString("struct<n:int," + fields + ">");
        List<RandomColumn> columns = type.getChildren().stream()
                .map(field -> new RandomColumn(field, random))
                .toList();
        Configuration configuration = new Configuration(false);
        OrcFile.WriterOptions options = OrcFile.writerOptions(configuration)
                .setSchema(type)
                .fileSystem(FileSystem.getLocal(configuration).getRaw())
                .useUTCTimestamp(true)
                .setProlepticGregorian(true);
        settings.accept(options);
        List<Tuple> rows = new ArrayList<>();
        try (Writer writer = OrcFile.createWriter(
                new org.apache.hadoop.fs.Path(root.resolve("in").toUri()), options)) {
            while (rows.size() < count) {
                VectorizedRowBatch batch = type.createRowBatch(Math.min(500, count - rows.size()));
                for (; batch.size < batch.getMaxSize(); batch.size++) {
                    Object[] values = new Object[columns.size()];
                    values[0] = rows.size();
                    ((LongColumnVector) batch.cols[0]).vector[batch.size] = rows.size();
                    for (int i = 1; i < values.length; i++) {
                        values[i] = columns.get(i).next(batch.cols[i], batch.size);
                    }
                    rows.add(Tuple.of(values));
                }
                writer.addRowBatch(batch);
            }
        }
        return rows;
    }
}
