package trotter.session.command;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import trotter.language.setting.Setting;
import trotter.language.source.Diagnostic;
import trotter.language.syntax.Name;
import trotter.session.state.HiveInstallation;
import trotter.session.state.SessionContext;
import trotter.session.state.StandardOutput;

/** Runs command lines for {@code sh}, {@code sql} and backticks. They read no input, and their messages go to standard error. */
public record Shell(SessionContext context) {

    /** Runs {@code sh WORDS}. */
    public void sh(List<Name> words) {
        StringJoiner line = new StringJoiner(" ");
        for (Name word : words) {
            line.add(WordQuoting.unquoted(word.text()));
        }
        int status = run(List.of("sh", "-c", line.toString()), context.results());
        // A shell reports a command that SIGPIPE ended as 128 + 13.
        if (status != 0 && !(status == 141 && context.results().isAbandoned())) {
            throw Diagnostic.error("the command failed with exit code " + status, null)
                    .withLabel(
                            status == 127
                                    ? "the shell found no such program"
                                    : "to go on regardless, end it with: || true")
                    .exception();
        }
    }

    /** Runs {@code sql STATEMENT;} through HCatalog's own command. */
    public void sql(List<Name> words) {
        String named = context.settings().text(Setting.HCAT_COMMAND);
        Path hcat = named.isEmpty()
                ? HiveInstallation.of(context.host()).hcatalog().resolve("bin/hcat")
                : context.host().folder().resolve(named);
        if (!Files.isExecutable(hcat)) {
            throw Diagnostic.error("sql needs HCatalog's command, but there is no program '" + hcat + "'", null)
                    .withLabel("set HIVE_HOME or HCAT_HOME, or SET " + Setting.HCAT_COMMAND.key() + " to its path")
                    .exception();
        }
        String statement = words.stream().map(Name::text).collect(Collectors.joining(" ", "", ";"));
        int status = run(List.of(hcat.toString(), "-e", statement), context.results());
        if (status != 0) {
            throw Diagnostic.error("hcat failed with exit code " + status, null).exception();
        }
    }

    /** The output of a parameter's command. */
    public String backticks(String line) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int status = run(List.of("bash", "-c", line), out);
        if (status != 0) {
            throw Diagnostic.error("the command `" + line + "` failed with exit code " + status, null)
                    .exception();
        }
        return out.toString(StandardCharsets.UTF_8);
    }

    /** Gives the command's exit code. */
    private int run(List<String> command, OutputStream out) {
        context.fileSystems().written().sync();
        try {
            Process process = context.host().process(command).start();
            process.getOutputStream().close();
            return context.cancellation().during(() -> await(process, out), () -> kill(process));
        } catch (IOException thrown) {
            throw Diagnostic.error("cannot start " + command.get(0) + ": " + thrown.getMessage(), null)
                    .exception(thrown);
        }
    }

    private int await(Process process, OutputStream out) {
        Thread errorCopier =
                new Thread(() -> copy(process.getErrorStream(), context.host().err()), "standard error of a command");
        errorCopier.setDaemon(true);
        errorCopier.start();
        try {
            copy(process.getInputStream(), out);
            int status = process.waitFor();
            errorCopier.join();
            return status;
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } finally {
            if (process.isAlive()) {
                kill(process);
            }
        }
    }

    private static void copy(InputStream in, OutputStream out) {
        byte[] buffer = new byte[8192];
        try (in) {
            for (int count;
                    !(out instanceof StandardOutput results && results.isAbandoned())
                            && (count = in.read(buffer)) >= 0; ) {
                out.write(buffer, 0, count);
            }
        } catch (IOException ignored) {
            // The process was killed, which its exit code tells.
        }
    }

    private static void kill(Process process) {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.destroy();
        descendants.forEach(ProcessHandle::destroy);
    }
}
