package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The warning about a {@code -p} that nothing uses, in a run and in a check. */
class UnusedParametersTest {
    private static final String WARNING = "the parameter 'city' is given, but nothing uses it";

    @TempDir
    Path folder;

    @BeforeEach
    void writeFiles() throws IOException {
        Files.writeString(folder.resolve("in"), "Oslo\n");
        Files.writeString(folder.resolve("uses.pig"), "b = LOAD 'in' AS (k); b = FILTER b BY k == '$city';\n");
        Files.writeString(folder.resolve("other.pig"), "b = LOAD 'in';\n");
        Files.writeString(folder.resolve("m.macro"), "DEFINE m(r) RETURNS o { $o = FILTER $r BY $0 == '$city'; };\n");
        Files.writeString(folder.resolve("shared.params"), "spare=1\nplace=here\n");
    }

    /** The messages of a run, and those of a check. */
    private List<String> messages(String statements, String... flags) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-m", "shared.params", "-p", "city=Oslo"));
        arguments.addAll(List.of(flags));
        String script = "a = LOAD 'in';\n" + statements + "\n";
        String run = Run.ofScript(folder, script, arguments).succeeded().err();
        arguments.add("-check");
        return List.of(run, Run.ofScript(folder, script, arguments).succeeded().err());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-- $city",
                "b = FILTER a BY $0 == '\\$city';",
                "%declare city Lima\nb = FILTER a BY $0 == '$city';",
                "run other.pig",
                "exec -param city=Lima uses.pig"
            })
    void itIsUnused(String statements) throws IOException {
        assertThat(messages(statements)).allMatch(text -> text.contains(WARNING) && !text.contains("spare"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%default city Lima\nb = FILTER a BY $0 == '${city}';",
                "IMPORT 'm.macro'; b = m(a);",
                "IMPORT 'm.macro';",
                "run uses.pig",
                "exec uses.pig",
                "EXPLAIN -script uses.pig b;",
                "%declare loud `echo $city`",
                "%default place '$city'",
                "quit\nrun uses.pig"
            })
    void itIsUsed(String statements) throws IOException {
        assertThat(messages(statements)).noneMatch(text -> text.contains("nothing uses it"));
    }

    @Test
    void anotherParameterMayUseIt() throws IOException {
        assertThat(messages("SET job.name '$title';", "-p", "title=in $city"))
                .noneMatch(text -> text.contains("nothing uses it"));
    }

    @Test
    void aScriptThatFailsForWantOfItIsToldFirst() throws IOException {
        Run run = Run.ofScript(folder, "%default input absent\na = LOAD '$input'; DUMP a;", List.of("-p", "inptu=in"));
        assertThat(run.err()).containsSubsequence("'inptu'", "did you mean 'input'?", "error");
    }

    @Test
    void pipedStatementsAreToldAtTheirEnd() {
        assertThat(Run.withInput(folder, "pwd\n", "-p", "city=Oslo").err()).contains(WARNING);
        assertThat(Run.withInput(folder, "pwd\nrun uses.pig\n", "-p", "city=Oslo")
                        .err())
                .doesNotContain(WARNING);
    }
}
