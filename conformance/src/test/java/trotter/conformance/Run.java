package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import trotter.cli.PigCommand;
import trotter.session.state.Host;

/** What the command did when it ran inside this JVM. */
record Run(int exitCode, byte[] stdout, String err) {
    static Run in(Path folder, String... arguments) {
        return withInput(folder, "", arguments);
    }

    /** Runs a text as the file {@code script.pig}. */
    static Run ofScript(Path folder, String script, List<String> flags) throws IOException {
        Files.writeString(folder.resolve("script.pig"), script);
        List<String> arguments = new ArrayList<>(flags);
        arguments.add("script.pig");
        return in(folder, arguments.toArray(String[]::new));
    }

    static Run withInput(Path folder, String input, String... arguments) {
        return withEnvironment(folder, Map.of(), input, arguments);
    }

    /** The folder is also the home folder, so that the user's own start-up files stay out of it. */
    static Run withEnvironment(Path folder, Map<String, String> variables, String input, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Map<String, String> environment = new HashMap<>(
                Map.of("PATH", System.getenv("PATH"), "HOME", folder.toString(), "TZ", "UTC", "LC_ALL", "C.UTF-8"));
        environment.putAll(variables);
        InputStream in = new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8));
        int exitCode =
                new PigCommand(new Host(folder, environment, Map.of(), in, out, err), null).run(List.of(arguments));
        return new Run(exitCode, out.toByteArray(), err.toString(StandardCharsets.UTF_8));
    }

    /** For users' code that opens relative paths, prints, or needs a JVM of a certain size. */
    static Run asProcess(Path folder, List<String> javaOptions, List<String> arguments) throws IOException {
        return Running.start(folder, List.of(), javaOptions, arguments).finish();
    }

    /** This run, which must have succeeded. */
    Run succeeded() {
        assertThat(exitCode).as(err).isZero();
        return this;
    }

    /** Runs lines of bash, which stop at the first failure. They have {@code pig}, and {@code $JAVA} with the tests' class path. */
    static Run inShell(Path folder, String lines) throws IOException {
        String script = "set -e; JAVA=$1; export CLASSPATH=$2; pig() { \"$JAVA\" trotter.cli.Main \"$@\"; }\n" + lines;
        return Running.start(
                        folder,
                        List.of("bash", "-c", script, "bash", Running.JAVA, System.getProperty("java.class.path")))
                .finish();
    }

    String out() {
        return new String(stdout, StandardCharsets.UTF_8);
    }
}
