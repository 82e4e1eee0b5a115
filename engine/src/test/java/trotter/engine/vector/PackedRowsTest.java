package trotter.engine.vector;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class PackedRowsTest {
    @Test
    void packedRowsGatherLikeTheBatch() {
        int packable = 0;
        for (int seed = 0; seed < 400; seed++) {
            Batch rows = BatchBuilder.of(new RandomRows(seed).rows(1 + seed % 9, false));
            PackedRows packed = PackedRows.of(rows);
            if (packed != null) {
                packable++;
                int[] picked = new Random(seed).ints(150, 0, rows.size()).toArray();
                assertThat(RandomRows.tuples(packed.gather(picked, 150)))
                        .as("seed %d", seed)
                        .isEqualTo(RandomRows.tuples(rows.gather(picked, 150)));
            }
        }
        assertThat(packable).isGreaterThan(50);
    }
}
