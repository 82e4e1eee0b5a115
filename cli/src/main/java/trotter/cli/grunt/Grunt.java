package trotter.cli.grunt;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import org.jline.keymap.KeyMap;
import org.jline.reader.Candidate;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.reader.Widget;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStyle;
import trotter.language.source.Diagnostic;
import trotter.language.source.Source;
import trotter.session.Session;
import trotter.session.completion.Completer;
import trotter.session.completion.Completion;
import trotter.session.script.ScriptRequest;

/** The prompt on a terminal. JLine is known to this package alone, so a script never loads it. */
public record Grunt(Session session, Path home, boolean colour, Runner runner) {
    /** Runs what was entered, and reports on it. */
    public interface Runner {
        /** @param columns the terminal's width now */
        void run(Source input, int columns);
    }

    /** Apache Pig's {@code .pig_history} has another format, and is left to it. */
    private static final String HISTORY_FILE = ".trotter_history";

    private static final int HISTORY_ENTRIES = 5000;

    /** Returns at {@code quit} or Ctrl-D. */
    public void run(String greeting) {
        // Probing for grapheme clusters waits for an answer that many terminals never give.
        try (Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .provider("jni")
                .dumb(true)
                .graphemeCluster(false)
                .encoding(StandardCharsets.UTF_8)
                .build()) {
            // While a line is being read, JLine puts its own handler in place of this one.
            terminal.handle(Terminal.Signal.INT, signal -> {
                // The message then overwrites the ^C that the terminal echoed.
                terminal.writer().append('\r').flush();
                session.cancel();
            });
            terminal.writer().println(greeting);
            readAndRun(terminal, reader(terminal));
        } catch (IOException thrown) {
            throw Diagnostic.error("cannot use the terminal: " + thrown.getMessage(), null)
                    .exception();
        }
    }

    private void readAndRun(Terminal terminal, LineReader reader) {
        String prompt = new AttributedString("grunt> ", colour ? AttributedStyle.BOLD : AttributedStyle.DEFAULT)
                .toAnsi(terminal);
        int linesBefore = 0;
        while (!session.hasQuit()) {
            try {
                String input = reader.readLine(prompt);
                if (!input.isBlank()) {

                    runner.run(new Source("grunt", input + "\n", linesBefore + 1), terminal.getColumns());
                    linesBefore += (int) input.lines().count();
                }
            } catch (UserInterruptException dropped) {
                if (dropped.getPartialLine().isEmpty()) {
                    terminal.writer().println("Ctrl-D or quit leaves.");
                }
            } catch (EndOfFileException end) {
                return;
            }
        }
    }

    private LineReader reader(Terminal terminal) {

        LineReaderBuilder builder = LineReaderBuilder.builder()
                .terminal(terminal)
                .appName("grunt")
                .parser(new InputParser(session))
                .completer((reader, line, candidates) -> candidates.addAll(candidates(line.line(), line.cursor())))
                .highlighter((reader, text) -> colour ? SyntaxHighlighter.of(text) : new AttributedString(text))
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "    >> ")
                .variable(LineReader.HISTORY_SIZE, HISTORY_ENTRIES)
                .variable(LineReader.HISTORY_FILE_SIZE, HISTORY_ENTRIES)
                // Otherwise JLine takes ! and \ for its own.
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.INSERT_TAB, true)
                .option(LineReader.Option.LIST_PACKED, true);
        if (!colour) {
            builder.variable(LineReader.COMPLETION_STYLE_STARTING, "bold")
                    .variable(LineReader.COMPLETION_STYLE_DESCRIPTION, "faint");
        }
        Path history = home.resolve(HISTORY_FILE);
        try {
            makePrivate(history);
            builder.variable(LineReader.HISTORY_FILE, history);
        } catch (IOException | UnsupportedOperationException unusable) {
            terminal.writer()
                    .println("note: history is not kept, because '" + history + "' cannot be made a private file");
        }
        LineReader reader = builder.build();
        Attributes usual = terminal.getAttributes();
        Widget suspend = () -> suspend(terminal, usual);
        reader.getKeyMaps().values().forEach(keys -> keys.bind(suspend, KeyMap.ctrl('Z')));
        return reader;
    }

    private List<Candidate> candidates(String input, int cursor) {
        // A Ctrl-C that stopped the last statement must not stop this analysis too.
        session.context().cancellation().reset();
        ScriptRequest script = ScriptRequest.ofText(new Source("stdin", input), List.of(), List.of());
        return new Completer(session, script, cursor)
                .completions().stream().map(Grunt::candidate).toList();
    }

    /** JLine adds the space after a complete candidate itself. A path is listed without its folder. */
    private static Candidate candidate(Completion completion) {
        String text = completion.text();
        boolean complete = completion.suffix().equals(" ");
        String shown = text.substring(text.lastIndexOf('/', text.length() - 2) + 1);
        return new Candidate(
                complete ? text : text + completion.suffix(), shown, null, completion.detail(), null, null, complete);
    }

    /** Does what the terminal would do at Ctrl-Z if JLine had not turned its signals off. */
    private static boolean suspend(Terminal terminal, Attributes usual) {
        Attributes editing = terminal.getAttributes();
        terminal.setAttributes(usual);
        try {
            return new ProcessBuilder("sh", "-c", "kill -TSTP 0")
                            .start()
                            .onExit()
                            .join()
                            .exitValue()
                    == 0;
        } catch (IOException noShell) {
            return false;
        } finally {
            terminal.setAttributes(editing);
        }
    }

    private static void makePrivate(Path file) throws IOException {
        Set<PosixFilePermission> ownerOnly = PosixFilePermissions.fromString("rw-------");
        Files.newByteChannel(
                        file,
                        Set.of(StandardOpenOption.CREATE, StandardOpenOption.APPEND),
                        PosixFilePermissions.asFileAttribute(ownerOnly))
                .close();
        // It may be a link to /dev/null.
        if (Files.isRegularFile(file)) {
            Files.setPosixFilePermissions(file, ownerOnly);
        }
    }
}
