package trotter.cli;

import java.util.List;
import trotter.cli.grunt.Grunt;
import trotter.language.source.Source;
import trotter.lint.Linter;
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
            return converse();
        }
        return code == ExitCode.SUCCESS
                ? PipedInput.run(host.in(), session, session.newPipe(parameters), console)
                : code;
    }

    private ExitCode converse() {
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
}
