package trotter.lint;

import static trotter.lint.Difference.changes;
import static trotter.lint.Difference.extension;
import static trotter.lint.Difference.on;
import static trotter.lint.Difference.stops;

import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import trotter.language.plan.Union;
import trotter.language.setting.Setting;
import trotter.language.source.Span;
import trotter.language.syntax.CommandKind;
import trotter.language.syntax.Name;
import trotter.language.syntax.Operation;
import trotter.language.syntax.Statement;
import trotter.language.syntax.Term;

/** Differences in commands, settings, parameters and STREAM. */
final class ScriptDifferences {
    private static final Class<trotter.language.plan.Stream> STREAM = trotter.language.plan.Stream.class;

    private static final Pattern USE = Pattern.compile("\\$\\{?([A-Za-z_]\\w*)");

    private ScriptDifferences() {}

    static List<Difference> all() {
        return List.of(
                changes(
                        "safety/a-declared-encoding-is-read",
                        "text is read in this encoding; Apache Pig reads only UTF-8",
                        "expect other results for text that is not ASCII",
                        on(Statement.SetProperty.class),
                        checked -> sets(checked, Setting.TEXT_ENCODING, "(?!utf-?8$).*")),
                changes(
                        "safety/strict-checks-stop-at-an-unreadable-value",
                        "an unreadable value stops the run; Apache Pig makes it null",
                        "leave this out while you compare results",
                        on(Statement.SetProperty.class),
                        checked -> Stream.concat(
                                sets(checked, Setting.CHECKS, "strict"), sets(checked, Setting.CHECK_VALUES, "stop"))),
                changes(
                        "batches/an-assert-is-checked-even-if-nothing-uses-it",
                        "this ASSERT is checked; Apache Pig skips it, as nothing after it reads the relation",
                        "make sure that it holds, or remove it",
                        on(Statement.Assert.class),
                        checked -> checked.syntax(Statement.Assert.class)
                                .filter(assertion -> checked.later()
                                        .allMatch(later -> later.statement() instanceof Statement.Assert
                                                || Collections.disjoint(
                                                        later.nodes().inputs(),
                                                        checked.nodes().inputs())))
                                .map(Statement::span)),
                stops(
                        "batches/rmf-leaves-the-working-folder-alone",
                        "the working folder is never removed; Apache Pig removes it",
                        "name what is to go; is a parameter empty?",
                        on(Statement.Command.class),
                        checked -> checked.syntax(Statement.Command.class)
                                .filter(command -> command.kind() == CommandKind.RM
                                        || command.kind() == CommandKind.RMF
                                        || isFs(command, "-rm|-rmr"))
                                .flatMap(command -> command.words().stream())
                                .filter(word -> word.text().matches("(\\.\\.?(/+|$))+|/+"))
                                .map(Name::span)),
                extension(
                        "files-and-output/fs-expands-local-globs-and-takes-odd-names",
                        "Apache Pig does not expand a pattern of local files",
                        "name each file, or their folder",
                        on(Statement.Command.class),
                        checked -> checked.syntax(Statement.Command.class)
                                .filter(command -> isFs(command, "-put|-copyFromLocal"))
                                .flatMap(command -> command.words().stream()
                                        .limit(command.words().size() - 1))
                                .filter(word -> word.text().contains("*"))
                                .map(Name::span)),
                changes(
                        "job-jars/a-line-end-separates-arguments",
                        "a line end separates the job's arguments; Apache Pig keeps it in an argument",
                        "put the arguments on one line, and both agree",
                        on(Operation.Native.class),
                        checked -> checked.syntax(Operation.Native.class)
                                .flatMap(job -> Stream.ofNullable(job.arguments()))
                                .filter(arguments -> arguments.text().strip().contains("\n"))
                                .map(Name::span)),
                changes(
                        "inspections/explain-prints-the-steps-of-the-script",
                        "EXPLAIN prints one plan; Apache Pig prints three of its own operators",
                        "change any program that reads the plan",
                        on(Statement.Explain.class),
                        checked -> checked.syntax(Statement.Explain.class).map(Statement::span)),
                changes(
                        "patterns/a-schema-calls-an-operator-in-parentheses-inline",
                        "this schema calls an operator in parentheses _inline1 and so on; Apache Pig has names such as 1-2",
                        "give the relation an alias if a program reads the names",
                        on(Statement.Describe.class),
                        checked -> checked.syntax(Statement.Describe.class)
                                .filter(describe -> checked.input().stream()
                                        .anyMatch(input ->
                                                input.schema().toString().contains("_inline")))
                                .map(Statement::span)),
                changes(
                        "inspections/illustrate-makes-up-no-row",
                        "ILLUSTRATE shows only real rows; Apache Pig makes some up",
                        "change any program that reads its tables",
                        on(Statement.Illustrate.class),
                        checked -> checked.syntax(Statement.Illustrate.class).map(Statement::span)),
                changes(
                        "parameters/escaped-and-plain-use-of-one-name-in-one-string",
                        "the plain use of this parameter is replaced; Apache Pig replaces the escaped one",
                        "check that the text is what you mean",
                        on(Term.Literal.class),
                        checked -> checked.syntax(Term.Literal.class)
                                .map(Term::span)
                                .filter(span -> span.text().contains("\\$")
                                        && span.text()
                                                .matches("(?s).*\\\\\\$([A-Za-z_]\\w*)\\b.*(?<!\\\\)\\$\\1\\b.*"))),
                changes(
                        "macros/later-declare-does-not-change-an-earlier-call",
                        "the macro sees the %declare in force at this call; Apache Pig gives it the script's last",
                        "pass the value as an argument of the macro",
                        on(MacroCall.class),
                        checked -> Stream.of(checked.statement().span())
                                .filter(span -> usesLaterDeclaration(span, checked.directives()))
                                .map(Span::outermost)),
                extension(
                        "java-functions/java-source-is-compiled-on-the-spot",
                        "Apache Pig does not compile a .java file",
                        "REGISTER a jar",
                        on(Statement.Register.class),
                        checked -> checked.syntax(Statement.Register.class)
                                .map(Statement.Register::path)
                                .filter(path -> path.text().endsWith(".java"))
                                .map(Name::span)),
                changes(
                        "stream-more/commands-after-a-semicolon-run",
                        "the whole command line runs; Apache Pig drops what follows the ';'",
                        "remove that part if it was never meant to run",
                        on(STREAM),
                        checked -> checked.ifPlan(
                                STREAM,
                                stream -> stream.command()
                                        .line()
                                        .replaceAll("'[^']*'|\"(\\\\.|[^\"\\\\])*+\"|\\\\.", "_")
                                        .matches("(?s).*;\\s*\\S.*"))),
                changes(
                        "stream-more/input-file-does-not-overwrite-a-file-of-that-name",
                        "INPUT and OUTPUT files are private to a task; in local mode Apache Pig uses the working folder",
                        "give a full path if anything else reads the file",
                        on(STREAM),
                        checked -> checked.ifPlan(
                                STREAM,
                                stream -> !stream.command().files().isEmpty()
                                        && !stream.command().sharesFiles())),
                changes(
                        "stream-more/one-command-sees-all-of-a-small-union",
                        "one command sees all of a small UNION; Apache Pig starts one for each input",
                        "this matters only if the command counts, sorts or remembers rows",
                        on(STREAM),
                        checked -> checked.ifPlan(STREAM, stream -> stream.input() instanceof Union)));
    }

    private static boolean isFs(Statement.Command command, String verbs) {
        return command.kind() == CommandKind.FS
                && command.words().stream()
                        .limit(1)
                        .anyMatch(verb -> verb.text().matches(verbs));
    }

    static Stream<Span> sets(CheckedStatement checked, Setting setting, String values) {
        return checked.syntax(Statement.SetProperty.class)
                .filter(set -> set.key() != null
                        && set.key().text().equals(setting.key())
                        && set.value() != null
                        && set.value().text().matches("(?i)" + values))
                .map(Statement::span);
    }

    private static boolean usesLaterDeclaration(Span statement, List<MatchResult> directives) {
        Span call = statement.outermost();
        return directives.size() > 1
                && USE.matcher(statement.text()).results().anyMatch(use -> {
                    List<MatchResult> own = directives.stream()
                            .filter(each -> each.group(2).equals(use.group(1)))
                            .toList();
                    return own.stream().anyMatch(earlier -> earlier.end() <= call.start())
                            && own.stream()
                                    .anyMatch(later -> later.start() >= call.end()
                                            && later.group(1).equalsIgnoreCase("declare"));
                });
    }
}
