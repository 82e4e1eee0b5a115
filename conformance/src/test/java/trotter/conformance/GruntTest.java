package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.pty4j.PtyProcess;
import com.pty4j.PtyProcessBuilder;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A real process on a real pseudo-terminal. Each step waits for output, so a slow machine only takes longer. */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class GruntTest {
    private static final String PROMPT = "grunt> ";
    private static final String LOAD = "numbers = LOAD 'numbers.tsv' AS (value:int);";

    @TempDir
    Path folder;

    private PtyProcess process;
    private Reader screen;
    private final StringBuilder seen = new StringBuilder();

    private void start(Map<String, String> more) throws IOException {
        Files.write(
                folder.resolve("numbers.tsv"),
                IntStream.range(0, 5000).mapToObj(Integer::toString).toList());
        Map<String, String> environment = new HashMap<>(Map.of(
                "PATH",
                System.getenv("PATH"),
                "HOME",
                folder.toString(),
                "TERM",
                "xterm",
                "TROTTER_TERMINALS",
                "012:100"));
        environment.putAll(more);
        process = new PtyProcessBuilder(new String[] {
                    Running.JAVA,
                    "--enable-native-access=ALL-UNNAMED",
                    "-cp",
                    System.getProperty("java.class.path"),
                    "trotter.cli.Main"
                })
                .setDirectory(folder.toString())
                .setEnvironment(environment)
                .setInitialColumns(100)
                .setInitialRows(40)
                .start();
        screen = new InputStreamReader(process.getInputStream(), StandardCharsets.UTF_8);
        await(PROMPT);
    }

    @AfterEach
    void stop() {
        if (process.isAlive()) {
            System.err.println("The terminal showed:\n" + seen.toString().replace("\033", "^["));
            process.destroyForcibly();
        }
    }

    private void type(String keys) throws IOException {
        process.getOutputStream().write(keys.getBytes(StandardCharsets.UTF_8));
        process.getOutputStream().flush();
    }

    /** Reads on until a text appears, and gives what was read, without escape sequences. */
    private String await(String text) throws IOException {
        int from = seen.length();
        while (true) {
            int character = screen.read();
            assertThat(character).as("waiting for '%s' in:%n%s", text, seen).isNotNegative();
            String plain = seen.append((char) character)
                    .substring(from)
                    .replaceAll("\033(\\[[0-9;?]*[a-zA-Z]?|[=>]|\\(B?)?", "");
            if (plain.endsWith(text)) {
                return plain;
            }
        }
    }

    /** Gives all that is shown up to the next prompt. */
    private String enter(String keys) throws IOException {
        type(keys + "\r");
        return await("\n") + await(PROMPT);
    }

    private void leave() throws Exception {
        type("\004");
        assertThat(process.waitFor()).isZero();
    }

    @Test
    void completesSurvivesAMistakeAndCtrlCAndThenDumps() throws Exception {
        start(Map.of());
        enter("numbers = LOAD 'num\t AS (value:int);");
        assertThat(enter("few = FILTER numbers BY valeu < 2;")).contains("no field 'valeu'", "did you mean 'value'?");
        type("few = fil\tnum\t\r");
        await(">> ");
        enter("BY va\t < 2 AND value != 7;");

        enter("b = FOREACH numbers GENERATE value AS b; c = FOREACH numbers GENERATE value AS c;");
        type("endless = FILTER (CROSS numbers, b, c) BY value + b + c < 0; STORE endless INTO 'out';\r");
        await("rows read");
        type("\003");
        assertThat(await(PROMPT)).contains("cancelled");
        assertThat(folder.resolve("out")).doesNotExist();

        assertThat(enter("DUMP few")).contains("(0)\r\n(1)\r\n");
        leave();
        assertThat(seen.toString())
                .containsPattern("\033\\[[0-9;]*3[1-6](;\\d+)*m")
                .doesNotContainIgnoringCase("warning");
    }

    @Test
    void keepsAPrivateHistoryAndHonoursNoColor() throws Exception {
        start(Map.of("NO_COLOR", "1"));
        enter(LOAD);
        assertThat(enter("dump nothing")).contains("error");
        leave();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve(".trotter_history"))))
                .isEqualTo("rw-------");

        start(Map.of("NO_COLOR", "1"));
        enter("\033OA\033OA");
        assertThat(enter("describe numbers")).contains("numbers: {value: int}");
        leave();
        assertThat(seen.toString()).doesNotContainPattern("\033\\[[0-9;]*m");
    }
}
