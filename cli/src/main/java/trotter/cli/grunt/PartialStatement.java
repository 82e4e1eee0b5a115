package trotter.cli.grunt;

import java.util.ArrayList;
import java.util.List;
import trotter.language.parser.Keywords;
import trotter.language.parser.Syntax;
import trotter.language.parser.Token;

/**
 * The statement that is being typed, up to the cursor.
 *
 * @param earlier the text of the statements before it
 * @param before its tokens before the word
 * @param word the name, path or setting that the cursor ends, perhaps empty
 * @param quoted whether the word is the inside of an open string
 */
record PartialStatement(String earlier, List<Token> before, String word, boolean quoted) {
    static PartialStatement of(String text, int cursor) {
        String typed = text.substring(0, cursor);
        List<Token> tokens = lastStatement(typed);
        Token last = tokens.isEmpty() ? null : tokens.get(tokens.size() - 1);
        boolean quoted = last != null
                && last.kind() == Token.Kind.INVALID
                && last.text().startsWith("'")
                && last.end() == cursor;
        boolean plainWords = tokens.size() > 1 && isCommand(tokens);
        int start = cursor;
        if (last != null && quoted) {
            start = last.start() + 1;
        } else {
            while (start > 0
                    && (plainWords ? !Character.isWhitespace(typed.charAt(start - 1)) : isInName(typed, start - 1))) {
                start--;
            }
        }
        int end = start;
        return new PartialStatement(
                typed.substring(0, tokens.isEmpty() ? cursor : tokens.get(0).start()),
                tokens.stream().filter(token -> token.end() <= end).toList(),
                typed.substring(start),
                quoted);
    }

    private static boolean isInName(String text, int at) {
        char character = text.charAt(at);
        return Character.isLetterOrDigit(character)
                || character == '_'
                || text.startsWith("::", at)
                || text.startsWith("::", at - 1);
    }

    private static List<Token> lastStatement(String text) {
        List<Token> tokens = new ArrayList<>();
        int depth = 0;
        for (Token token : Syntax.tokens(text)) {
            if (token.kind() != Token.Kind.COMMENT) {
                if (commandEndsBefore(tokens, text, token.start())) {
                    tokens.clear();
                }
                tokens.add(token);
                depth += token.is("{") ? 1 : token.is("}") ? -1 : 0;
                if (token.is(";") && depth <= 0) {
                    tokens.clear();
                }
            }
        }
        return commandEndsBefore(tokens, text, text.length()) ? List.of() : tokens;
    }

    private static boolean commandEndsBefore(List<Token> tokens, String text, int offset) {
        return isCommand(tokens)
                && text.lastIndexOf('\n', offset - 1) >= tokens.get(0).end();
    }

    private static boolean isCommand(List<Token> tokens) {
        return !tokens.isEmpty()
                && Keywords.isCommand(tokens.get(0).text())
                && !(tokens.size() > 1 && tokens.get(1).is("="));
    }

    /** The Grunt command whose arguments are being typed, in lower case, or else empty. */
    String command() {
        return isCommand(before) ? before.get(0).key() : "";
    }

    /** The key of a token, counted back from the word, or empty before the statement's start. */
    String back(int count) {
        return count > before.size() ? "" : before.get(before.size() - count).key();
    }
}
