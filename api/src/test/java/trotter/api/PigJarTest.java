package trotter.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PigJarTest {
    @Test
    void compilesAndRunsAFunctionBesideHadoopAlone(@TempDir Path folder) throws IOException {
        Path source = Files.writeString(folder.resolve("Year.java"), """
        import org.apache.pig.data.*;
        public class Year extends org.apache.pig.builtin.GetYear {
            public static void main(String[] arguments) throws Exception {
                Tuple input = TupleFactory.getInstance().newTuple(new org.joda.time.DateTime("2024-06-01"));
                System.out.print(new Year().exec(input));
            }
        }""");
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> entry.contains("hadoop-client-api"))
                .collect(Collectors.joining(
                        File.pathSeparator, "pig.jar" + File.pathSeparator, File.pathSeparator + folder));
        assertThat(ToolProvider.findFirst("javac")
                        .orElseThrow()
                        .run(System.out, System.err, "-cp", classPath, source.toString()))
                .isZero();
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-cp", classPath, "Year")
                .redirectErrorStream(true)
                .start();
        assertThat(java.getInputStream()).hasContent("2024");
    }
}
