package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongFunction;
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
    private static final List<String> WAYS = List.of(
            "-Dpig.optimizer.enabled=true",
            "-Dpig.batch.rows=3",
            "-Dpig.memory.bytes=1",
            "-Dpig.memory.bytes=2000 -Dpig.batch.rows=7",
            "-Dpig.memory.bytes=50000",
            LARGE + "-Dpig.local.threads=4",
            LARGE + "-Dpig.local.threads=4 -Dpig.memory.bytes=1",
            LARGE + "-Dpig.local.threads=1 -Dpig.memory.bytes=50000 -Dpig.batch.rows=5",
            LARGE + "-Dpig.memory.bytes=2000 -Dpig.optimizer.enabled=false");

    /** Most of what is done for joins is done only for large input. */
    private static final List<String> WAYS_FOR_JOINS = List.of(
            "-Dpig.optimizer.enabled=true",
            "-Dpig.small.input.bytes=0",
            LARGE + "-Dpig.local.threads=4 -Dpig.batch.rows=5",
            LARGE + "-Dpig.local.threads=2 -Dpig.memory.bytes=1",
            LARGE + "-Dpig.local.threads=1 -Dpig.memory.bytes=50000");

    @TestFactory
    Stream<DynamicTest> everyWayToRunAgrees() {
        return tests("seed ", RandomScript::of, WAYS);
    }

    @TestFactory
    Stream<DynamicTest> joinsAgree() {
        return tests("joins seed ", RandomScript::ofJoins, WAYS_FOR_JOINS);
    }

    @TestFactory
    Stream<DynamicTest> adaptiveJoinsAgree() {
        return tests(
                "adaptive joins seed ",
                RandomScript::ofGuessedJoins,
                List.of(
                        LARGE + "-Dpig.local.threads=4 -Dpig.batch.rows=5",
                        LARGE + "-Dpig.local.threads=1 -Dpig.memory.bytes=2000"));
    }

    @TestFactory
    Stream<DynamicTest> innerJoinsAgree() {
        return tests(
                "inner joins seed ",
                RandomScript::ofInnerJoins,
                List.of("-Dpig.small.input.bytes=0", LARGE + "-Dpig.local.threads=4 -Dpig.batch.rows=5"));
    }

    @TestFactory
    Stream<DynamicTest> smallInputInSeveralTasksGivesTheSameBytes() {
        return Seeds.orFirst(60)
                .mapToObj(seed -> DynamicTest.dynamicTest("bytes seed " + seed, () -> {
                    RandomScript script = seed % 3 == 0 ? RandomScript.ofJoins(seed) : RandomScript.of(seed);
                    assertThat(stored(script, "200")).as("%s", script).isEqualTo(stored(script, "100000000"));
                }));
    }

    /** The text of each part file, by its name. */
    private static Map<String, String> stored(RandomScript script, String splitBytes) throws IOException {
        try (Workspace workspace = Workspace.create()) {
            Answer answer = Answer.of(
                    script,
                    workspace,
                    folder -> Run.in(
                            folder,
                            "-Dpig.checks.numbers=warn",
                            "-Dpig.local.threads=4",
                            "-Dpig.split.bytes=" + splitBytes,
                            "script.pig"));
            assertThat(answer.failure()).isEmpty();
            Map<String, String> parts = new TreeMap<>();
            for (String alias : script.outputs()) {
                for (Path part : Workspace.files(workspace.folder().resolve(alias))) {
                    parts.put(alias + "/" + part.getFileName(), Files.readString(part, StandardCharsets.ISO_8859_1));
                }
            }
            return parts;
        }
    }

    private static Stream<DynamicTest> tests(String title, LongFunction<RandomScript> scripts, List<String> ways) {
        return Seeds.orFirst(100)
                .mapToObj(seed -> DynamicTest.dynamicTest(
                        title + seed,
                        () -> assertTimeoutPreemptively(
                                Duration.ofMinutes(5),
                                () -> check(title + seed, scripts.apply(seed), ways),
                                title + seed)));
    }

    private static void check(String title, RandomScript script, List<String> ways) {
        Answer plain = Answer.of(script, UNOPTIMISED);
        for (String way : ways) {
            List<String> flags = List.of(way.split(" "));
            if (!plain.allows(Answer.of(script, flags))) {
                RandomScript small = script.shrunk(
                        candidate -> !Answer.of(candidate, UNOPTIMISED).allows(Answer.of(candidate, flags)), 100);
                Answer expected = Answer.of(small, UNOPTIMISED);
                Answer actual = Answer.of(small, flags);
                fail(title + "\n" + small + "--- unoptimised\n" + expected.beside(actual) + "--- with " + flags + "\n"
                        + actual.beside(expected) + "--- warnings\n" + expected.warned() + "\n" + actual.warned());
            }
        }
    }
}
