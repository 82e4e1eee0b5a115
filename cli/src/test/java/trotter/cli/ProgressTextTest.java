package trotter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProgressTextTest {
    @Test
    void givesTheRateAndTheTimeLeft() {
        assertThat(new ProgressText(25, 100, 60_000_000, 30).plain())
                .isEqualTo("25%  60.0M rows read, 2.0M/s, 1 min 30 s left");
    }

    @Test
    void guessesNothingBeforeAnyWorkIsDone() {
        assertThat(new ProgressText(0, 0, 0, 2).plain()).isEqualTo("0%  0 rows read, 0/s, 2 s so far");
    }

    @Test
    void theBarNeverFillsItsLine() {
        ProgressText text = new ProgressText(200, 100, 1_000_000, 5000);
        assertThat(text.bar(80)).startsWith("[=======================>] 99%");
        IntStream.range(1, 200).forEach(columns -> assertThat(text.bar(columns)).hasSizeLessThan(columns));
    }
}
