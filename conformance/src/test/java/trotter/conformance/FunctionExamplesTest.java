package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import trotter.engine.builtin.FunctionReference;

/** Runs each example of the function reference, on a row that has the fields {@code id} and {@code name}. */
class FunctionExamplesTest {
    @TestFactory
    Stream<DynamicTest> examplesGiveWhatTheReferenceSays(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("row"), "1\tAda\n");
        return FunctionReference.descriptions().stream()
                .flatMap(entry -> entry.examples().stream())
                .map(example -> DynamicTest.dynamicTest(example.expression(), () -> {
                    Files.writeString(
                            folder.resolve("example.pig"), """
                            %s
                            row = LOAD 'row' AS (id:int, name:chararray);
                            result = FOREACH row GENERATE %s;
                            DUMP result;
                            """.formatted(example.define(), example.expression()));
                    Run run = Run.in(folder, "example.pig");
                    assertThat(run.err()).doesNotContain("warning", "error");
                    assertThat(run.out()).isEqualTo("(" + example.gives() + ")\n");
                }));
    }
}
