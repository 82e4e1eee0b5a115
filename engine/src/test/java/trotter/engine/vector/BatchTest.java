package trotter.engine.vector;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import trotter.language.value.Tuple;

class BatchTest {
    @Test
    void buildingKeepsEveryValueAndWidth() {
        for (int seed = 0; seed < 200; seed++) {
            RandomRows random = new RandomRows(seed);
            List<Tuple> first = random.rows(20, random.nextBoolean());
            List<Tuple> second = random.rows(20, random.nextBoolean());
            List<Tuple> both = new ArrayList<>(first);
            both.addAll(second);
            Batch joined = BatchBuilder.concatenate(
                    List.of(BatchBuilder.of(first), RandomRows.boxed(BatchBuilder.of(second))));
            assertThat(RandomRows.tuples(joined)).as("seed %d", seed).isEqualTo(both);
        }
    }

    @Test
    void aSliceHasTheRowsOfItsRangeInEveryEncoding() {
        for (int seed = 0; seed < 200; seed++) {
            RandomRows random = new RandomRows(seed);
            List<Tuple> rows = random.rows(20, random.nextBoolean());
            Batch flat = BatchBuilder.of(rows);
            int from = seed % 7;
            int to = from + seed % 13;
            for (Batch batch : List.of(
                    flat,
                    RandomRows.boxed(flat),
                    RandomRows.withDictionaries(flat),
                    flat.select(Rows.range(0, 20), 20))) {
                assertThat(RandomRows.tuples(batch.slice(from, to)))
                        .as("seed %d", seed)
                        .isEqualTo(rows.subList(from, to));
            }
        }
    }

    @Test
    void rowsOfDifferentWidthsCloseUpWhenPutSideBySide() {
        Batch left = BatchBuilder.of(List.of(Tuple.of(1), Tuple.of(2, "b"), Tuple.of()));
        Batch right = BatchBuilder.of(List.of(Tuple.of("x", "y"), Tuple.of(), Tuple.of(3.0)));
        assertThat(RandomRows.tuples(left.beside(right)))
                .containsExactly(Tuple.of(1, "x", "y"), Tuple.of(2, "b"), Tuple.of(3.0));
    }
}
