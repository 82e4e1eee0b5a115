package trotter.language.parser;

import static trotter.language.parser.Characters.at;
import static trotter.language.parser.Characters.isDigit;
import static trotter.language.parser.Characters.wordEnd;

import java.util.Locale;

/** Cuts text into tokens. It never fails: what it cannot read is an invalid token, for {@link SyntaxAdvice} to explain. */
final class Lexer {
    /** The last five are not Pig Latin, but get better messages as one token. */
    private static final String[] PAIRS = {"==", "!=", "<=", ">=", "=>", "..", "<>", "&&", "||", "//", "::"};

    private static final String SYMBOLS = "()[]{},;:.#?@=<>+-*/%$!&|";
    private static final String TYPOGRAPHIC_QUOTES = "‘’“”´";

    private Lexer() {}

    /** The first token at or after an offset. */
    static Token next(String text, int offset) {
        int start = offset;
        while (Characters.isSpace(at(text, start))) {
            start++;
        }
        if (start >= text.length()) {
            return token(Token.Kind.END, text, text.length(), text.length());
        }
        int commentEnd = Characters.commentEnd(text, start, false);
        if (commentEnd != start) {
            return commentEnd < 0
                    ? token(Token.Kind.INVALID, text, start, text.length())
                    : token(Token.Kind.COMMENT, text, start, commentEnd);
        }
        char first = text.charAt(start);
        char second = at(text, start + 1);
        if (Characters.startsName(text, start)) {
            return word(text, start);
        }
        if (isDigit(first) || (first == '.' && isDigit(second))) {
            return number(text, start);
        }
        if (first == '$' && isDigit(second)) {
            return token(Token.Kind.POSITION, text, start, digitsEnd(text, start + 1));
        }
        if (first == '\'' || first == '`' || first == '"') {
            return quoted(text, start);
        }
        if (first == '_' || first == '\\') {
            return token(Token.Kind.INVALID, text, start, wordEnd(text, start + 1));
        }
        if (SYMBOLS.indexOf(first) < 0) {
            return token(Token.Kind.INVALID, text, start, text.offsetByCodePoints(start, 1));
        }
        for (String pair : PAIRS) {
            if (pair.charAt(0) == first && pair.charAt(1) == second) {
                return new Token(Token.Kind.SYMBOL, start, start + 2, pair, pair);
            }
        }
        String symbol = String.valueOf(first);
        return new Token(Token.Kind.SYMBOL, start, start + 1, symbol, symbol);
    }

    static boolean isTypographicQuote(char character) {
        return TYPOGRAPHIC_QUOTES.indexOf(character) >= 0;
    }

    private static Token word(String text, int start) {
        int end = Characters.nameEnd(text, start);
        while (text.startsWith("::", end) && Characters.startsName(text, end + 2)) {
            end = Characters.nameEnd(text, end + 2);
        }
        String word = text.substring(start, end);
        return new Token(Token.Kind.WORD, start, end, word, word.toLowerCase(Locale.ROOT));
    }

    private static Token number(String text, int start) {
        int end = digitsEnd(text, start);
        if (at(text, end) == '.' && isDigit(at(text, end + 1))) {
            end = digitsEnd(text, end + 1);
        }
        if (at(text, end) == 'e' || at(text, end) == 'E') {
            int digits = at(text, end + 1) == '+' || at(text, end + 1) == '-' ? end + 2 : end + 1;
            if (isDigit(at(text, digits))) {
                end = digitsEnd(text, digits);
            }
        }
        // A keyword may touch a number, as in 1AND; any other letters are its suffix, right or wrong.
        int suffixEnd = wordEnd(text, end);
        boolean keyword = Keywords.isKeyword(text.substring(end, suffixEnd).toLowerCase(Locale.ROOT));
        return token(Token.Kind.NUMBER, text, start, keyword ? end : suffixEnd);
    }

    private static Token quoted(String text, int start) {
        char quote = text.charAt(start);
        int end = Characters.quoteEnd(text, start, quote == '`');
        if (end < 0) {
            return token(Token.Kind.INVALID, text, start, Characters.lineEnd(text, start));
        }
        Token.Kind kind = switch (quote) {
            case '\'' -> Token.Kind.STRING;
            case '`' -> Token.Kind.COMMAND;
            default -> Token.Kind.INVALID;
        };
        return token(kind, text, start, end);
    }

    private static int digitsEnd(String text, int start) {
        int end = start;
        while (isDigit(at(text, end))) {
            end++;
        }
        return end;
    }

    static Token token(Token.Kind kind, String text, int start, int end) {
        return new Token(kind, start, end, text.substring(start, end), "");
    }
}
