package trotter.engine.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.RandomRows;
import trotter.engine.vector.TupleVector;
import trotter.language.type.Kind;
import trotter.language.value.Tuple;

class BlockTest {
    @Test
    void aBlockGivesBackItsRows() {
        BlockEncoder encoder = new BlockEncoder();
        for (int seed = 0; seed < 300; seed++) {
            RandomRows random = new RandomRows(seed);
            List<Tuple> rows = random.rows(seed % 50, random.nextBoolean());
            Batch batch = random.nextBoolean() ? BatchBuilder.of(rows) : RandomRows.boxed(BatchBuilder.of(rows));
            // Printed forms also tell apart zones and scales, which equality does not.
            assertThat(RandomRows.tuples(BlockDecoder.decode(encoder.encode(batch, List.of()), List.of())))
                    .as("seed %d", seed)
                    .isEqualTo(rows)
                    .hasToString(rows.toString());
        }
    }

    @Test
    void aBlockOfFlatRowsGivesThemBackInTheOrderLaidOut() {
        FlatRows laidOut = new FlatRows();
        int flat = 0;
        for (int seed = 0; seed < 400; seed++) {
            Batch plain = BatchBuilder.of(new RandomRows(seed).rows(40, false));
            Batch rows = seed % 2 == 0
                    ? plain
                    : Batch.of(40, new TupleVector(plain, null)).beside(plain);
            Kind[] shape = FlatRows.shapeOf(rows);
            if (shape != null) {
                flat++;
                int[] order = IntStream.range(0, 40).map(i -> i * 7 % 40).toArray();
                assertThat(laidOut.layOut(rows, shape, order)).isTrue();
                byte[] buffer = new byte[laidOut.bytes(5, 40)];
                laidOut.copy(5, 40, buffer, 0);
                Batch decoded = BlockDecoder.decode(FlatRows.block(buffer, buffer.length, 35, shape), List.of());
                assertThat(RandomRows.tuples(decoded))
                        .as("seed %d", seed)
                        .isEqualTo(RandomRows.tuples(rows.gather(order, 40).slice(5, 40)));
            }
        }
        assertThat(flat).isGreaterThan(50);
    }

    @Test
    void aLongRowIsNotLaidOutFlat() {
        Batch rows = BatchBuilder.of(List.of(Tuple.of("x".repeat(20_000), "y".repeat(20_000))));
        assertThat(new FlatRows().layOut(rows, FlatRows.shapeOf(rows), new int[] {0}))
                .isFalse();
    }
}
