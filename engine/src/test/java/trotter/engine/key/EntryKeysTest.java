package trotter.engine.key;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import trotter.engine.vector.Batch;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;

class EntryKeysTest {
    private static final int ROWS = 600;
    private static final int[] IDS =
            IntStream.range(0, ROWS).map(row -> row == 7 ? -1 : row % 400 * 100).toArray();

    private final Vector names = column(70_000, n -> "name " + n);
    private final Vector ages = column(70_000, n -> n % 90);
    private final Vector own = column(ROWS, n -> n % 3);
    private final Batch keys = Batch.of(ROWS, picked(ages, IDS), own, picked(names, IDS.clone()));

    @Test
    void theColumnsOfOneEntryBecomeItsNumberAndComeBack() {
        EntryKeys entries = EntryKeys.of(keys);
        Batch encoded = entries.encode(keys);
        assertThat(encoded.columnCount()).isEqualTo(2);
        assertThat(rows(entries.decode(encoded))).isEqualTo(rows(keys));
    }

    @Test
    void keysFromAnotherTableOrRowAreRefused() {
        EntryKeys entries = EntryKeys.of(keys);
        Vector others = column(70_000, n -> "other " + n);
        assertThat(entries.encode(Batch.of(ROWS, picked(ages, IDS), own, picked(others, IDS))))
                .isNull();
        assertThat(entries.encode(Batch.of(ROWS, picked(ages, new int[ROWS]), own, picked(names, IDS))))
                .isNull();
        assertThat(entries.encode(Batch.of(
                        ROWS, picked(ages, IDS), own, picked(names, IDS).flat())))
                .isNull();
    }

    @Test
    void textThatManyEntriesShareIsGroupedByItsValue() {
        assertThat(EntryKeys.of(Batch.of(ROWS, picked(column(70_000, n -> "city " + n % 20_000), IDS))))
                .isNull();
    }

    private static Vector picked(Vector dictionary, int[] ids) {
        return new DictionaryVector(ids.length, dictionary, ids);
    }

    private static Vector column(int size, IntFunction<Object> value) {
        VectorBuilder values = new VectorBuilder(size);
        IntStream.range(0, size).mapToObj(value).forEach(values::add);
        return values.build();
    }

    private static List<String> rows(Batch batch) {
        return IntStream.range(0, batch.size())
                .mapToObj(row -> batch.column(0).get(row) + " "
                        + batch.column(1).get(row) + " " + batch.column(2).get(row))
                .toList();
    }
}
