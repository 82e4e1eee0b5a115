package trotter.lint;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import trotter.language.parser.Syntax;
import trotter.language.parser.Token;
import trotter.language.source.Source;
import trotter.language.source.Span;

/** The tokens of a script, a macro call or a statement as the user wrote it, for what the syntax tree does not keep. */
final class WrittenText {
    private final Span whole;
    private final List<Token> tokens;

    WrittenText(Span whole) {
        this.whole = whole;
        tokens = Syntax.tokens(whole.text()).stream()
                .filter(token -> token.kind() != Token.Kind.COMMENT)
                .toList();
    }

    static WrittenText of(Source source) {
        return new WrittenText(new Span(source, 0, source.text().length()));
    }

    int size() {
        return tokens.size();
    }

    Token get(int index) {
        return tokens.get(index);
    }

    /** Whether there is a token at an index, and it is one of some symbols or lower-case words. */
    boolean is(int index, String... keys) {
        for (int at = 0; at < keys.length && index >= 0 && index < tokens.size(); at++) {
            if (tokens.get(index).is(keys[at])) {
                return true;
            }
        }
        return false;
    }

    Span span(int index) {
        Token token = tokens.get(index);
        return new Span(whole.source(), whole.start() + token.start(), whole.start() + token.end(), whole.call());
    }

    /** The places of the tokens whose indexes pass a test. */
    Stream<Span> where(IntPredicate test) {
        return IntStream.range(0, tokens.size()).filter(test).mapToObj(this::span);
    }

    /** The index of the last token before a part of the text. */
    int before(Span part) {
        return from(part.start()) - 1;
    }

    /** The index of the first token after a part of the text. */
    int after(Span part) {
        return from(part.end());
    }

    /** The index of the first token that starts at or after an offset in the source. */
    int from(int offset) {
        Token key = new Token(Token.Kind.END, offset - whole.start(), 0, "", "");
        int found = Collections.binarySearch(tokens, key, Comparator.comparingInt(Token::start));
        return found < 0 ? -found - 1 : found;
    }
}
