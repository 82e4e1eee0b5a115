package trotter.cli;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.cli.grunt.Grunt;
import trotter.language.source.MappedText;
import trotter.language.source.Source;
import trotter.lint.Linter;
import trotter.session.PipedSession;
import trotter.session.Session;
import trotter.session.outcome.ExitCode;
import trotter.session.script.ScriptRequest;
import trotter.session.state.Host;

/** Gives a session the Pig Latin that a command line asks for: a file, {@code -e}, standard input or the prompt. */
record ScriptCommand(Session session, Host host, Terminals terminals, Console console) {
    ExitCode run(CommandArguments arguments) {
        List<String> parameters = arguments.values(Flag.PARAMETER);
        List<String> parameterFiles = arguments.values(Flag.PARAMETER_FILE);
        if (arguments.script().isPresent()) {
            ScriptRequest script = ScriptRequest.ofFile(arguments.script().get(), parameters, parameterFiles);
            script = arguments.has(Flag.LOG_LEVEL) ? script.leavingSubstituted() : script;
            if (arguments.has(Flag.DRY_RUN)) {
                return session.expand(script);
            }
            return arguments.has(Flag.CHECK) ? check(script) : session.run(script);
        }
        if (arguments.has(Flag.CHECK) || arguments.has(Flag.DRY_RUN)) {
            console.failed(
                    CommandArguments.usageError("-check and -dryrun need a script file, as in: pig -check report.pig"));
            return ExitCode.NOTHING_TO_CHECK;
        }
        if (arguments.statements().isPresent()) {
            return session.run(ScriptRequest.ofText(
                    new Source("-e", arguments.statements().get() + "\n"), parameters, parameterFiles));
        }
        ExitCode code = session.start(parameters, parameterFiles);
        if (terminals.isInteractive()) {
            return runPrompt();
        }
        return code == ExitCode.SUCCESS ? runPiped(session.newPipe(parameters)) : code;
    }

    private ExitCode runPrompt() {
        new Grunt(session, host.home(), terminals.colour(), (input, columns) -> {
                    console.resize(columns);
                    console.startClock();
                    session.runInteractively(input);
                    console.summarise();
                })
                .run(Help.version() + "Tab completes, 'help' explains, and Ctrl-D leaves.");
        return ExitCode.SUCCESS;
    }

    private ExitCode check(ScriptRequest script) {
        ExitCode code = Linter.check(session, script);
        if (code == ExitCode.SUCCESS) {
            console.print(script.file() + " syntax OK\n");
        }
        return code;
    }

    /** Reads statements from standard input, and runs each as soon as it is whole. */
    private ExitCode runPiped(PipedSession pipe) {
        BufferedReader lines = new BufferedReader(new InputStreamReader(host.in(), StandardCharsets.UTF_8));
        StringBuilder piece = new StringBuilder();
        int linesBefore = 0;
        for (int number = 1; ; number++) {
            String line = readLine(lines);
            boolean first = piece.isEmpty();
            piece.append(line == null ? "" : line + "\n");
            if (line == null
                    || piece.length() > MappedText.MAXIMUM_LENGTH
                    || ((first || mayEnd(line)) && session.isComplete(piece.toString()))) {
                console.startClock();

                boolean goesOn = pipe.run(new Source("stdin", piece.toString(), linesBefore + 1));
                console.summarise();
                if (line == null || !goesOn) {
                    return pipe.finish();
                }
                piece.setLength(0);
                linesBefore = number;
            }
        }
    }

    /** A quick test of whether a line can end a statement, so that a long one is not parsed again after every line. */
    private static boolean mayEnd(String line) {
        return line.contains(";") || line.contains("}") || line.contains("*/") || line.contains("`");
    }

    private static @Nullable String readLine(BufferedReader lines) {
        try {
            return lines.readLine();
        } catch (IOException failure) {
            throw CommandArguments.usageError("cannot read standard input: " + failure.getMessage());
        }
    }
}
