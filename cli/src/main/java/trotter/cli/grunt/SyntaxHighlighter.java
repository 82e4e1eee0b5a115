package trotter.cli.grunt;

import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;
import trotter.language.parser.Keywords;
import trotter.language.parser.Syntax;
import trotter.language.parser.Token;

/** Syntax colour, from the parser's own tokens. */
final class SyntaxHighlighter {
    private SyntaxHighlighter() {}

    static AttributedString of(String text) {
        AttributedStringBuilder coloured = new AttributedStringBuilder().tabs(4);
        int done = 0;
        for (Token token : Syntax.tokens(text)) {
            coloured.append(text.substring(done, token.start())).append(token.text(), style(token, text));
            done = token.end();
        }
        return coloured.append(text.substring(done)).toAttributedString();
    }

    private static AttributedStyle style(Token token, String text) {
        AttributedStyle plain = AttributedStyle.DEFAULT;
        boolean startsLine = token.start() == 0 || text.charAt(token.start() - 1) == '\n';
        return switch (token.kind()) {
            case WORD ->
                token.isKeyword() || (startsLine && Keywords.isCommand(token.text()))
                        ? AttributedStyle.BOLD.foreground(AttributedStyle.BLUE)
                        : text.startsWith("(", token.end()) ? plain.foreground(AttributedStyle.CYAN) : plain;
            case STRING, COMMAND -> plain.foreground(AttributedStyle.GREEN);
            case NUMBER, POSITION -> plain.foreground(AttributedStyle.MAGENTA);
            case COMMENT -> plain.faint();
            case INVALID -> token.text().startsWith("'") ? plain.foreground(AttributedStyle.YELLOW) : plain;
            case SYMBOL, END -> plain;
        };
    }
}
