package trotter.language.parser;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.syntax.CommandKind;
import trotter.language.syntax.InspectOptions;
import trotter.language.syntax.Name;
import trotter.language.syntax.Operation;
import trotter.language.syntax.ScriptArguments;
import trotter.language.syntax.Statement;

/** Reads a Grunt command: plain words up to a line end or a semicolon. */
final class CommandParser {
    private static final int SHOWN_ROWS = 20;

    /** A table is aligned in memory. */
    private static final int MOST_SHOWN_ROWS = 10_000;

    private final TokenCursor cursor;
    private final AliasRenaming renaming;
    private final Token first;
    private final Deque<Token> words = new ArrayDeque<>();
    private final Span span;

    /** Takes the whole command from the cursor, so that an error in it needs no recovery. */
    CommandParser(TokenCursor cursor, AliasRenaming renaming) {
        this.cursor = cursor;
        this.renaming = renaming;
        this.first = cursor.next();
        String text = cursor.text();
        // SQL runs to its semicolon.
        boolean acrossLines = first.is("sql");
        int offset = first.end();
        while (true) {
            offset = Characters.spaceEnd(text, offset);
            int commentEnd = Characters.commentEnd(text, offset, true);
            if (commentEnd > offset) {
                offset = commentEnd;
            } else if (Characters.at(text, offset) == '\n' && (acrossLines || continuesRegister(offset))) {
                offset++;
            } else if (offset == text.length() || text.charAt(offset) == ';' || text.charAt(offset) == '\n') {
                break;
            } else {
                words.add(Lexer.token(Token.Kind.WORD, text, offset, wordEnd(text, offset)));
                offset = words.getLast().end();
            }
        }
        this.span = cursor.span(
                first.start(), words.isEmpty() ? first.end() : words.getLast().end());
        cursor.moveTo(Characters.at(text, offset) == ';' ? offset + 1 : offset);
    }

    private boolean continuesRegister(int lineEnd) {
        if (!first.is("register")) {
            return false;
        }
        Token next = Lexer.next(cursor.text(), lineEnd);
        return next.is("using") || next.is("as");
    }

    private int wordEnd(String text, int start) {
        int end = start;
        while (end < text.length() && !Characters.isSpace(text.charAt(end)) && text.charAt(end) != ';') {
            boolean quoted = text.charAt(end) == '\'' || (text.charAt(end) == '"' && first.is("sql"));
            int quoteEnd = quoted ? Characters.quoteEnd(text, end, false) : -1;
            end = Math.max(end + 1, quoteEnd);
            if (quoteEnd > 0 && Characters.commentEnd(text, end, true) > end) {
                break;
            }
        }
        return end;
    }

    /** The command that a token starts, in lower case and with shortcuts spelt out; or null. */
    static @Nullable String commandOf(Token token) {
        return switch (token.text()) {
            case "\\d" -> "dump";
            case "\\de" -> "describe";
            case "\\e" -> "explain";
            case "\\i" -> "illustrate";
            case "\\q" -> "quit";
            default -> Keywords.isCommand(token.key()) ? token.key() : null;
        };
    }

    Statement statement(String command) {
        Statement statement = switch (command) {
            case "dump" -> new Statement.Dump(relationOrLast(), span);
            case "show" -> show();
            case "summarize" -> new Statement.Summarize(relationOrLast(), span);
            case "describe" -> describe();
            case "explain", "illustrate" -> inspect(command.equals("explain"));
            case "run", "exec" -> runScript(command.equals("exec"));
            case "set" -> set();
            case "register" -> register();
            default -> plain(Objects.requireNonNull(Keywords.commandKind(command)));
        };
        if (!words.isEmpty()) {
            String fix = command.equals("set")
                    ? "write SET key 'value'; with quotes around a value that has spaces"
                    : "end the command with ';' or a new line";
            throw cursor.error(
                            "unexpected '" + words.getFirst().text() + "' after " + Keywords.upper(command),
                            words.getFirst())
                    .withLabel(fix)
                    .exception();
        }
        return statement;
    }

    private Statement plain(CommandKind kind) {
        if (!kind.takes(words.size())) {
            throw Diagnostic.error("wrong number of arguments for '" + kind.word() + "'", span)
                    .withLabel("write " + kind.usage())
                    .exception();
        }
        List<Name> names = words.stream().map(cursor::name).toList();
        words.clear();
        return new Statement.Command(kind, names, span);
    }

    private Operation relationOrLast() {
        return words.isEmpty() ? new Operation.Previous(span) : relation(words.remove());
    }

    private Operation relation(Token word) {
        if (word.text().equals("@")) {
            return new Operation.Previous(cursor.span(word));
        }
        Token alias = Lexer.next(cursor.text(), word.start());
        if (!alias.isWord()
                || (alias.end() < word.end()
                        && Characters.commentEnd(cursor.text(), alias.end(), false) <= alias.end())) {
            throw cursor.error("expected an alias, found '" + word.text() + "'", word)
                    .withLabel("give the relation an alias in a statement of its own, and name that")
                    .exception();
        }
        return new Operation.Reference(renaming.relation(cursor, alias), cursor.span(alias));
    }

    private Statement show() {
        boolean onlyCount = words.size() == 1 && words.getFirst().text().matches("\\d+");
        Operation relation = onlyCount ? new Operation.Previous(span) : relationOrLast();
        Token count = words.poll();
        int rows = count == null ? SHOWN_ROWS : count.text().matches("\\d{1,9}") ? Integer.parseInt(count.text()) : 0;
        if (count != null && (rows < 1 || rows > MOST_SHOWN_ROWS)) {
            throw cursor.error("SHOW takes a number of rows from 1 to 10000, not '" + count.text() + "'", count)
                    .withLabel("write SHOW alias 50, or DUMP alias for every row")
                    .exception();
        }
        return new Statement.Show(relation, rows, span);
    }

    private Statement describe() {
        int colons = words.isEmpty() ? -1 : words.getFirst().text().indexOf("::");
        if (colons <= 0) {
            return new Statement.Describe(relationOrLast(), null, span);
        }
        Token word = words.remove();
        Operation outer = new Operation.Reference(
                word.text().substring(0, colons), cursor.span(word.start(), word.start() + colons));
        return new Statement.Describe(
                outer,
                new Name(word.text().substring(colons + 2), cursor.span(word.start() + colons + 2, word.end())),
                span);
    }

    private Statement inspect(boolean explain) {
        ScriptArguments arguments = new ScriptArguments(new ArrayList<>(), new ArrayList<>());
        Name script = null;
        Name out = null;
        boolean brief = false;
        InspectOptions.Format format = InspectOptions.Format.TEXT;
        Operation relation = null;
        while (!words.isEmpty() && (relation == null || atOption())) {
            if (!atOption()) {
                relation = relation(words.remove());
                continue;
            }
            Token option = words.remove();
            switch (option.text().toLowerCase(Locale.ROOT)) {
                case "-script" -> script = required("a script after -script");
                case "-out" -> out = required("a path after -out");
                case "-brief" -> brief = true;
                case "-dot" -> format = InspectOptions.Format.DOT;
                case "-xml" -> format = InspectOptions.Format.XML;
                default -> parameter(option, arguments, "-script, -out, -brief, -dot, -xml, -param and -param_file");
            }
        }
        InspectOptions options = new InspectOptions(script, out, brief, format, arguments);
        return explain
                ? new Statement.Explain(relation, options, span)
                : new Statement.Illustrate(relation, options, span);
    }

    private Statement runScript(boolean isolated) {
        ScriptArguments arguments = new ScriptArguments(new ArrayList<>(), new ArrayList<>());
        boolean bare = isolated && words.isEmpty();
        while (atOption()) {
            parameter(words.remove(), arguments, "-param and -param_file");
        }
        return new Statement.RunScript(isolated, bare ? null : required("a script to run"), arguments, span);
    }

    private boolean atOption() {
        return !words.isEmpty() && words.getFirst().text().startsWith("-");
    }

    private void parameter(Token option, ScriptArguments arguments, String options) {
        if (option.text().equalsIgnoreCase("-param_file")) {
            arguments.files().add(required("a file after -param_file"));
        } else if (option.text().equalsIgnoreCase("-param")) {
            String assignment = required("name=value after -param").text();
            while (!words.isEmpty()
                    && (assignment.indexOf('=') < 0
                            ? words.getFirst().text().startsWith("=")
                            : assignment.indexOf('=') == assignment.length() - 1 && words.size() > 1 && !atOption())) {
                assignment += words.remove().text();
            }
            arguments.assignments().add(assignment);
        } else {
            throw cursor.error("unknown option '" + option.text() + "'", option)
                    .withNote("the options are " + options)
                    .exception();
        }
    }

    private Statement set() {
        Name key = words.isEmpty() ? null : unquoted(words.remove());
        if (words.size() > 1 && words.getFirst().text().equals("=")) {
            throw cursor.error("SET takes no '='", words.getFirst())
                    .withLabel("write SET key 'value';")
                    .exception();
        }
        return new Statement.SetProperty(key, words.isEmpty() ? null : unquoted(words.remove()), span);
    }

    private Statement register() {
        Name path = required("a jar or a script to register");
        Name language = accept("using") ? required("a language after USING") : null;
        Name namespace = language != null && accept("as") ? required("a namespace after AS") : null;
        return new Statement.Register(path, language, namespace, span);
    }

    private boolean accept(String keyword) {
        boolean found = !words.isEmpty() && words.getFirst().text().equalsIgnoreCase(keyword);
        if (found) {
            words.remove();
        }
        return found;
    }

    private Name required(String what) {
        if (words.isEmpty()) {
            throw Diagnostic.error("expected " + what, span).exception();
        }
        return unquoted(words.remove());
    }

    private Name unquoted(Token word) {
        if (!word.text().startsWith("'")) {
            return cursor.name(word);
        }
        if (word.text().length() < 2 || !word.text().endsWith("'")) {
            throw cursor.error("this string is never closed", word)
                    .withLabel("add the closing quote (') on the same line")
                    .exception();
        }
        return new Name(word.inside(), cursor.span(word));
    }
}
