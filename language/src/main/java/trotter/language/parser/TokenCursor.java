package trotter.language.parser;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;
import trotter.language.source.MappedText;
import trotter.language.source.Span;
import trotter.language.syntax.Name;

/** The parser's place in the text. Tokens are read on demand, since a Grunt command's words are not tokens. */
final class TokenCursor {
    static final int MAXIMUM_DEPTH = 1000;

    private final MappedText text;
    private final List<Token> tokens = new ArrayList<>();
    private int index;
    private int lexed;
    private Token previous = new Token(Token.Kind.END, 0, 0, "", "");
    private int depth;
    private boolean ranOut;

    TokenCursor(MappedText text) {
        this.text = text;
    }

    String text() {
        return text.text();
    }

    /** Goes on from an offset, as if what is before it had just been read. */
    void moveTo(int offset) {
        tokens.clear();
        index = 0;
        lexed = offset;
        previous = new Token(Token.Kind.END, offset, offset, "", "");
    }

    void startStatement() {
        moveTo(previous.end());
        depth = 0;
        ranOut = false;
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        while (tokens.size() <= index + ahead) {
            Token token = Lexer.next(text(), lexed);
            lexed = token.end();
            if (token.kind() != Token.Kind.COMMENT) {
                tokens.add(token);
            }
        }
        return tokens.get(index + ahead);
    }

    Token previous() {
        return previous;
    }

    Token next() {
        previous = peek();
        index++;
        return previous;
    }

    boolean at(String key) {
        return peek().is(key);
    }

    boolean at(Token.Kind kind) {
        return peek().kind() == kind;
    }

    boolean accept(String key) {
        boolean found = at(key);
        if (found) {
            next();
        }
        return found;
    }

    Token expect(String key) {
        return expect(key, null);
    }

    /** @param form how the statement is written, shown if the token is missing */
    Token expect(String key, @Nullable String form) {
        if (!accept(key)) {
            Diagnostic error = expected(Characters.isLetter(key.charAt(0)) ? Keywords.upper(key) : "'" + key + "'");
            if (error.label() == null) {
                error = error.withNearest(peek().text(), List.of(Keywords.upper(key)));
            }
            throw (form == null ? error : error.withNote("the form is: " + form)).exception();
        }
        return previous;
    }

    void endStatement() {
        if (!accept(";")) {
            throw SyntaxAdvice.unfinished(this).exception();
        }
    }

    /** Reads the partner of an opening bracket. */
    void close(Token open, String bracket) {
        if (!accept(bracket)) {
            throw expected("'" + bracket + "'")
                    .withNote("the '" + open.text() + "' at " + span(open) + " is still open")
                    .exception();
        }
    }

    /** One or more items with commas between. */
    <T> List<T> list(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(","));
        return List.copyOf(items);
    }

    /** Any number of items up to the partner of a bracket that has just been read. */
    <T> List<T> listUntil(String bracket, Supplier<T> item) {
        Token open = previous;
        List<T> items = at(bracket) ? List.of() : list(item);
        close(open, bracket);
        return items;
    }

    /** An alias, or another name that the script makes up. */
    Name name(String what) {
        if (peek().isName()) {
            return name(next());
        }
        throw (peek().isWord() ? SyntaxAdvice.reserved(this, peek(), what) : expected(what)).exception();
    }

    Name name(Token token) {
        return new Name(token.text(), span(token));
    }

    Name string(String what) {
        if (!at(Token.Kind.STRING)) {
            throw SyntaxAdvice.unquoted(this, what).exception();
        }
        Token token = next();
        return new Name(LiteralValues.string(this, token), span(token));
    }

    int wholeNumber(String what) {
        if (at(Token.Kind.NUMBER) && LiteralValues.number(this, peek(), false) instanceof Integer number) {
            next();
            return number;
        }
        throw expected(what).exception();
    }

    /** The error for an unexpected next token. */
    Diagnostic expected(String what) {
        ranOut = at(Token.Kind.END) || (at(Token.Kind.INVALID) && peek().text().startsWith("/*"));
        return SyntaxAdvice.expected(this, what);
    }

    /** Whether the last error was an unexpected end of the text. */
    boolean ranOut() {
        return ranOut;
    }

    /** Whether a line ends between the last token and the next. */
    boolean atLineStart() {
        for (int i = previous.end(); i < peek().start(); i++) {
            if (text().charAt(i) == '\n') {
                return true;
            }
        }
        return false;
    }

    /** Counts one level of nesting, until {@link #leave}. The outermost level is not nested in anything. */
    void enter() {
        if (depth++ > MAXIMUM_DEPTH) {
            throw error("nesting is deeper than the limit of 1,000 levels", peek())
                    .withNote("give the inner parts aliases of their own")
                    .exception();
        }
    }

    void leave() {
        depth--;
    }

    Diagnostic error(String message, Token token) {
        return Diagnostic.error(message, span(token));
    }

    Span span(Token token) {
        return span(token.start(), token.end());
    }

    Span span(int start, int end) {
        return text.span(start, end);
    }

    /** From a token to the last one read. */
    Span from(Token first) {
        return span(first.start(), previous.end());
    }
}
