package trotter.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/** A parsed command line. */
final class CommandArguments {
    private final CommandLine line;
    private final @Nullable String statements;

    private CommandArguments(CommandLine line, @Nullable String statements) {
        this.line = line;
        this.statements = statements;
    }

    static CommandArguments parse(List<String> arguments) {
        List<String> flags = new ArrayList<>();
        String statements = null;
        for (int at = 0; at < arguments.size() && statements == null; at++) {
            String word = arguments.get(at);
            if (List.of("-e", "-execute", "--execute").contains(word) && at + 1 < arguments.size()) {
                statements = String.join(" ", arguments.subList(at + 1, arguments.size()));
            } else if (word.startsWith("-D") && word.length() > 2) {
                flags.addAll(List.of("-D", word.substring(2)));
            } else {
                flags.add(word);
            }
        }
        CommandArguments parsed = new CommandArguments(parseFlags(flags), statements);
        for (Flag flag : Flag.values()) {
            boolean forEditor = flag == Flag.JARS && parsed.has(Flag.LSP);
            if (flag.command != null && parsed.has(flag) && !parsed.has(flag.command) && !forEditor) {
                throw usageError("-" + flag.word + " works only with -" + flag.command.word);
            }
        }
        return parsed;
    }

    private static CommandLine parseFlags(List<String> words) {
        Options options = new Options();
        for (Flag flag : Flag.values()) {
            options.addOption(flag.option());
        }
        try {
            return new WholeFlagParser().parse(options, words.toArray(new String[0]));
        } catch (UnrecognizedOptionException unknown) {
            List<String> known =
                    Arrays.stream(Flag.values()).map(flag -> "-" + flag.word).toList();
            throw Diagnostic.error("unknown flag '" + unknown.getOption() + "'", null)
                    .withNearest(unknown.getOption(), known)
                    .exception();
        } catch (MissingArgumentException missing) {
            throw usageError("-" + missing.getOption().getLongOpt() + " needs a value after it");
        } catch (ParseException other) {
            throw usageError(String.valueOf(other.getMessage()));
        }
    }

    /** @param takesArguments whether further words are for the script itself */
    void checkOneScript(boolean takesArguments) {
        List<String> scripts = scripts();
        if (statements != null && !scripts.isEmpty()) {
            throw usageError("give either a script, '" + scripts.get(0) + "', or -e, but not both");
        }
        if (scripts.size() > 1 && !takesArguments) {
            String extra = scripts.get(0).contains("=") ? scripts.get(0) : scripts.get(1);
            throw Diagnostic.error("unexpected argument '" + extra + "'", null)
                    .withNote(
                            "pig runs one script; each parameter needs its own -p, and a value with spaces needs quotes")
                    .exception();
        }
    }

    static ScriptException usageError(String message) {
        return Diagnostic.error(message, null).exception();
    }

    /** Whether {@link CheckCommand} runs. Asking that class would load the linter's in every run. */
    boolean asksForBulkCheck(Path folder) {
        List<String> scripts = scripts();
        return has(Flag.CHECK)
                && !has(Flag.DRY_RUN)
                && !has(Flag.EMBEDDED)
                && statements().isEmpty()
                && !scripts.isEmpty()
                && (scripts.size() > 1
                        || has(Flag.JSON)
                        || has(Flag.JARS)
                        || Files.isDirectory(folder.resolve(scripts.get(0))));
    }

    boolean has(Flag flag) {
        return line.hasOption(flag.word);
    }

    List<String> values(Flag flag) {
        return has(flag) ? List.of(line.getOptionValues(flag.word)) : List.of();
    }

    /** The last value given, or the fallback. */
    String value(Flag flag, String fallback) {
        List<String> values = values(flag);
        return values.isEmpty() ? fallback : values.get(values.size() - 1);
    }

    /** The script's file, which is also the topic after {@code -help}. */
    Optional<String> script() {
        return scripts().isEmpty() ? Optional.empty() : Optional.of(scripts().get(0));
    }

    /** The script's name in messages: its file, {@code -e} or {@code stdin}. */
    String scriptName() {
        return script().orElse(statements == null ? "stdin" : "-e");
    }

    /** What followed {@code -e}. */
    Optional<String> statements() {
        return Optional.ofNullable(statements);
    }

    /** The value of {@code -f}, followed by the arguments that are not flags. */
    List<String> scripts() {
        List<String> scripts = new ArrayList<>(values(Flag.FILE));
        scripts.addAll(line.getArgList());
        return scripts;
    }

    /**
     * Does not split a word into one-letter flags. Otherwise a misspelt {@code -dryrn} would mean {@code -d ryrn}, and
     * the script would run.
     */
    @SuppressWarnings("deprecation") // The builder cannot make a subclass.
    private static final class WholeFlagParser extends DefaultParser {
        WholeFlagParser() {
            super(false);
        }

        @Override
        protected void handleConcatenatedOptions(String token) throws ParseException {
            throw new UnrecognizedOptionException(token, token);
        }
    }
}
