package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Runs every case in every mode, but only a tenth on Hadoop and Spark. CI sets {@code COMMIT_NUMBER}, so that ten commits
 * in a row cover them all. {@code -Dcases=REGEX} and {@code -Dmodes=REGEX} choose others.
 */
@Execution(ExecutionMode.CONCURRENT)
class CasesTest {
    private static final Duration HUNG = Duration.ofMinutes(2);
    private static final int TENTH = Integer.parseInt(System.getenv().getOrDefault("COMMIT_NUMBER", "0")) % 10;

    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        Pattern cases = Pattern.compile(System.getProperty("cases", ""));
        Pattern modes = Pattern.compile(System.getProperty("modes", ""), Pattern.CASE_INSENSITIVE);
        boolean chosen = !(cases.pattern() + modes.pattern()).isEmpty();
        return Case.all().stream()
                .filter(test -> cases.matcher(test.id()).find())
                .flatMap(test -> Arrays.stream(Mode.values()).map(mode -> new Trial(test, mode)))
                .filter(trial -> modes.matcher(trial.mode().name()).find())
                .filter(trial -> !trial.mode().isLarge()
                        || trial.test().header("small-input").isEmpty())
                .filter(trial -> trial.mode() != Mode.UNOPTIMISED
                        || trial.test().header("optimised").isEmpty())
                .filter(trial -> chosen || trial.mode().backEnd().equals("local") || isInTenth(trial))
                .map(CasesTest::check);
    }

    private static boolean isInTenth(Trial trial) {
        return new SplittableRandom(name(trial).hashCode()).nextInt(10) == TENTH;
    }

    private static String name(Trial trial) {
        return trial.test().id() + " [" + trial.mode() + "]";
    }

    private static DynamicTest check(Trial trial) {
        String name = name(trial);
        return DynamicTest.dynamicTest(name, () -> {
            SharedSpark.startFor(trial.mode().backEnd());
            List<String> problems = assertTimeoutPreemptively(HUNG, trial::problems, name);
            if (!problems.isEmpty()) {
                fail(name + " fails\n" + String.join("\n", problems));
            }
        });
    }

    @Test
    void everyFailingCaseNamesItsMessage() throws IOException {
        assertThat(Case.all().stream()
                        .filter(test -> !test.sections("fails").isEmpty())
                        .filter(test -> test.sections("stderr").stream()
                                .allMatch(section -> section.text().isBlank()))
                        .map(Case::id))
                .isEmpty();
    }

    @Test
    void everyCaseHasItsOwnName() throws IOException {
        assertThat(Case.all().stream().map(Case::id).toList()).doesNotHaveDuplicates();
    }
}
