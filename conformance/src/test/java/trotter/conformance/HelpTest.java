package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs the example of each topic of {@code help}, as the user is shown it. */
class HelpTest {
    @TempDir
    Path folder;

    private String help(String topic) {
        return Run.in(folder, "-e", "help " + topic).out();
    }

    /** The indented lines under a heading. */
    private static String section(String help, String heading) {
        Matcher section =
                Pattern.compile("(?m)^" + heading + ".*:\n((?:(?:  .*)?\n)*)").matcher(help);
        assertThat(section.find()).as("%s in %s", heading, help).isTrue();
        return section.group(1).replaceAll("(?m)^  ", "");
    }

    @TestFactory
    Stream<DynamicTest> examplesGiveTheirResults() {
        String data = help("data");
        return Stream.of(help("topics").split("\\s"))
                .filter(topic -> help(topic).contains("\nExample"))
                .map(topic -> DynamicTest.dynamicTest(topic, () -> {
                    Path own = Files.createDirectory(folder.resolve(topic));
                    for (String file : List.of("people.csv", "orders.csv")) {
                        Files.writeString(own.resolve(file), section(data, file));
                    }
                    Run run = Run.withInput(
                            own, section(data, "Statements") + section(help(topic), "Example"), "-d", "WARN");
                    assertThat(run.err()).isEmpty();
                    assertThat(run.out()).isEqualTo(section(help(topic), "Result"));
                }));
    }

    @Test
    void statementsAndFunctionsHaveEntriesInAnyCase() {
        assertThat(help("JOIN")).isEqualTo(help("join")).contains("\nExample");
        assertThat(help("sum")).isEqualTo(help("SUM")).contains("SUM(");
        assertThat(help("cp")).isEqualTo("cp FROM TO\n");
        assertThat(Run.in(folder, "-e", "help jion").err()).contains("did you mean 'join'?");
    }
}
