package trotter.language.parser;

/**
 * A piece of Pig Latin.
 *
 * @param key a word in lower case, or a symbol; otherwise empty
 */
public record Token(Kind kind, int start, int end, String text, String key) {
    /** {@code POSITION} is {@code $3}, and {@code COMMAND} is text in backticks. */
    public enum Kind {
        WORD,
        NUMBER,
        STRING,
        POSITION,
        COMMAND,
        SYMBOL,
        COMMENT,
        INVALID,
        END
    }

    /** Whether this is the given symbol, or the given lower-case word in any case. */
    public boolean is(String wordOrSymbol) {
        return key.equals(wordOrSymbol);
    }

    public boolean isKeyword() {
        return Keywords.isKeyword(key);
    }

    boolean isWord() {
        return kind == Kind.WORD;
    }

    /** Whether this can be an alias or a field's name. */
    boolean isName() {
        return isWord() && !Keywords.isReserved(key);
    }

    /** The text inside the quotes or backticks. */
    String inside() {
        return text.substring(1, text.length() - 1);
    }
}
