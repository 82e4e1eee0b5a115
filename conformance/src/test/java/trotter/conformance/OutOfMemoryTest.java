package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A run whose heap is too small ends, and says where. */
class OutOfMemoryTest {
    private static final String FILL =
            "try { while (true) kept = new Object[] {kept, new long[100]}; } catch (OutOfMemoryError full) { }";

    @TempDir
    Path folder;

    @Test
    void aStatementWithoutAFunctionIsNamedAlone() throws IOException {
        SmallHeap pig = new SmallHeap(folder, 48);
        pig.write("in", 1, i -> "x".repeat(20_000));
        Run run = pig.attempt("""
                a = LOAD 'in' AS (text:chararray);
                b = FOREACH a GENERATE REPLACE(text, 'x', text);
                STORE b INTO 'out';""");
        assertThat(run.err())
                .contains("out of memory", "script.pig:2:", "PIG_HEAPSIZE")
                .doesNotContain("function");
        assertThat(folder).isDirectoryNotContaining("glob:**/{out,.trotter-*}");
    }

    @Test
    void aFunctionThatKeepsTooMuchIsNamed() throws IOException {
        assertThat(call("while (true) kept = new Object[] {kept, new long[100_000]};")
                        .err())
                .contains("out of memory", "script.pig:3:", "Hog.exec(Hog.java:4)");
        assertThat(folder).isDirectoryNotContaining("glob:**/{out,.trotter-*}");
    }

    /** The JVM throws nothing here: it collects garbage for ever, or has no room left even for a signal's handler. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                FILL + "for (int i = 0; i < 100; i++) kept = (Object[]) kept[0]; while (true) garbage = new long[100];",
                "while (true) try { while (true) kept = new Object[] {kept}; } catch (Throwable full) { try { Thread.sleep(999_999); } catch (Throwable woken) { } }"
            })
    void aHeapThatStaysFullEndsTheRun(String body) throws IOException {
        Run run = call(body);
        assertThat(run.exitCode()).isEqualTo(8);
        assertThat(run.err()).contains("out of memory", "script.pig:3");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    private Run call(String body) throws IOException {
        Files.writeString(folder.resolve("Hog.java"), """
                public class Hog extends org.apache.pig.EvalFunc<String> {
                    static volatile Object[] kept; static volatile Object garbage;
                    public String exec(org.apache.pig.data.Tuple input) {
                        %s
                    }
                }""".formatted(body));
        new Workspace(folder).compileInto("udf.jar");
        SmallHeap pig = new SmallHeap(folder, 48);
        pig.write("in", 1, i -> "x");
        return pig.attempt("""
                REGISTER udf.jar;
                a = LOAD 'in';
                b = FOREACH a GENERATE Hog($0);
                STORE b INTO 'out';""");
    }
}
