package trotter.conformance;

import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.fail;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import trotter.conformance.generator.RandomScript;

/** A random script succeeds, and gives the same answer however the engine is set to run it. */
@Execution(ExecutionMode.CONCURRENT)
class RandomScriptsTest {
    private static final String LARGE = "-Dpig.small.input.bytes=0 -Dpig.split.bytes=400 ";
    private static final List<String> UNOPTIMISED = Mode.UNOPTIMISED.flags();
    private static final List<List<String>> WAYS = Stream.of(
                    "-Dpig.optimizer.enabled=true",
                    "-Dpig.batch.rows=3",
                    "-Dpig.memory.bytes=1",
                    "-Dpig.memory.bytes=2000 -Dpig.batch.rows=7",
                    "-Dpig.memory.bytes=50000",
                    LARGE + "-Dpig.local.threads=4",
                    LARGE + "-Dpig.local.threads=4 -Dpig.memory.bytes=1",
                    LARGE + "-Dpig.local.threads=1 -Dpig.memory.bytes=50000 -Dpig.batch.rows=5",
                    LARGE + "-Dpig.memory.bytes=2000 -Dpig.optimizer.enabled=false")
            .map(flags -> List.of(flags.split(" ")))
            .toList();

    @TestFactory
    Stream<DynamicTest> everyWayToRunAgrees() {
        return Seeds.orFirst(100)
                .mapToObj(seed -> DynamicTest.dynamicTest(
                        "seed " + seed,
                        () -> assertTimeoutPreemptively(Duration.ofMinutes(5), () -> check(seed), "seed " + seed)));
    }

    static void check(long seed) {
        RandomScript script = RandomScript.of(seed);
        Answer plain = Answer.of(script, UNOPTIMISED);
        for (List<String> flags : WAYS) {
            if (!plain.agreesWith(Answer.of(script, flags))) {
                RandomScript small = script.shrunk(
                        candidate -> !Answer.of(candidate, UNOPTIMISED).agreesWith(Answer.of(candidate, flags)), 100);
                Answer expected = Answer.of(small, UNOPTIMISED);
                Answer actual = Answer.of(small, flags);
                fail("seed " + seed + "\n" + small + "--- unoptimised\n" + expected.beside(actual) + "--- with " + flags
                        + "\n" + actual.beside(expected));
            }
        }
    }
}
