package trotter.engine.key;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.RandomRows;
import trotter.engine.vector.VectorBuilder;
import trotter.language.value.Values;

class KeysTest {
    @Test
    void sortingIsStableAndAgreesWithBoxedComparison() {
        for (int seed = 0; seed < 300; seed++) {
            RandomRows random = new RandomRows(seed);
            Batch rows = BatchBuilder.of(random.rows(1 + seed, false));
            List<Direction> directions = directions(rows, random);
            Comparator<Integer> expected = Comparator.comparingInt(rows::width);
            for (int i = 0; i < directions.size(); i++) {
                Comparator<Integer> ascending = Comparator.comparing(rows.column(i)::get, Values::compare);
                expected = expected.thenComparing(
                        directions.get(i) == Direction.DESCENDING ? ascending.reversed() : ascending);
            }
            assertThat(Sorter.order(rows, directions))
                    .as("seed %d", seed)
                    .isEqualTo(IntStream.range(0, rows.size())
                            .boxed()
                            .sorted(expected)
                            .mapToInt(row -> row)
                            .toArray());
        }
    }

    @Test
    void rangesFollowTheOrderAndKeepEqualKeysTogether() {
        for (int seed = 0; seed < 300; seed++) {
            RandomRows random = new RandomRows(seed);
            Batch rows = BatchBuilder.of(random.rows(100, false));
            List<Direction> directions = directions(rows, random);
            int[] ranges = new int[rows.size()];
            Boundaries.of(rows.slice(0, seed % 40), directions, 9).locate(rows, ranges);
            int[] order = Sorter.order(rows, directions);
            KeyComparator comparator = new KeyComparator(rows, rows, directions);
            for (int i = 1; i < order.length; i++) {
                int step = ranges[order[i]] - ranges[order[i - 1]];
                assertThat(step)
                        .as("seed %d", seed)
                        .isBetween(0, comparator.compare(order[i - 1], order[i]) == 0 ? 0 : 8);
            }
        }
    }

    @Test
    void serialisedOrderGoesByLengthAndBitsWithNullLast() {
        assertThat(Sorter.serialisedOrder(Batch.of(5, VectorBuilder.of(null, "ab", "10", "a", "9"))))
                .containsExactly(4, 3, 2, 1, 0);
        assertThat(Sorter.serialisedOrder(Batch.of(5, VectorBuilder.of(null, -1, -20, 2, 0))))
                .containsExactly(4, 3, 2, 1, 0);
    }

    private static List<Direction> directions(Batch rows, RandomRows random) {
        return Arrays.stream(rows.columns())
                .map(column -> random.nextBoolean() ? Direction.ASCENDING : Direction.DESCENDING)
                .toList();
    }
}
