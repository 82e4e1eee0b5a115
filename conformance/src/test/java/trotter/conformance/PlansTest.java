package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * The optimiser's rules, as scripts and what EXPLAIN prints for them. A file in {@code plans} starts with statements
 * that its cases share. Each case is {@code == title}, a script, {@code --} and the plan. With {@code -Dplans.record} the files
 * are rewritten from what is printed now, for you to review.
 */
class PlansTest {
    @TestFactory
    Stream<DynamicTest> scriptsGiveTheirPlans(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("large"), "1\n".repeat(1000));
        Files.writeString(folder.resolve("small"), "1\n");
        Files.write(
                folder.resolve("many"),
                IntStream.range(0, 1000).mapToObj(row -> row / 4 + "\t" + row).toList());
        writeStar(folder);
        List<DynamicTest> tests = new ArrayList<>();
        for (Path file : Workspace.files(Case.RESOURCES.resolve("plans"))) {
            List<String> cases = List.of(Files.readString(file).split("(?m)^(?=== )"));
            StringBuilder recorded = new StringBuilder(cases.get(0));
            for (String text : cases.subList(1, cases.size())) {
                String[] parts = text.split("(?m)^--\n", 2);
                String[] titled = parts[0].split("\n", 2);
                Files.writeString(folder.resolve("plan.pig"), cases.get(0).stripTrailing() + "\n" + titled[1]);
                Run run = Run.in(folder, "plan.pig");
                recorded.append(parts[0] + "--\n" + run.out() + "\n");
                tests.add(DynamicTest.dynamicTest(file.getFileName() + " " + titled[0], () -> {
                    assertThat(run.exitCode()).as(run.err()).isZero();
                    assertThat(run.out().strip()).isEqualTo(parts[1].strip());
                }));
            }
            if (Boolean.getBoolean("plans.record")) {
                Files.writeString(file, recorded.toString().stripTrailing() + "\n");
            }
        }
        return tests.stream();
    }

    /** Sales, each of an item in a shop, and the towns of the shops. */
    private static void writeStar(Path folder) throws IOException {
        Files.write(folder.resolve("sales"), lines(2000, n -> n * 7 % 200 + "\t" + n * 11 % 50 + "\t" + n % 9));
        Files.write(folder.resolve("items"), lines(200, n -> n + "\tkind" + n % 40 + "\t" + n % 10));
        Files.write(folder.resolve("shops"), lines(50, n -> n + "\t" + n % 10));
        Files.write(folder.resolve("towns"), lines(10, n -> n + "\ttown" + n));
    }

    private static List<String> lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).toList();
    }
}
