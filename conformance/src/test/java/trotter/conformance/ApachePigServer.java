package trotter.conformance;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * The main class of Apache Pig's JVM. Each line of input holds more arguments for a run. It runs Apache Pig, leaves what was printed in
 * {@code stdout} and {@code stderr}, and answers with the exit code.
 */
final class ApachePigServer {
    private ApachePigServer() {}

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        Method run = Class.forName("org.apache.pig.PigRunner")
                .getMethod(
                        "run",
                        String[].class,
                        Class.forName("org.apache.pig.tools.pigstats.PigProgressNotificationListener"));
        Method exitCode =
                Class.forName("org.apache.pig.tools.pigstats.PigStats").getMethod("getReturnCode");
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        PrintStream answers = System.out;
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        System.setOut(new PrintStream(out, true, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(err, true, StandardCharsets.UTF_8));
        for (String request = requests.readLine(); request != null; request = requests.readLine()) {
            String[] words = Stream.concat(
                            Stream.of(arguments), Stream.of(request.strip().split(" ")))
                    .toArray(String[]::new);
            out.reset();
            err.reset();
            Object code = exitCode.invoke(run.invoke(null, words, null));
            Files.write(Path.of("stdout"), out.toByteArray());
            Files.write(Path.of("stderr"), err.toByteArray());
            answers.println(code);
        }
        System.exit(0);
    }
}
