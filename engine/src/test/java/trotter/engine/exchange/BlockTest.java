package trotter.engine.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.RandomRows;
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
}
