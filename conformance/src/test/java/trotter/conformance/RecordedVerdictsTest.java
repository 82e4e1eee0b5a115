package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import trotter.language.setting.Settings;
import trotter.lint.BulkCheck;
import trotter.lint.Finding;
import trotter.lint.ScriptReport;
import trotter.session.register.JarFolders;
import trotter.session.state.Host;

/** Holds {@code -check} to what Apache Pig did with the odd scripts in {@code recorded-verdicts.txt}, all of which run here. */
class RecordedVerdictsTest {
    private static final String LOADS = """
            a = LOAD 'in' AS (k:chararray, n:int, t:(x:int, y:int), m:map[]);
            a2 = LOAD 'in' AS (k:chararray, n:int, t:(x:int, y:int), m:map[]);
            """;

    private static final Map<String, String> IMPORTS = Map.of(
            "lib", "",
            "cmd", "rmf x",
            "set", "SET x 1;",
            "reg", "REGISTER e.jar;",
            "dump", "z = LOAD 'in';\nDESCRIBE z;",
            "def", "%default N 5");

    @TestFactory
    Stream<DynamicTest> theCheckForeseesIt(@TempDir Path folder) throws IOException {
        new JarOutputStream(Files.newOutputStream(folder.resolve("e.jar"))).close();
        for (Map.Entry<String, String> file : IMPORTS.entrySet()) {
            Files.writeString(
                    folder.resolve(file.getKey() + ".macro"),
                    file.getValue() + "\nDEFINE lim(r) RETURNS o { $o = LIMIT $r 5; };");
        }
        Settings settings = new Settings(Map.of());
        Host host = Host.silent(folder, Map.of("HOME", folder.toString()));
        return Files.readAllLines(Case.RESOURCES.resolve("recorded-verdicts.txt")).stream()
                .filter(line -> !line.startsWith("#"))
                .map(line -> DynamicTest.dynamicTest(line, () -> {
                    String[] parts = line.split(" +", 2);
                    Path script = Files.writeString(
                            Files.createTempFile(folder, "", ".pig"),
                            LOADS + parts[1].replace('~', '\n') + "\nDUMP b;\n");
                    ScriptReport report = new BulkCheck(host, settings, List.of(), List.of(), new JarFolders(List.of()))
                            .check(List.of(script))
                            .get(0);
                    List<String> notes = report.findings().stream()
                            .filter(finding -> finding.kind() == Finding.Kind.NOTE)
                            .map(finding -> finding.diagnostic().message())
                            .filter(message -> message.contains("Apache Pig"))
                            .toList();

                    assertThat(report.willFail()).isFalse();
                    assertThat(!notes.isEmpty()).as("notes %s", notes).isEqualTo(parts[0].equals("rejects"));
                    if (!parts[0].equals("rejects")) {
                        assertThat(report.status() == ScriptReport.Status.READY)
                                .as("%s", report)
                                .isEqualTo(parts[0].equals("same"));
                    }
                }));
    }
}
