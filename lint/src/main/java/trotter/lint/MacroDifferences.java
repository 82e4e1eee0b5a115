package trotter.lint;

import static trotter.lint.Difference.ANY_STATEMENT;
import static trotter.lint.Difference.extension;
import static trotter.lint.Difference.on;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import trotter.language.parser.Characters;
import trotter.language.parser.Keywords;
import trotter.language.parser.Syntax;
import trotter.language.parser.Token;
import trotter.language.source.Span;
import trotter.language.syntax.Name;
import trotter.language.syntax.Operation;
import trotter.language.syntax.SchemaClause;
import trotter.language.syntax.Statement;
import trotter.language.syntax.Term;
import trotter.language.type.Field;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.session.command.GruntCommands;

/** What Apache Pig rejects in macros, imports and the lines that give parameters their values. */
final class MacroDifferences {
    private static final String HEADERS = "only-here/macros-take-any-word";
    private static final String BODIES = "only-here/macros-take-any-statement-and-name";
    private static final String VALUES = "only-here/a-declared-value-is-the-rest-of-its-line";

    /** A directive up to its value, which has no quotes. */
    private static final String BARE_VALUE = "%(?i:declare|default)[ \t]+\\w+[ \t]+(?![\\s'\"`])";

    private MacroDifferences() {}

    static List<Difference> all() {
        return List.of(
                extension(
                        "corners/a-macro-takes-a-negative-number",
                        "Apache Pig rejects a negative number as a macro's argument",
                        "put it in quotes",
                        on(MacroCall.class),
                        checked -> arguments(checked, token -> token.is("-"))),
                extension(
                        HEADERS,
                        "Apache Pig rejects a keyword, a * or a number with L or F as a macro's argument",
                        "put it in quotes",
                        on(MacroCall.class),
                        checked -> arguments(
                                checked,
                                token -> token.isKeyword()
                                        || token.is("*")
                                        || (token.kind() == Token.Kind.NUMBER
                                                && token.text().matches("(?i).*[lf]")))),
                extension(
                        HEADERS,
                        "Apache Pig takes the $ in this argument for a parameter, in spite of its backslash",
                        "build the text with CONCAT, so that no letter follows the $",
                        on(MacroCall.class),
                        checked -> arguments(
                                checked,
                                token -> token.kind() == Token.Kind.STRING
                                        && token.text().matches("(?s).*\\\\\\$[A-Za-z].*"))),
                extension(
                        HEADERS,
                        "Apache Pig does not find a relation whose name is passed in quotes",
                        "leave them out",
                        on(MacroCall.class),
                        checked -> arguments(
                                checked,
                                token -> token.kind() == Token.Kind.STRING
                                        && checked.nodes()
                                                .inputs()
                                                .contains(token.text().replace("'", "")))),
                Difference.inText(
                        HEADERS,
                        Finding.Kind.NOTE,
                        "Apache Pig rejects a keyword as the name of a macro or of its parameter",
                        Difference.PORTABLE + "choose another name",
                        text -> macros(text).flatMap(macro -> macro.keywords(text))),
                Difference.inText(
                        BODIES,
                        Finding.Kind.NOTE,
                        "Apache Pig cannot read this $ in a macro",
                        Difference.PORTABLE
                                + "pass a name such as s::f whole, put a letter after ${f}, and write a plain $ for \\$",
                        text -> macros(text).flatMap(macro -> macro.unreadable(text))),
                extension(
                        BODIES,
                        "Apache Pig rejects this in a macro or an imported file",
                        "move it to the script, put a REGISTER's path in quotes, or write an alias for @",
                        ANY_STATEMENT,
                        MacroDifferences::misplaced),
                extension(
                        BODIES,
                        "Apache Pig takes this field for a relation of the macro that has the same name",
                        "rename one of them",
                        on(MacroCall.class),
                        MacroDifferences::namedAsRelations),
                extension(
                        BODIES,
                        "after a dot, Apache Pig does not find a field by one of the macro's own aliases",
                        "name the field with AS first",
                        on(Term.Dereference.class),
                        checked -> checked.syntax(Term.Dereference.class)
                                .flatMap(field -> field.fields().stream())
                                .filter(field -> field instanceof Term.Named named
                                        && named.name().startsWith("macro_")
                                        && !named.span().text().matches("(?s)(macro_|\\$).*"))
                                .map(Term::span)),
                extension(
                        BODIES,
                        "Apache Pig needs this macro at the next command, and has not read it by then",
                        "move its DEFINE before the call",
                        on(MacroCall.class),
                        checked -> checked.macroCalls().stream()
                                .map(MacroCall::span)
                                .filter(call -> isDefinedTooLate(call, checked))),
                Difference.inText(
                        VALUES,
                        Finding.Kind.NOTE,
                        "Apache Pig rejects a value that has spaces and no quotes",
                        Difference.PORTABLE + "put it in quotes",
                        text -> directives(text, "(?!\\w+--)\\S+[ \t]+(?!--|/\\*)\\S")),
                Difference.inText(
                        VALUES,
                        Finding.Kind.DIFFERENCE,
                        "this value keeps its --; Apache Pig takes the rest of the line for a comment",
                        "put the value in quotes, and both agree",
                        text -> directives(text, "[A-Za-z_]\\w*--")));
    }

    /** A macro's definition, by the indexes of its DEFINE, of the brace that opens its body, and of the token after that body. */
    private record Definition(int define, int open, int end) {
        Stream<Span> keywords(WrittenText text) {
            return IntStream.range(define + 1, open)
                    .filter(at -> at == define + 1
                            ? text.get(at).isKeyword()
                            : Keywords.isReserved(text.get(at).key())
                                    && !(text.is(at, "returns") && text.is(at - 1, ")")))
                    .mapToObj(text::span);
        }

        /** Apache Pig cuts a body into tokens before it substitutes the arguments. */
        Stream<Span> unreadable(WrittenText text) {
            return IntStream.range(open, end)
                    .filter(at -> {
                        Span token = text.span(at);
                        String source = token.source().text();
                        return text.get(at).kind() == Token.Kind.STRING
                                ? token.text().replace("\\\\", "").contains("\\$")
                                : token.text().startsWith("$")
                                        && (source.startsWith("::", token.start() - 2)
                                                || UNDERSCORE
                                                        .matcher(source)
                                                        .region(token.start(), source.length())
                                                        .lookingAt());
                    })
                    .mapToObj(text::span);
        }
    }

    private static final Pattern UNDERSCORE = Pattern.compile("\\$\\{\\w+}_");

    private static Stream<Definition> macros(WrittenText text) {
        return text.where(at -> text.is(at, "define") && text.is(at + 2, "(")).flatMap(define -> {
            String source = define.source().text();
            int open = Syntax.macroBody(source, define.end());
            int end = open < 0 ? -1 : Characters.blockEnd(source, open);
            return end < 0
                    ? Stream.empty()
                    : Stream.of(new Definition(text.from(define.start()), text.from(open), text.from(end)));
        });
    }

    /** The directives whose bare values start as a pattern says. */
    private static Stream<Span> directives(WrittenText text, String value) {
        Pattern pattern = Pattern.compile(BARE_VALUE + value);
        return text.where(at -> text.is(at, "%")).filter(start -> {
            String source = start.source().text();
            return pattern.matcher(source)
                    .region(start.start(), source.length())
                    .lookingAt();
        });
    }

    private static Stream<Span> arguments(CheckedStatement checked, Predicate<Token> test) {
        List<Span> found = new ArrayList<>();
        for (MacroCall call : checked.macroCalls()) {
            for (int at : call.arguments()) {
                if (test.test(call.text().get(at))) {
                    found.add(call.text().span(at));
                }
            }
        }
        return found.stream();
    }

    /** Macros and imports go to Apache Pig's parser alone, which knows none of Grunt's commands. */
    private static Stream<Span> misplaced(CheckedStatement checked) {
        Statement statement = checked.statement();
        boolean inMacro = statement.span().call() != null;
        if (!inMacro && !checked.isImported()) {
            return Stream.empty();
        } else if (statement instanceof Statement.Register register) {
            return Stream.of(statement.span())
                    .filter(span -> inMacro || !register.path().span().text().startsWith("'"));
        } else if (isCommand(statement)) {
            return Stream.of(statement.span());
        }
        return checked.syntax(Operation.Previous.class)
                .filter(previous -> inMacro)
                .map(Operation::span);
    }

    static boolean isCommand(Statement statement) {
        return !(statement instanceof Statement.Assignment
                || statement instanceof Statement.Split
                || statement instanceof Statement.Store
                || statement instanceof Statement.Assert
                || statement instanceof Statement.DefineFunction
                || statement instanceof Statement.DefineCommand
                || statement instanceof Statement.Invalid);
    }

    private static Stream<Span> namedAsRelations(CheckedStatement checked) {
        List<Span> found = new ArrayList<>();
        // An AS may repeat the name of a relation which the macro has defined or read so far.
        for (SchemaClause clause : checked.nodes().all(SchemaClause.class)) {
            if (hasField(clause.schema(), checked.macroAliases())) {
                found.add(clause.span());
            }
        }
        // Apache Pig renames the alias that a statement defines in that statement's own expressions too.
        for (Name alias : checked.nodes().defined()) {
            String written = alias.span().text();
            for (Term.Named field : checked.nodes().all(Term.Named.class)) {
                if (field.name().equals(written)
                        && !alias.text().equals(written)
                        && checked.syntax(Term.Dereference.class)
                                .noneMatch(outer -> outer.fields().contains(field))) {
                    found.add(field.span());
                }
            }
        }
        return found.stream();
    }

    private static boolean hasField(Schema schema, Set<String> names) {
        for (Field field : schema.fields()) {
            if (names.contains(field.name())
                    || (!(field.type() instanceof MapType)
                            && hasField(field.type().inner(), names))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isDefinedTooLate(Span call, CheckedStatement checked) {
        Span body = checked.statement().span();
        return call.call() == null
                && body.source() == call.source()
                && body.start() > call.start()
                && checked.later()
                        .map(CheckedStatement::statement)
                        .takeWhile(later -> later.span().outermost().start() < body.start())
                        .anyMatch(later -> later instanceof Statement.Describe || GruntCommands.runsBatch(later));
    }
}
