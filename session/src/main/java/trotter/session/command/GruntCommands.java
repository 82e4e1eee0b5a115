package trotter.session.command;

import java.util.EnumSet;
import java.util.List;
import trotter.language.analysis.Analyser;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.syntax.CommandKind;
import trotter.language.syntax.Name;
import trotter.language.syntax.Statement;
import trotter.session.state.SessionContext;

/** Grunt's commands that take plain words. */
public record GruntCommands(SessionContext context, Analyser analyser, List<Statement> history) {
    private static final String HELP = """
            Statements end with ';':
              a = LOAD 'file' [USING PigStorage(',')] [AS (name:type, ...)];
              b = FILTER, FOREACH, GROUP, JOIN, ORDER, LIMIT, DISTINCT, UNION, ...;
              STORE b INTO 'folder';
            Relations:
              show, summarize, dump, describe, explain or illustrate ALIAS; aliases, history [-n]
            Scripts and settings:
              run FILE, exec [FILE], set [KEY [VALUE]], register JAR, %declare NAME VALUE
            Files:
              ls, cd, pwd, cat, mkdir, cp, mv, rm, rmf, copyFromLocal, copyToLocal, fs -help
            Other:
              sh COMMAND, sql STATEMENT, clear, quit
            More: help join, help SUM, help topics, help functions
            """;

    /** Whether the pending STOREs run before a statement, because it reads data, can see files or asks for that. */
    public static boolean runsBatch(Statement statement) {
        if (statement instanceof Statement.Command command) {
            return !EnumSet.of(
                            CommandKind.ALIASES,
                            CommandKind.HISTORY,
                            CommandKind.HELP,
                            CommandKind.CLEAR,
                            CommandKind.QUIT)
                    .contains(command.kind());
        }
        return statement instanceof Statement.Dump
                || statement instanceof Statement.Show
                || statement instanceof Statement.Summarize
                || statement instanceof Statement.Illustrate
                || (statement instanceof Statement.RunScript run && run.file() == null);
    }

    /** Throws the errors that can be seen without running anything. */
    public static void check(Statement.Command command) {
        if (command.kind() == CommandKind.FS) {
            FsCommand.check(command.words().get(0));
        }
    }

    /** Changes the folder for a {@code cd} that is only analysed, since later locations start there. It need not exist yet. */
    public static void followCd(Statement.Command command, SessionContext context) {
        if (command.kind() == CommandKind.CD) {
            new FileCommands(context).cd(command.words(), false);
        }
    }

    public void run(Statement.Command command) {
        List<Name> words = command.words();
        switch (command.kind()) {
            case FS -> new FsCommand(context, words).run();
            case SH -> new Shell(context).sh(words);
            case SQL -> new Shell(context).sql(words);
            case CAT, LS, PWD, CD, MKDIR, CP, COPY_FROM_LOCAL, COPY_TO_LOCAL, MV, RM, RMF ->
                new FileCommands(context).run(command.kind(), words);
            case ALIASES ->
                context.results().println("aliases: " + analyser.aliases().keySet());
            case HISTORY -> printHistory(words.isEmpty());
            case HELP -> context.results().print(words.isEmpty() ? HELP : new HelpTopics().entry(words.get(0)));
            case CLEAR -> context.results().print("\033[H\033[2J");
            case KILL ->
                throw Diagnostic.error(
                                "there is no job '" + words.get(0).text() + "'",
                                words.get(0).span())
                        .withLabel("Ctrl-C stops a local job")
                        .exception();
            case QUIT -> throw new IllegalArgumentException(command.kind().word());
        }
    }

    private void printHistory(boolean numbered) {
        // A macro's statements stand there once, as their call.
        List<Span> typed = history.stream()
                .map(statement -> statement.span().outermost())
                .distinct()
                .toList();
        for (int at = 0; at < typed.size(); at++) {
            String text = typed.get(at).text();
            context.results()
                    .println((numbered ? (at + 1) + "   " : "")
                            + text
                            + (text.endsWith(";") || text.endsWith("}") ? "" : ";"));
        }
    }
}
