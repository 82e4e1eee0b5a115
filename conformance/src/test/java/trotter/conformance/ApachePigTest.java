package trotter.conformance;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import trotter.conformance.generator.RandomScript;

/** Random scripts give Apache Pig's answers. Those that it cannot run, or on which it contradicts itself, are skipped. */
@EnabledIfSystemProperty(named = "apache.pig", matches = ".+", disabledReason = "needs Apache Pig's class path")
class ApachePigTest {
    @TestFactory
    Stream<DynamicTest> answersAgree() throws IOException {
        ApachePig pig = new ApachePig(System.getProperty("apache.pig"));
        return Seeds.orFirst(1000)
                .mapToObj(seed -> DynamicTest.dynamicTest("seed " + seed, () -> check(pig, seed)))
                .onClose(pig::close);
    }

    static void check(ApachePig pig, long seed) {
        RandomScript script = RandomScript.of(seed);
        Answer ours = Answer.of(script, List.of());
        Answer theirs = pig.answer(script, "");
        if (ours.agreesWith(theirs)) {
            return;
        }
        Answer plain = pig.answer(script, ApachePig.UNOPTIMISED);
        if (ours.agreesWith(plain)) {
            assumeFalse(!theirs.failed(), "Apache Pig agrees only with its optimisations off");
            return;
        }
        assumeFalse(plain.failed() && theirs.failed(), () -> "Apache Pig fails: " + theirs.failure());
        String flags = plain.failed() ? "" : ApachePig.UNOPTIMISED;
        RandomScript small = script.shrunk(
                candidate -> {
                    Answer answer = pig.answer(candidate, flags);
                    return !answer.failed() && !answer.agreesWith(Answer.of(candidate, List.of()));
                },
                script.steps().size() + 4);
        Answer expected = pig.answer(small, flags);
        Answer actual = Answer.of(small, List.of());
        fail("seed " + seed + "\n" + small + "--- Apache Pig " + flags + "\n" + expected.beside(actual)
                + "--- Trotter\n" + actual.beside(expected));
    }
}
