package trotter.language.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ValuesTest {
    private static final int DEPTH = 7;
    private static final int BAGS = (1 << DEPTH) - 1;

    private int reads;

    @Test
    void eachNestedBagIsReadOnce() {
        assertThat(Values.compare(nested(DEPTH, 0, false), nested(DEPTH, 0, true)))
                .isZero();
        assertThat(reads).isEqualTo(2 * BAGS);
        reads = 0;
        assertThat(Values.hash(nested(DEPTH, 0, false))).isEqualTo(Values.hash(nested(DEPTH, 0, true)));
        assertThat(reads).isEqualTo(2 * BAGS);
        assertThat(Values.compare(nested(DEPTH, 0, true), nested(DEPTH, 1, false)))
                .isNegative();
    }

    private Object nested(int depth, int first, boolean reversed) {
        if (depth == 0) {
            return Map.of("key", first);
        }
        Tuple low = Tuple.of(nested(depth - 1, first, reversed));
        Tuple high = Tuple.of(nested(depth - 1, first + depth, reversed));
        return new Bag() {
            @Override
            public long size() {
                return 2;
            }

            @Override
            public Iterator<Tuple> iterator() {
                reads++;
                return (reversed ? List.of(high, low) : List.of(low, high)).iterator();
            }
        };
    }
}
