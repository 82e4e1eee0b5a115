package trotter.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import trotter.engine.vector.BytesBuilder;
import trotter.engine.vector.NumberVector;
import trotter.language.type.Kind;

/** The quick ways to read numbers agree with Java's. */
class NumberTextTest {
    @Test
    void longDecimalsAreRoundedRight() {
        Random random = new Random(1);
        List<String> numbers = new ArrayList<>();
        BytesBuilder text = new BytesBuilder(Kind.BYTEARRAY, 0);
        for (int i = 0; i < 50_000; i++) {
            double value = random.nextDouble() * Math.pow(10, random.nextInt(-4, 19));
            // Half of them lie at or beside the middle of two doubles.
            BigDecimal exact = new BigDecimal(value).add(new BigDecimal(Math.ulp(value) * (i % 2) / 2));
            numbers.add(exact.round(new MathContext(random.nextInt(15, 20))).toPlainString());
            text.add(numbers.get(i));
        }
        NumberVector read = NumberText.decimals(text.build(), Kind.DOUBLE, new Losses());
        assertThat(IntStream.range(0, read.size())
                        .filter(i -> read.doubleAt(i) != Double.parseDouble(numbers.get(i)))
                        .mapToObj(numbers::get))
                .isEmpty();
    }
}
