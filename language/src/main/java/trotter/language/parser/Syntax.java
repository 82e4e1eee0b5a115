package trotter.language.parser;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;
import trotter.language.source.MappedText;
import trotter.language.source.Source;
import trotter.language.syntax.Statement;
import trotter.language.syntax.Term;
import trotter.language.type.Schema;

/** Parses pieces of Pig Latin, such as tokens, schemas and literals, for the prompt, loaders and functions. */
public final class Syntax {
    private Syntax() {}

    /** Whether text typed at a prompt can run, or be refused, without waiting for another line. */
    public static boolean isComplete(String input) {
        Parser parser = new Parser(new MappedText(new Source("input", input)), new AliasRenaming());
        List<Parser.Parsed> items = parser.parse();
        if (items.isEmpty() || !(items.get(items.size() - 1).item() instanceof Statement.Invalid error)) {
            return true;
        }
        // The text may have errors only because its parameters are not substituted yet, so an error must not end a
        // block early.
        return error.kind() != Statement.ErrorKind.UNTERMINATED
                && !(parser.wasCutShort() && (input.indexOf('$') >= 0 || input.indexOf('{') >= 0));
    }

    /** Where the statement starts that the end of a text is in, or would begin. */
    public static int lastStatement(String text) {
        // One more letter shows whether the last statement is still open.
        List<Parser.Parsed> items =
                new Parser(new MappedText(new Source("input", text + "x")), new AliasRenaming()).parse();
        Parser.Parsed last = items.isEmpty() ? null : items.get(items.size() - 1);
        return last == null || last.end() <= text.length() ? text.length() : last.start();
    }

    /** The tokens of any text, comments and invalid ones too. */
    public static List<Token> tokens(String text) {
        List<Token> tokens = new ArrayList<>();
        for (Token token = Lexer.next(text, 0); token.kind() != Token.Kind.END; token = Lexer.next(text, token.end())) {
            tokens.add(token);
        }
        return tokens;
    }

    /** Given the offset after DEFINE, the offset of the brace that opens a macro's body, or -1 if it is no macro. */
    public static int macroBody(String text, int afterDefine) {
        int count = 0;
        for (Token token = Lexer.next(text, afterDefine);
                token.kind() != Token.Kind.END;
                token = Lexer.next(text, token.end())) {
            if (token.kind() == Token.Kind.COMMENT) {
                continue;
            }
            if (token.is(";") || (++count == 2 && !token.is("("))) {
                return -1;
            }
            if (token.is("{")) {
                return token.start();
            }
        }
        return -1;
    }

    /**
     * Reads fields such as {@code id:int, name:chararray}. Parentheses around them all make one field, a tuple.
     *
     * @throws ScriptException with a place in the text
     */
    public static Schema schema(String text) {
        TokenCursor cursor = new TokenCursor(new MappedText(new Source("schema", text)));
        return whole(cursor, new SchemaParser(cursor, true).fields());
    }

    /**
     * Reads a literal such as {@code (1, 'a')} as a boxed value.
     *
     * @throws ScriptException with a place in the text
     */
    public static @Nullable Object constant(String text) {
        TokenCursor cursor = new TokenCursor(new MappedText(new Source("constant", text)));
        Term term = whole(cursor, new TermParser(cursor, new AliasRenaming()).term());
        if (term instanceof Term.Literal literal) {
            return literal.value();
        }
        throw Diagnostic.error("expected a constant", term.span()).exception();
    }

    private static <T> T whole(TokenCursor cursor, T result) {
        if (!cursor.at(Token.Kind.END)) {
            throw cursor.expected("nothing more").exception();
        }
        return result;
    }
}
