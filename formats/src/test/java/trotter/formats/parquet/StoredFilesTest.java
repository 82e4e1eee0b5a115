package trotter.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.formats.Folder.using;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ColumnIndexValidator;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.LocalInputFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.formats.Folder;
import trotter.language.type.Schema;
import trotter.language.value.Bytes;
import trotter.language.value.Tuple;

/** Parquet's own library, which Spark and Hive use, reads what ParquetStorer writes and agrees with its statistics. */
class StoredFilesTest {
    private static final String PART = "out/part-m-00000.parquet";

    @TempDir
    Path root;

    private InputFile store(String schema, List<Tuple> rows) {
        Folder folder = new Folder(root);
        folder.store("out", using("ParquetStorer"), Folder.schema(schema), rows);
        assertThat(folder.load("out", using("ParquetLoader"), Schema.UNKNOWN).equals(rows))
                .isTrue();
        return new LocalInputFile(root.resolve(PART));
    }

    private static List<ColumnChunkMetaData> chunks(InputFile file) throws IOException {
        try (ParquetFileReader reader = ParquetFileReader.open(file)) {
            return reader.getRowGroups().get(0).getColumns();
        }
    }

    @Test
    void pagesWithAndWithoutADictionaryAreRead() throws IOException {
        Random random = new Random(1);
        List<Tuple> rows = IntStream.range(0, 45_000)
                .mapToObj(n -> Tuple.of(
                        n / 50 % 3 == 0 ? 7 : random.nextInt(300) - 100,
                        random.nextLong(),
                        n < 21_000 || n % 7 == 0 ? null : (Object) (random.nextInt(9) - 4f),
                        n < 100 || n % 5 > 0 ? (Object) random.nextBoolean() : null,
                        "é".repeat(40) + (n < 20_000 ? n % 9 : n),
                        "x".repeat(n % 70) + random.nextInt(40)))
                .toList();
        InputFile file = store("i:int, l:long, f:float, b:boolean, growing:chararray, s:chararray", rows);
        List<Tuple> read = new ArrayList<>();
        try (ParquetReader<Group> reader = ParquetReader.builder(
                        new GroupReadSupport(),
                        new org.apache.hadoop.fs.Path(root.resolve(PART).toUri()))
                .usePageChecksumVerification()
                .build()) {
            for (Group row = reader.read(); row != null; row = reader.read()) {
                read.add(Tuple.of(
                        row.getInteger(0, 0),
                        row.getLong(1, 0),
                        row.getFieldRepetitionCount(2) == 0 ? null : (Object) row.getFloat(2, 0),
                        row.getFieldRepetitionCount(3) == 0 ? null : (Object) row.getBoolean(3, 0),
                        row.getString(4, 0),
                        row.getString(5, 0)));
            }
        }
        assertThat(read.equals(rows)).isTrue();
        assertThat(ColumnIndexValidator.checkContractViolations(file)).isEmpty();
        assertThat(chunks(file))
                .extracting(chunk -> chunk.getEncodingStats().hasDictionaryEncodedPages() + " "
                        + chunk.getEncodingStats().hasNonDictionaryEncodedPages())
                .containsExactly("true false", "false true", "true true", "false true", "true true", "true false");
    }

    @Test
    void anUntypedFieldMayHoldAnotherKindInEachBatch() {
        List<Tuple> rows = IntStream.range(0, 400)
                .mapToObj(n -> Tuple.of(
                        n < 100 ? (Object) 7 : n < 200 ? "text" : n < 300 ? (Object) 7 : new Bytes(new byte[] {'7'})))
                .toList();
        Folder folder = new Folder(root);
        folder.store("out", using("ParquetStorer"), Folder.schema("x"), rows);
        assertThat(folder.dump("out", using("ParquetLoader"), ""))
                .isEqualTo(IntStream.range(0, 400)
                        .mapToObj(n -> n / 100 == 1 ? "(text)" : "(7)")
                        .toList());
    }

    @Test
    void boundsHoldForZerosSignsLongTextAndNaN() throws IOException {
        InputFile file = store(
                "zero:double, nan:float, d:bigdecimal, s:chararray, cut:chararray, none:int",
                List.of(
                        Tuple.of(0.0, 1f, new BigDecimal("-1.5"), "é", "a" + "é".repeat(40), null),
                        Tuple.of(-0.0, Float.NaN, new BigDecimal("2"), "", "b".repeat(70), null),
                        Tuple.of(0.0, 2f, new BigDecimal("-300"), "z", "b", null)));
        assertThat(ColumnIndexValidator.checkContractViolations(file)).isEmpty();
        assertThat(chunks(file))
                .extracting(chunk -> {
                    Statistics<?> statistics = chunk.getStatistics();
                    return statistics.hasNonNullValue()
                            ? statistics.minAsString() + " to " + statistics.maxAsString()
                            : statistics.getNumNulls() + " nulls";
                })
                .containsExactly(
                        "-0.0 to 0.0",
                        "0 nulls",
                        "-300.000000000000000000 to 2.000000000000000000",
                        " to é",
                        "a" + "é".repeat(31) + " to " + "b".repeat(63) + "c",
                        "3 nulls");
    }
}
