package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever befalls a real process, its output is the old one or the new one, whole, and a rerun works. */
@Timeout(value = 30, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FaultsTest {
    /** How often each signal is sent to each kind of STORE. */
    private static final int ROUNDS = Integer.getInteger("faults.rounds", 2);

    private static final int ROWS = 20_000;
    private static final String OLD = "(old," + ROWS + ")\n";
    private static final String NEW = "(new," + ROWS + ")\n";
    private static final String OVERWRITE = " USING PigStorage(',', '-overwrite true');";

    /** Many parts and little memory, so that a job spends its time spilling, writing and committing. */
    private static final String ROWS_OF =
            "SET pig.memory.bytes 200000; SET pig.spill.dir 'spill'; SET pig.small.input.bytes 0; a = LOAD 'in' AS (n:int); b = ORDER a BY n PARALLEL 20; c = FOREACH b GENERATE %s, n;";

    /** A shell that starts a job in the background makes it ignore Ctrl-C, and its children inherit that. */
    private static final List<String> HEARING_CTRL_C = List.of("perl", "-e", "$SIG{INT} = 'DEFAULT'; exec @ARGV");

    private static final String FUNCTION = """
    import java.io.File;
    import java.io.IOException;

    public class Misbehave extends org.apache.pig.EvalFunc<String> {
        private static final java.util.List<long[]> HOARD = new java.util.LinkedList<>();

        public String exec(org.apache.pig.data.Tuple input) throws IOException {
            switch ((String) input.get(0)) {
                case "recurse": return exec(input) + "!";
                case "hoard": while (true) HOARD.add(new long[16]);
                case "wait":
                    new File("waiting").createNewFile();
                    while (!new File("go").exists()) java.util.concurrent.locks.LockSupport.parkNanos(1000000);
                    return "late";
                default: throw new IllegalStateException("out of order");
            }
        }
    }
    """;

    @TempDir
    static Path jars;

    @TempDir
    Path folder;

    @BeforeAll
    static void compileFunction() throws IOException {
        Files.writeString(jars.resolve("Misbehave.java"), FUNCTION);
        new Workspace(jars).compileInto("udf.jar");
    }

    @BeforeEach
    void writeInput() throws IOException {
        Files.write(
                folder.resolve("in"),
                IntStream.range(0, ROWS)
                        .mapToObj(n -> Integer.toString(n * 7919 % ROWS))
                        .toList());
        Files.createDirectory(folder.resolve("spill"));
    }

    @ParameterizedTest
    @CsvSource({"KILL,137,false", "KILL,137,true", "TERM,143,false", "TERM,143,true", "INT,130,false", "INT,130,true"})
    void aSignalAtAnyMomentLeavesAWholeResult(String signal, int exitCode, boolean overwrite) throws Exception {
        String script = storing("'new'", overwrite);
        Random random = new Random(31L * exitCode + (overwrite ? 1 : 0));
        Map<String, Integer> outcomes = new TreeMap<>();
        long longest = 1000;
        for (int round = 0; round < ROUNDS; round++) {
            prepare(overwrite);
            Run run;
            try (Running running = start(HEARING_CTRL_C, script)) {
                running.await(() -> !hidden().isEmpty());
                long delay = (long) (random.nextDouble() * longest);
                // Every other signal comes just after the last file is written, as the output changes places.
                if (round % 2 == 1) {
                    running.await(this::isCommitting);
                }
                if (running.process()
                        .waitFor(round % 2 == 1 ? random.nextInt(overwrite ? 20 : 2) : delay, TimeUnit.MILLISECONDS)) {
                    longest = round % 2 == 1 ? longest : delay;
                } else {
                    running.signal(signal);
                }
                run = running.finish();
            }
            assertThat(run.exitCode()).as(run.err()).isIn(0, exitCode);
            assertThat(run.err()).doesNotContain("internal error", "\tat ");
            if (!signal.equals("KILL")) {
                assertThat(hidden()).isEmpty();
            }
            String found = result();
            assertThat(found).as(run.err()).isIn(NEW, run.exitCode() == 0 ? NEW : overwrite ? OLD : "");
            assertThat(folder.resolve("spill").toFile().listFiles()).allMatch(file -> file.length() == 0);
            outcomes.merge(
                    (run.exitCode() == 0 ? "finished" : "stopped")
                            + (found.equals(NEW) ? " with new output" : " without"),
                    1,
                    Integer::sum);
            assertRerunWorks();
        }
        System.out.println("SIG" + signal + (overwrite ? " in an overwrite: " : " in a STORE: ") + outcomes);
    }

    @ParameterizedTest
    @CsvSource({"200000,cannot spill rows to spill", "0,cannot write 'out'"})
    void aFullDiskKeepsTheOldOutput(long memory, String message) throws Exception {
        prepare(true);
        String script = ROWS_OF.formatted("'" + "new".repeat(50) + "'") + "SET pig.memory.bytes " + memory
                + "; d = ORDER c BY n DESC PARALLEL 1; STORE d INTO 'out'" + OVERWRITE;
        assertFailsAndKeepsTheOld(
                start(List.of("bash", "-c", "ulimit -f 200; exec \"$@\"", "-"), script)
                        .finish(),
                message);
    }

    @ParameterizedTest
    @CsvSource({
        "in,---------,cannot read 'in'",
        ".,r-x------,cannot write 'out'",
        "spill,r-x------,cannot spill rows to spill"
    })
    void aForbiddenFolderIsNamed(String name, String permissions, String message) throws Exception {
        Files.move(folder.resolve("in"), folder.resolve("part"));
        Files.move(
                folder.resolve("part"),
                Files.createDirectory(folder.resolve("in")).resolve("part"));
        prepare(true);
        Path forbidden = folder.resolve(name).normalize();
        Files.setPosixFilePermissions(forbidden, PosixFilePermissions.fromString(permissions));
        Run run;
        try {
            run = start(Files.isWritable(forbidden) ? withoutRootsRights() : List.of(), storing("'new'", true))
                    .finish();
        } finally {
            Files.setPosixFilePermissions(forbidden, PosixFilePermissions.fromString("rwx------"));
        }
        assertFailsAndKeepsTheOld(run, message, "permission");
    }

    @ParameterizedTest
    @CsvSource({"throw,out of order", "recurse,StackOverflowError", "hoard,PIG_HEAPSIZE"})
    void aFunctionThatFailsIsNamed(String how, String message) throws Exception {
        prepare(true);
        assertFailsAndKeepsTheOld(start(List.of(), misbehaving(how, true)).finish(), message, "Misbehave.java:");
    }

    @Test
    void ctrlCEndsAFunctionThatNeverReturns() throws Exception {
        prepare(true);
        try (Running running = startWaiting(true)) {
            running.signal("INT");
            assertFailsAndKeepsTheOld(running.finish(), "cancelled");
        }
    }

    @ParameterizedTest
    @CsvSource({"false,new", "true,late"})
    void ofTwoRunsTheFirstToFinishWinsUnlessTheOtherOverwrites(boolean overwrite, String winner) throws Exception {
        try (Running slow = startWaiting(overwrite)) {
            List<String> live = hidden();
            assertThat(Run.in(folder, "-e", storing("'new'", overwrite)).exitCode())
                    .isZero();
            assertThat(hidden()).hasSize(1).isEqualTo(live);
            Files.createFile(folder.resolve("go"));
            Run run = slow.finish();
            assertThat(run.exitCode() == 0).as(run.err()).isEqualTo(overwrite);
            assertThat(run.err()).contains(overwrite ? "stored" : "something else wrote it");
        }
        assertThat(result()).isEqualTo("(" + winner + "," + ROWS + ")\n");
        assertThat(hidden()).isEmpty();
    }

    @Test
    void aRerunSweepsARunThatWasKilledBeforeItHadItsLock() throws Exception {
        Files.createDirectory(folder.resolve(".trotter-empty"));
        Files.createFile(Files.createDirectory(folder.resolve(".trotter-early")).resolve("starting"));
        assertRerunWorks();
    }

    /** Root stays the owner of its files, but without these capabilities it must obey their permissions. */
    private static List<String> withoutRootsRights() throws IOException, InterruptedException {
        String dropped = "-dac_override,-dac_read_search";
        List<String> wrapper = List.of("setpriv", "--bounding-set=" + dropped, "--inh-caps=" + dropped);
        assumeTrue(
                new ProcessBuilder("bash", "-c", String.join(" ", wrapper) + " true")
                                .start()
                                .waitFor()
                        == 0,
                "root cannot give up its rights here");
        return wrapper;
    }

    private static String storing(String label, boolean overwrite) {
        return ROWS_OF.formatted(label) + "STORE c INTO 'out'" + (overwrite ? OVERWRITE : " USING PigStorage(',');");
    }

    private static String misbehaving(String how, boolean overwrite) {
        return "REGISTER '" + jars.resolve("udf.jar") + "';" + storing("Misbehave('" + how + "', n)", overwrite);
    }

    private Running start(List<String> wrapper, String script) throws IOException {
        return Running.start(folder, wrapper, List.of("-Xmx64m", "-XX:TieredStopAtLevel=1"), List.of("-e", script));
    }

    private Running startWaiting(boolean overwrite) throws IOException, InterruptedException {
        Running running = start(HEARING_CTRL_C, misbehaving("wait", overwrite));
        running.await(() -> Files.exists(folder.resolve("waiting")));
        return running;
    }

    private void prepare(boolean oldOutput) {
        assertThat(Run.in(folder, "-e", oldOutput ? storing("'old'", true) : "rmf out")
                        .exitCode())
                .isZero();
    }

    private List<String> hidden() {
        return Arrays.stream(folder.toFile().list())
                .filter(name -> name.startsWith(".trotter-"))
                .toList();
    }

    private boolean isCommitting() {
        return hidden().stream().allMatch(name -> Files.exists(folder.resolve(name + "/new/_SUCCESS")));
    }

    /** What a LOAD sees, which is nothing if there is no output. */
    private String result() {
        Run run = Run.in(
                folder,
                "-e",
                "a = LOAD 'out' USING PigStorage(','); b = FOREACH (GROUP a BY $0) GENERATE group, COUNT(a); DUMP b;");
        assertThat(run.out().isEmpty()).as(run.err()).isEqualTo(run.err().contains("does not exist"));
        return run.out();
    }

    private void assertFailsAndKeepsTheOld(Run run, String... message) {
        assertThat(run.exitCode()).as(run.err()).isNotZero();
        assertThat(run.err()).contains(message).doesNotContain("internal error", "\tat ", "Exception in thread");
        assertThat(hidden()).isEmpty();
        assertThat(folder.resolve("spill")).isEmptyDirectory();
        assertThat(result()).isEqualTo(OLD);
        assertRerunWorks();
    }

    private void assertRerunWorks() {
        Run run = Run.in(folder, "-e", storing("'new'", Files.exists(folder.resolve("out"))));
        assertThat(run.exitCode()).as(run.err()).isZero();
        assertThat(result()).isEqualTo(NEW);
        assertThat(hidden()).isEmpty();
    }
}
