package trotter.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.pig.scripting.ScriptEngine;
import org.jspecify.annotations.Nullable;
import trotter.embed.ControlScript;
import trotter.embed.StatsCollector;
import trotter.language.source.ScriptException;
import trotter.session.Session;
import trotter.session.outcome.ExitCode;

/** Recognises a Python control script on the command line, and runs it. */
final class ControlScriptCommand {
    private ControlScriptCommand() {}

    /** The script's file, if it is a control script. */
    static @Nullable Path of(CommandArguments arguments, Path folder) {
        String script = arguments.script().orElse(null);
        if (arguments.has(Flag.EMBEDDED)) {
            String engine = arguments.value(Flag.EMBEDDED, "");
            if (!engine.equalsIgnoreCase("jython")
                    && !engine.equalsIgnoreCase("python")
                    && !engine.endsWith(".JythonScriptEngine")) {
                throw CommandArguments.usageError("control scripts in '" + engine
                        + "' are not supported; write them in Python, and use -g jython");
            }
            if (script == null) {
                throw CommandArguments.usageError("-g needs a script, as in: pig -g jython control.py");
            }
        } else if (script == null || script.endsWith(".pig") || !isPython(folder.resolve(script))) {
            return null;
        }
        if (arguments.has(Flag.CHECK) || arguments.has(Flag.DRY_RUN)) {
            throw CommandArguments.usageError(
                    "-check and -dryrun take Pig Latin; a control script's Pig Latin is known only once it runs");
        }
        return folder.resolve(script);
    }

    private static boolean isPython(Path file) {
        try {
            return ScriptEngine.getSupportedScriptLang(file.toString()) != null;
        } catch (IOException reportedLater) {
            return false;
        }
    }

    static ExitCode run(Path file, Session session, StatsCollector stats, CommandArguments arguments, Console console) {
        ExitCode code = session.start(arguments.values(Flag.PARAMETER), arguments.values(Flag.PARAMETER_FILE));
        Runnable summarise = () -> {
            console.summarise();
            console.startClock();
        };
        if (code != ExitCode.SUCCESS) {
            return code;
        }
        String written = arguments.scripts().get(0);
        Path local;
        try {
            local = written.contains(":/")
                    ? session.newDriver().registrations().localFiles(written).get(0)
                    : file;
        } catch (ScriptException missing) {
            console.failed(missing);
            return ExitCode.UNAVAILABLE;
        }
        return new ControlScript(session, stats, local, summarise).run(arguments.scripts());
    }
}
