package trotter.formats.typed;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.formats.Folder.using;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import trotter.formats.Folder;
import trotter.language.type.BagType;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;
import trotter.language.value.Values;

/** Heavy rows come in small batches, also where they lie among light ones, and a tiny budget changes no row. */
class BatchBytesTest {
    private static final int MOST_BYTES = 12 << 20;

    @TempDir
    Path root;

    @ParameterizedTest
    @ValueSource(strings = {"Parquet", "OrcStorage", "AvroStorage"})
    void longTextThatRepeats(String format) {
        String heavy = "x".repeat(30_000);
        check(
                format,
                SimpleType.CHARARRAY,
                30_000,
                n -> n >= 20_000 && n < 21_500 ? heavy : n % 7 == 0 ? null : "s" + n % 9);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Parquet", "OrcStorage", "AvroStorage"})
    void longTextThatDiffers(String format) {
        check(format, SimpleType.CHARARRAY, 1000, n -> n % 5 == 0 ? null : "x".repeat(30_000) + n);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Parquet", "OrcStorage", "AvroStorage"})
    void longTextAfterManyNullsOrShortTexts(String format) {
        String heavy = "x".repeat(30_000);
        check(format, SimpleType.CHARARRAY, 10_000, n -> n < 9200 ? (n % 2 == 0 ? null : "s") : heavy);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Parquet", "OrcStorage", "AvroStorage"})
    void longLists(String format) {
        Bag heavy = Bag.of(IntStream.range(0, 2000)
                .mapToObj(i -> Tuple.of(i % 9 == 0 ? null : (Object) (i % 7)))
                .toList());
        check(
                format,
                new BagType(Folder.schema("i:int")),
                1200,
                n -> n % 50 == 0 ? null : n % 51 == 0 ? Bag.of(List.of()) : heavy);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ParquetStorer", "OrcStorage"})
    void manyColumnsThatAreHeavyTogether(String storer) {
        Folder folder = new Folder(root);
        Schema schema = Folder.schema(
                IntStream.range(0, 100).mapToObj(i -> "c" + i + ":chararray").collect(Collectors.joining(", ")));
        Tuple light = new Tuple(new Object[100]);
        Tuple heavy = new Tuple(Collections.nCopies(100, "x".repeat(400)).toArray());
        folder.store(
                "out",
                using(storer),
                schema,
                IntStream.range(0, 20_500)
                        .mapToObj(n -> n < 20_000 ? light : heavy)
                        .toList());
        long[] total = {0};
        folder.scan("out", using(storer.replace("Storer", "Loader")), Schema.UNKNOWN, rows -> {
            assertThat(rows.bytes()).isLessThan(MOST_BYTES);
            total[0] += rows.size();
        });
        assertThat(total[0]).isEqualTo(20_500);
    }

    private void check(String format, Type type, int count, IntFunction<@Nullable Object> value) {
        boolean parquet = format.equals("Parquet");
        Folder folder = new Folder(root).set("pig.memory.bytes", "200000");
        folder.store(
                "out",
                using(parquet ? "ParquetStorer" : format),
                Schema.of(List.of(new Field("n", SimpleType.INT), new Field("value", type))),
                IntStream.range(0, count)
                        .mapToObj(n -> Tuple.of(n, value.apply(n)))
                        .toList());
        List<Integer> seen = new ArrayList<>();
        folder.scan("out", using(parquet ? "ParquetLoader" : format), Schema.UNKNOWN, rows -> {
            assertThat(rows.bytes()).isLessThan(MOST_BYTES);
            for (int row = 0; row < rows.size(); row++) {
                int n = (Integer) Objects.requireNonNull(rows.column(0).get(row));
                assertThat(Values.compare(rows.column(1).get(row), value.apply(n)))
                        .isZero();
                seen.add(n);
            }
        });
        assertThat(seen).hasSize(count).doesNotHaveDuplicates();
    }
}
