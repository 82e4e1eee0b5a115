package trotter.language.parser;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;
import trotter.language.syntax.CommandClause;
import trotter.language.syntax.FunctionClause;
import trotter.language.syntax.Name;

/** Reads the functions after USING and DEFINE, and the commands that DEFINE gives to STREAM. */
final class FunctionParser {
    private FunctionParser() {}

    /** A function's or class's name. Any word may be a part of it, since Java packages know nothing of Pig's keywords. */
    static Name dottedName(TokenCursor cursor) {
        Token first = cursor.peek();
        StringBuilder name = new StringBuilder();
        while (true) {
            if (!cursor.peek().isWord()) {
                Diagnostic error = cursor.expected("a function's name");
                throw (cursor.at(Token.Kind.STRING)
                                ? error.withLabel("write it without quotes, as in PigStorage(',')")
                                : error)
                        .exception();
            }
            name.append(cursor.next().text());
            if (!cursor.at(".") && !cursor.at("$")) {
                return new Name(name.toString(), cursor.from(first));
            }
            name.append(cursor.next().text());
        }
    }

    /** {@code USING function}, if it is next. */
    static @Nullable FunctionClause using(TokenCursor cursor) {
        return cursor.accept("using") ? function(cursor) : null;
    }

    static FunctionClause function(TokenCursor cursor) {
        Token first = cursor.peek();
        Name name = dottedName(cursor);
        List<String> arguments = cursor.accept("(") ? cursor.listUntil(")", () -> argument(cursor)) : List.of();
        return new FunctionClause(name, arguments, cursor.from(first));
    }

    /** Only here may a string span lines: it is often a schema. */
    private static String argument(TokenCursor cursor) {
        Token token = cursor.peek();
        if (token.kind() == Token.Kind.INVALID && token.text().startsWith("'")) {
            int end = Characters.quoteEnd(cursor.text(), token.start(), true);
            Token after = end < 0 ? token : Lexer.next(cursor.text(), end);
            if (after.is(",") || after.is(")")) {
                cursor.moveTo(end);
                return LiteralValues.string(cursor, Lexer.token(Token.Kind.STRING, cursor.text(), token.start(), end));
            }
        }
        if (token.is(",") && cursor.peek(1).is(")")) {
            throw cursor.error("an argument needs single quotes", token)
                    .withLabel("write ','")
                    .exception();
        }
        return cursor.string("an argument here").text();
    }

    /** The text between the backticks of the next token. */
    static Name backticks(TokenCursor cursor) {
        Token token = cursor.next();
        return new Name(token.inside(), cursor.span(token));
    }

    static CommandClause command(TokenCursor cursor) {
        Token first = cursor.peek();
        Name command = backticks(cursor);
        List<CommandClause.Channel> inputs = List.of();
        List<CommandClause.Channel> outputs = List.of();
        List<Name> ship = null;
        List<Name> cache = List.of();
        Name errorFolder = null;
        Integer errorLimit = null;
        Set<String> seen = new HashSet<>();
        while (List.of("input", "output", "ship", "cache", "stderr")
                .contains(cursor.peek().key())) {
            Token option = cursor.next();
            if (!seen.add(option.key())) {
                throw cursor.error(Keywords.upper(option.key()) + " is given twice", option)
                        .withLabel("list all its items in one clause")
                        .exception();
            }
            Token open = cursor.expect("(");
            switch (option.key()) {
                case "input" -> inputs = cursor.listUntil(")", () -> channel(cursor, "stdin"));
                case "output" -> outputs = cursor.listUntil(")", () -> channel(cursor, "stdout"));
                case "ship" -> ship = paths(cursor);
                case "cache" -> cache = paths(cursor);
                default -> {
                    errorFolder = cursor.at(")") ? null : cursor.string("a folder");
                    errorLimit = cursor.accept("limit") ? cursor.wholeNumber("a number of tasks") : null;
                    cursor.close(open, ")");
                }
            }
        }
        return new CommandClause(command, inputs, outputs, ship, cache, errorFolder, errorLimit, cursor.from(first));
    }

    /** The paths after an opening parenthesis. */
    static List<Name> paths(TokenCursor cursor) {
        return cursor.listUntil(")", () -> cursor.string("a path"));
    }

    private static CommandClause.Channel channel(TokenCursor cursor, String standard) {
        Token first = cursor.peek();
        Name file = cursor.accept(standard) ? null : cursor.string("a file other than " + standard);
        return new CommandClause.Channel(file, using(cursor), cursor.from(first));
    }
}
