package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Python programs that run Pig Latin. */
class ControlScriptsTest {
    private static final String IMPORT = "from org.apache.pig.scripting import *\n";

    @TempDir
    Path folder;

    private Run run(String program, String... arguments) throws IOException {
        Files.writeString(folder.resolve("in"), "a\t1\nb\t2\n");
        Files.writeString(folder.resolve("control.py"), program);
        List<String> words = new ArrayList<>(List.of("control.py"));
        words.addAll(List.of(arguments));
        return Run.in(folder, words.toArray(new String[0]));
    }

    @Test
    void listsOfParametersAndTheFilesOwnFunctions() throws IOException {
        Files.writeString(
                folder.resolve("step.pig"),
                "a = LOAD '$in' AS (n:chararray); b = FOREACH a GENERATE up(n), '$tag'; STORE b INTO '$out';");
        Run run = run(IMPORT + """
import sys

@outputSchema('word:chararray')
def up(word):
    return word.upper()

if __name__ == '__main__':
    step = Pig.compileFromFile('step.pig')
    step.bind({'out': 'unused', 'tag': 0}).describe('a')
    for stats in step.bind([{'out': 'one', 'tag': sys.argv[1]}, {'out': 'two', 'tag': '`date` $x'}]).run():
        print list(stats.result('b').iterator()), stats.result('a')
    print Pig.fs('test -e one'), Pig.fs('test -e unused')
""", "two words", "-p", "in=in");
        assertThat(run.out())
                .as(run.err())
                .isEqualTo(
                        "a: {n: chararray}\n[(A,two words), (B,two words)] None\n[(A,`date` $x), (B,`date` $x)] None\n0 1\n");
        assertThat(run.err()).doesNotContain("error");
    }

    @Test
    void definitionsHoldAndAFailedStoreSetsTheExitCode() throws IOException {
        Run run = run(IMPORT + """
Pig.define('commas', "PigStorage(',')")
Pig.set('colour', 'red')
copy = Pig.compile("SET colour; STORE (LOAD '$source') INTO '$source-out' USING commas;")
def attempt(source):
    return copy.bind().runSingle().getReturnCode()
print attempt('in'), attempt('absent')
""");
        assertThat(run.out()).as(run.err()).isEqualTo("colour=red\n0colour=red\n 2\n");
        assertThat(run.exitCode()).isEqualTo(3);
        assertThat(run.err()).contains("input 'absent' does not exist");
        assertThat(folder.resolve("in-out/part-m-00000")).hasContent("a,1\nb,2");
    }

    @Test
    void aMistakeIsShownOnceWithThePythonLine() throws IOException {
        Run run = run(IMPORT + """
try:
    Pig.compile('DUMP caught;').bind().runSingle()
except:
    pass
Pig.compile('DUMP nothing;').bind().runSingle()
""");
        assertThat(run.err())
                .containsOnlyOnce("no relation 'nothing'")
                .contains("control.py:6")
                .doesNotContain("caught");
        assertThat(run.exitCode()).isEqualTo(6);
    }

    @Test
    void aFileThatWouldRunTwiceIsToldHowToPreventIt() throws IOException {
        Run run = run(IMPORT
                + "def one(): return 1\nPig.compile(\"a = FOREACH (LOAD 'in') GENERATE one();\").bind().runSingle()\n");
        assertThat(run.err()).contains("if __name__ == '__main__'");
    }

    @Test
    void aFirstLineOrAFlagMarksAControlScript() throws IOException {
        Files.writeString(folder.resolve("job"), "#!/usr/bin/python\nimport sys\nprint 1 + 1\nsys.exit(0)\n");
        assertThat(Run.in(folder, "job")).extracting(Run::out, Run::exitCode).containsExactly("2\n", 0);
        assertThat(Run.in(folder, "-g", "groovy", "job").err()).contains("not supported");
        assertThat(Run.in(folder, "-check", "job"))
                .extracting(Run::out, Run::exitCode)
                .containsExactly("", 7);
        assertThat(Run.in(folder, "absent.py").exitCode()).isEqualTo(5);
    }
}
