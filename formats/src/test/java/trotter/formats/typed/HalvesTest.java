package trotter.formats.typed;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HalvesTest {
    @Test
    void everyHalfComesBack() {
        for (int bits = 0; bits < 1 << Short.SIZE; bits++) {
            float value = Halves.toFloat((short) bits);
            assertThat((Object) Halves.toFloat(Halves.of(value))).isEqualTo(value);
        }
    }
}
