package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.conformance.Page.ROOT;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import trotter.language.setting.Setting;

/** Keeps the manual complete, and the examples working. */
class ManualTest {
    private static String page(String name) throws IOException {
        return Page.read(name).text();
    }

    private static List<String> find(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    @Test
    void theDifferencesAreThoseOfTheCases() throws IOException {
        List<String> cases = Case.all().stream()
                .filter(test -> test.header("differs").isPresent())
                .map(Case::id)
                .toList();
        List<String> listed = find("`([a-z-]+/[a-z0-9]+-[a-z0-9-]+)`", page("docs/differences.md"));
        assertThat(cases.stream().filter(id -> !listed.contains(id)))
                .as("cases that docs/differences.md lacks")
                .isEmpty();
        assertThat(listed.stream().filter(id -> !cases.contains(id)))
                .as("lines without a 'differs:' case")
                .isEmpty();
    }

    @Test
    void everySettingIsListedWithItsDefault() throws IOException {
        List<String> rows = find("(?m)^(\\| `.*?\\|.*?\\|)", page("docs/settings.md"));
        assertThat(Arrays.stream(Setting.values())
                        .filter(setting -> rows.stream().noneMatch(row -> lists(row, setting)))
                        .map(Setting::key))
                .as("settings that docs/settings.md lacks, or gives another default")
                .isEmpty();
    }

    private static boolean lists(String row, Setting setting) {
        return row.contains("`" + setting.key() + "`")
                && (setting.fallback().isEmpty() || row.endsWith("| `" + setting.fallback() + "` |"));
    }

    @Test
    void everyFlagIsListed() throws IOException {
        List<String> flags = find("[ `](-\\w+)", Run.in(ROOT, "--help").out());
        assertThat(flags).contains("-param_file").isSubsetOf(find("`(-\\w+)", page("docs/running.md")));
    }

    @Test
    void theRecipesForContributorsAreRealCode() throws IOException {
        String guide = page("CONTRIBUTING.md");

        String sources = page("engine/src/main/java/trotter/engine/builtin/math/MathFunctions.java")
                + page("formats/src/main/java/trotter/formats/BuiltinFormat.java");
        assertThat(find("(?s)```java\n(.*?)```", guide))
                .hasSize(2)
                .allSatisfy(code -> assertThat(sources).containsIgnoringWhitespaces(code));
    }

    @Test
    void theReadmeShowsTheScriptThatItsCommandRuns() throws IOException {
        assertThat(page("examples/word-count.pig"))
                .contains(Page.read("README.md").blocks().get(1).code());
    }

    @TestFactory
    Stream<DynamicTest> examplesPrintWhatApachePigPrints() throws IOException {
        return Workspace.files(ROOT.resolve("examples")).stream()
                .map(file -> file.getFileName().toString())
                .filter(name -> name.endsWith(".pig"))
                .map(name -> DynamicTest.dynamicTest(name, () -> {
                    Run run = Run.in(ROOT, "examples/" + name);
                    assertThat(run.err()).doesNotContain("warning", "error:");
                    assertThat(run.out())
                            .isEqualTo(Files.readString(
                                    Case.RESOURCES.resolve("examples/" + name.replace(".pig", ".txt"))));
                }));
    }
}
