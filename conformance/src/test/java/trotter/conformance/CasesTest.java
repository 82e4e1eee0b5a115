package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Runs every case in every mode. {@code -Dcases=REGEX} and {@code -Dmodes=REGEX} choose fewer. */
@Execution(ExecutionMode.CONCURRENT)
class CasesTest {
    private static final Duration HUNG = Duration.ofMinutes(2);

    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        Pattern cases = Pattern.compile(System.getProperty("cases", ""));
        Pattern modes = Pattern.compile(System.getProperty("modes", ""), Pattern.CASE_INSENSITIVE);
        return Case.all().stream()
                .filter(test -> cases.matcher(test.id()).find())
                .flatMap(test -> Arrays.stream(Mode.values()).map(mode -> new Trial(test, mode)))
                .filter(trial -> modes.matcher(trial.mode().name()).find())
                .filter(trial -> trial.mode() != Mode.LARGE_INPUT
                        || trial.test().header("small-input").isEmpty())
                .filter(trial -> trial.mode() != Mode.UNOPTIMISED
                        || trial.test().header("optimised").isEmpty())
                .map(CasesTest::check);
    }

    private static DynamicTest check(Trial trial) {
        String name = trial.test().id() + " [" + trial.mode() + "]";
        return DynamicTest.dynamicTest(name, () -> {
            List<String> problems = assertTimeoutPreemptively(HUNG, trial::problems, name);
            if (!problems.isEmpty()) {
                fail(name + " fails\n" + String.join("\n", problems));
            }
        });
    }

    @Test
    void everyCaseHasItsOwnName() throws IOException {
        assertThat(Case.all().stream().map(Case::id).toList()).doesNotHaveDuplicates();
    }
}
