package trotter.language.parser;

import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;
import trotter.language.source.Suggestions;

/** Adds advice to a syntax error, based on what people who type the unexpected token usually mean. */
final class SyntaxAdvice {
    private SyntaxAdvice() {}

    static Diagnostic expected(TokenCursor cursor, String what) {
        Token found = cursor.peek();
        Token previous = cursor.previous();
        if (found.kind() == Token.Kind.INVALID) {
            return invalid(cursor, found);
        }
        if (previous.is(",") && (found.is(";") || found.is(")") || found.is("}") || found.is("]"))) {
            return cursor.error("expected " + what + " after the comma", previous)
                    .withLabel("remove this comma");
        }
        if (found.kind() == Token.Kind.END) {
            return Diagnostic.error(
                    "expected " + what + ", but the script ends", cursor.span(previous.end(), previous.end()));
        }
        return cursor.error("expected " + what + ", found " + quoted(found), found)
                .withLabel(fix(found, cursor.peek(1)));
    }

    /** The advice for an unexpected token where a statement should end. */
    static Diagnostic unfinished(TokenCursor cursor) {
        Diagnostic unexpected = cursor.expected("';'");
        Token found = cursor.peek();
        if (cursor.at(Token.Kind.END) || (cursor.atLineStart() && startsStatement(cursor))) {
            int end = cursor.previous().end();
            return Diagnostic.error("missing ';' at the end of the statement", cursor.span(end, end))
                    .withLabel("add ';' here");
        }
        if (found.kind() == Token.Kind.INVALID) {
            return unexpected;
        }
        String fix = fix(found, cursor.peek(1));
        if (fix != null) {
            return cursor.error("unexpected " + quoted(found), found).withLabel(fix);
        }
        if (found.is(")") || found.is("]") || found.is("}")) {
            return unexpected.withLabel("this closes nothing");
        }
        if (found.is("over")) {
            return unexpected.withLabel("OVER goes straight after a call, as in SUM(x) OVER (ORDER BY y) AS total");
        }
        if (found.is("using")) {
            return unexpected.withLabel("USING goes before AS, PARTITION BY and PARALLEL");
        }
        if (Keywords.OPERATORS.contains(found.key())) {
            return unexpected.withLabel(
                    "each operator is a statement of its own: b = " + Keywords.upper(found.key()) + " a ...;");
        }
        return unexpected
                .withLabel("is a comma, an operator or AS missing before this?")
                .withNearest(found.text(), List.of("USING", "AS", "PARALLEL", "DESC", "AND", "MATCHES"));
    }

    /** Whether the next tokens can hardly be anything but the start of a statement. */
    static boolean startsStatement(TokenCursor cursor) {
        Token first = cursor.peek();
        Token second = cursor.peek(1);
        return first.is("=>")
                || first.is("generate")
                || Keywords.STATEMENTS.contains(first.key())
                || (first.isWord()
                        && (second.is("=")
                                || (Keywords.isCommand(first.key()) && !second.is(",") && !second.is("as"))));
    }

    static Diagnostic reserved(TokenCursor cursor, Token word, String what) {
        return cursor.error("expected " + what + ", but '" + word.text() + "' is a reserved word", word)
                .withLabel("if it is meant as a name, choose another, such as " + word.text() + "_1");
    }

    static Diagnostic unquoted(TokenCursor cursor, String what) {
        Token found = cursor.peek();
        if (!(found.isName()
                || found.is("/")
                || found.is(".")
                || found.is("..")
                || found.kind() == Token.Kind.NUMBER)) {
            return cursor.expected(what + " in single quotes");
        }
        String text = cursor.text();
        int end = found.end();
        while (end < text.length() && !Characters.isSpace(text.charAt(end)) && ";,)".indexOf(text.charAt(end)) < 0) {
            end++;
        }
        return Diagnostic.error(what + " needs single quotes", cursor.span(found.start(), end))
                .withLabel("write '" + text.substring(found.start(), end) + "'");
    }

    /** A first word that is no command, or a word after {@code alias =} that is no operator. */
    static Diagnostic unknownWord(TokenCursor cursor, String what, List<String> known) {
        Token word = cursor.peek();
        Diagnostic error = cursor.error("unknown " + what + " '" + word.text() + "'", word);
        String fix = switch (word.key()) {
            case "select" -> "to choose columns, write b = FOREACH a GENERATE x, y;";
            case "sort" -> "to sort, write b = ORDER a BY x;";
            case "for" -> "FOREACH is one word";
            case "left", "right", "full", "inner" ->
                "write j = JOIN a BY x LEFT OUTER, b BY y; with no word for an inner join";
            case "insert", "save", "write" -> "to write a relation, use STORE a INTO 'folder';";
            case "create", "read" -> "to read a file, write a = LOAD 'file' AS (x:int);";
            case "print", "echo" -> "to print a relation, write DUMP a;";
            case "generate" -> "GENERATE belongs to FOREACH: b = FOREACH a GENERATE x;";
            case "flatten" -> "FLATTEN belongs to FOREACH: b = FOREACH a GENERATE FLATTEN(x);";
            default -> null;
        };
        String meant = switch (word.key()) {
            case "desc" -> "describe";
            case "exit" -> "quit";
            case "declare", "default" -> "%" + word.key();
            default -> Suggestions.nearest(word.text(), known).orElse(null);
        };
        return fix != null
                ? error.withLabel(fix)
                : error.withLabel(fix(word, cursor.peek(1))).withSuggestion(word.text(), meant);
    }

    private static @Nullable String fix(Token found, Token next) {
        return switch (found.key()) {
            case "=" -> "to compare, write ==";
            case "<>" -> "write != for 'not equal'";
            case "&&", "&" -> "write AND";
            case "||", "|" -> "write OR, or CONCAT(a, b) to join text";
            case "!" -> "write NOT";
            case "?" -> "put the whole choice in parentheses: (condition ? a : b)";
            case "//", "#" -> "a comment starts with --";
            case "::" -> "write the name without spaces, as in a::x";
            case "$" -> "a position is $ and a number, as in $0";
            case "where", "having" -> "to choose rows, write b = FILTER a BY condition;";
            case "from" -> "the input comes first: b = FOREACH a GENERATE x, y;";
            case "on" -> "give each input its key: JOIN a BY x, b BY y";
            case "like", "rlike", "regexp" -> "write MATCHES with a regular expression, as in name MATCHES 'A.*'";
            case "between" -> "write x >= low AND x <= high";
            case "leftouter", "rightouter", "fullouter" ->
                "write two words: " + Keywords.upper(found.key().replace("outer", " outer"));
            case "not" ->
                next.is("in") || next.is("matches")
                        ? "NOT goes first: NOT x " + Keywords.upper(next.key()) + " ..."
                        : null;
            default -> null;
        };
    }

    private static Diagnostic invalid(TokenCursor cursor, Token token) {
        String text = token.text();
        char first = text.charAt(0);
        if (first == '\'' || first == '`') {
            return cursor.error(first == '`' ? "this command is never closed" : "this string is never closed", token)
                    .withLabel(
                            first == '`' ? "add the closing backtick" : "add the closing quote (') on the same line");
        }
        if (first == '"') {
            return cursor.error("strings take single quotes", token)
                    .withLabel("write '" + text.replace("\"", "").replace("'", "\\'") + "'");
        }
        if (text.startsWith("/*")) {
            return Diagnostic.error("this comment is never closed", cursor.span(token.start(), token.start() + 2))
                    .withLabel("end it with */");
        }
        if (Lexer.isTypographicQuote(first)) {
            return cursor.error("typographic quote " + text + " in the script", token)
                    .withLabel("write the plain single quote (')");
        }
        if (first == '_') {
            return cursor.error("a name cannot start with '_'", token).withLabel("start it with a letter");
        }
        String code = "U+%04X".formatted(text.codePointAt(0));
        String fix = Character.isSpaceChar(first)
                ? "replace it with an ordinary space"
                : "remove it, or put it inside a string";
        return cursor.error(
                        "unexpected character '" + Character.toString(text.codePointAt(0)) + "' (" + code + ")", token)
                .withLabel(fix);
    }

    private static String quoted(Token token) {
        return switch (token.kind()) {
            case STRING -> "a string";
            case COMMAND -> "a command in backticks";
            default -> "'" + token.text() + "'";
        };
    }
}
