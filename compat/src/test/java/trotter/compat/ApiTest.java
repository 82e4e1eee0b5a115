package trotter.compat;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ApiTest {
    @Test
    void answersAsApachePigDoes() throws Exception {
        try (InputStream recorded = ApiTest.class.getResourceAsStream("answers.txt")) {
            List<String> expected = new String(recorded.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .toList();
            List<String> actual = ApiQuestions.answers();
            assertThat(actual).hasSameSizeAs(expected);
            assertThat(IntStream.range(0, expected.size())
                            .filter(i -> !actual.get(i).equals(expected.get(i)))
                            .mapToObj(i -> "\nApache Pig: " + expected.get(i) + "\nTrotter:    " + actual.get(i)))
                    .isEmpty();
        }
    }
}
