package trotter.formats.typed;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Random;
import org.junit.jupiter.api.Test;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.value.Bytes;

class DecimalsTest {
    @Test
    void aColumnOfBytesIsReadAsEachValueIs() {
        Random random = new Random(1);
        for (int round = 0; round < 20_000; round++) {
            BigInteger size =
                    new BigInteger(random.nextInt(70), random).multiply(BigInteger.TEN.pow(random.nextInt(22)));
            BigInteger unscaled = random.nextBoolean() ? size : size.negate();
            int scale = random.nextBoolean() ? 18 : random.nextInt(25);
            byte[] digits = unscaled.toByteArray();
            Vector stored = VectorBuilder.of(new Bytes(Decimals.widened(digits, digits.length + random.nextInt(3))));
            assertThat(Decimals.read((BytesVector) stored, scale).get(0)).isEqualTo(Decimals.read(unscaled, scale));
        }
    }
}
