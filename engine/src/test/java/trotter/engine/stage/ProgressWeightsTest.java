package trotter.engine.stage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import trotter.engine.io.Split;
import trotter.engine.operator.FinalAggregation;
import trotter.engine.operator.RowSource;
import trotter.engine.operator.ScanSplits;

class ProgressWeightsTest {
    private record Packed(long bytes, long expandedBytes) implements Split {}

    private static Stage stage(int id, RowSource source, Set<Integer> after, long bytes) {
        return new Stage(id, source, null, List.of(), after, Set.of(), 1, false, 0, bytes);
    }

    private static RowSource groups(boolean collects) {
        return new FinalAggregation(List.of(new FinalAggregation.Side(null, null, collects, List.of())), false);
    }

    @Test
    void aScanCountsUnpackedAndLittleIsLeftOnceRowsAreFolded() {
        assertThat(ProgressWeights.of(List.of(
                        stage(0, new ScanSplits(null, null, List.of(new Packed(100, 800))), Set.of(), 100),
                        stage(1, groups(true), Set.of(0), 800),
                        stage(2, groups(false), Set.of(0), 800),
                        stage(3, groups(true), Set.of(2), 800))))
                .isEqualTo(Map.of(0, 800L, 1, 800L, 2, 100L, 3, 100L));
    }
}
