package trotter.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnJre;
import org.junit.jupiter.api.condition.JRE;

class FloatingTextTest {
    @Test
    void numbersThatLaterJavasPrintDifferentlyKeepTheirText() {
        assertThat(FloatingText.of(0x1p31f)).isEqualTo("2.14748365E9");
        assertThat(FloatingText.of(Double.parseDouble("-2e23"))).isEqualTo("-1.9999999999999998E23");
        assertThat(FloatingText.of(Double.parseDouble("2.82879384806159E17"))).isEqualTo("2.82879384806159008E17");
    }

    @Test
    @EnabledOnJre(JRE.JAVA_17)
    void theWorkedOutTextIsThatOfJava17() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 20_000; i++) {
            double wide = Math.scalb(i % 10 == 0 ? -1 : 1 + random.nextDouble(), random.nextInt(-100, 80));
            assertThat(FloatingText.workedOut(wide)).isEqualTo(Double.toString(wide));
            assertThat(FloatingText.workedOut((float) wide)).isEqualTo(Float.toString((float) wide));
        }
    }
}
