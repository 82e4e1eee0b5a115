package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What cases cannot show of Python functions: messages, workers, and processes that must end. */
class PythonTest {
    private static final List<String> ENGINES = List.of("jython", "streaming_python");

    @TempDir
    Path folder;

    @BeforeEach
    void writeRows() throws IOException {
        Files.writeString(folder.resolve("rows"), "2\n0\n");
    }

    @Test
    void aFailureShowsThePythonLineTheArgumentsAndTheStatement() throws IOException {
        for (String engine : ENGINES) {
            Run run = run(engine, """
                def share(n):
                    return 10 // n
                @outputSchema('n:int')
                def f(n):
                    return share(n)
                """);
            assertThat(run.err())
                    .contains(
                            "my.f failed: ZeroDivisionError",
                            "at udfs.py:2, in share: return 10 // n",
                            "at udfs.py:5, in f",
                            "the call was my.f(0)",
                            "GENERATE my.f(n)");
        }
    }

    @Test
    void aBagOnDiskIsAnOrdinaryList() throws IOException {
        Files.writeString(folder.resolve("rows"), SmallHeap.joined(50_000, "\n", Integer::toString));
        Files.writeString(folder.resolve("udfs.py"), """
            @outputSchema('text:chararray')
            def look(rows):
                seen = [len(rows), sum(row[0] for row in rows), rows[-1][0], rows[7][0], rows[30000:30002][1][0]]
                rows.reverse()
                rows.append((-1,))
                return ' '.join(str(n) for n in seen + [len(rows), rows[0][0], rows[-1][0]])
            @outputSchema('rows:{(n:int)}')
            def same(rows):
                return rows
            """);
        for (String engine : ENGINES) {
            Run run = Run.in(
                    folder,
                    "-e",
                    "SET pig.memory.bytes 100000; REGISTER 'udfs.py' USING " + engine + " AS my;"
                            + "a = LOAD 'rows' AS (n:int); b = FOREACH (GROUP a ALL) GENERATE my.look(a), SUM(my.same(a)); DUMP b;");
            assertThat(run.succeeded().out()).isEqualTo("(50000 1249975000 49999 7 30001 50001 49999 -1,1249975000)\n");
        }
    }

    @Test
    void aSyntaxErrorNamesTheOtherPython() throws IOException {
        assertThat(run("streaming_python", "def f(n):\n    print n\n").err()).contains("udfs.py:2", "USING jython");
        assertThat(run("jython", "\ndef f(n: int): pass\n").err()).contains("udfs.py:2", "USING streaming_python");
    }

    @Test
    void aResultThatDoesNotFitIsShown() throws IOException {
        for (String result : List.of("2.5", "'two'", "2147483648", "[2]")) {
            assertThat(run("streaming_python", "@outputSchema('n:int')\ndef f(n): return " + result)
                            .err())
                    .contains("it returned " + result + " where its outputSchema has int", "my.f(2)");
        }
    }

    @Test
    void nothingThatPythonPrintsOrReadsTouchesTheRows() throws IOException {
        Run run = run("streaming_python", """
            import os, sys
            print('loading')
            @outputSchema('n:int')
            def f(n):
                os.write(1, b'raw')
                os.system('echo child; cat')
                return n + len(sys.stdin.read())
            """);
        assertThat(run.out()).isEqualTo("(2)\n(0)\n");
    }

    @Test
    void aResultMayBeChangedAfterItIsReturned() throws IOException {
        for (String engine : ENGINES) {
            Run run = run(
                    engine,
                    "seen = []\n@outputSchema('b:{(n:int)}')\ndef f(n):\n    seen.append(n)\n    return seen\n");
            assertThat(run.out()).isEqualTo("({(2)})\n({(2),(0)})\n");
        }
    }

    @Test
    void workersShareNoGlobals() throws IOException {
        Files.write(
                folder.resolve("rows"),
                IntStream.range(0, 200).mapToObj(Integer::toString).toList());
        Files.writeString(folder.resolve("state.py"), "held = None\n");
        Run run = run("SET pig.small.input.bytes 0; SET pig.split.bytes 100; SET pig.local.threads 4; ", "jython", """
            import state, time
            @outputSchema('ok:boolean')
            def f(n):
                state.held = n
                time.sleep(0.002)
                return state.held == n
            """);
        assertThat(run.out()).isEqualTo("(true)\n".repeat(200));
    }

    @Test
    void aPythonThatDiesOrIsMissingIsReported() throws IOException {
        assertThat(run("streaming_python", "import os\ndef f(n):\n    os.write(2, b'last words')\n    os._exit(9)\n")
                        .err())
                .contains("exit code 9", "stderr: last words");
        assertThat(run("SET pig.streaming.udf.python.command './absent'; ", "streaming_python", "")
                        .err())
                .contains("install Python 3");
    }

    @Test
    void otherLanguagesAreRefusedPlainly() throws IOException {
        for (String language : List.of("javascript", "groovy", "jruby")) {
            assertThat(run(language, "").err()).contains("are not supported");
        }
    }

    @Test
    void nothingOutlivesAKilledRun() throws Exception {
        Files.writeString(
                folder.resolve("udfs.py"),
                "import os, time\ndef f(n):\n    with open('child', 'w') as file: file.write(str(os.getpid()))\n    time.sleep(600)\n");
        Processes.killAndAwaitChild(folder, script("streaming_python"));
    }

    private Run run(String engine, String python) throws IOException {
        return run("", engine, python);
    }

    private Run run(String settings, String engine, String python) throws IOException {
        Files.writeString(folder.resolve("udfs.py"), python);
        return Run.in(folder, "-e", settings + script(engine));
    }

    private static String script(String engine) {
        return "REGISTER 'udfs.py' USING " + engine
                + " AS my;\na = LOAD 'rows' AS (n:int);\nb = FOREACH a GENERATE my.f(n);\nDUMP b;";
    }
}
