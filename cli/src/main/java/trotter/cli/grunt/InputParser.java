package trotter.cli.grunt;

import java.util.List;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import trotter.session.Session;
import trotter.session.completion.Completer;

/** Tells JLine whether Enter ends the input, and which word Tab completes. */
record InputParser(Session session) implements Parser {
    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        if (context == ParseContext.ACCEPT_LINE && !session.isComplete(line + "\n")) {
            throw new EOFError(-1, -1, "the statement goes on");
        }
        return new Word(line, cursor, Completer.word(session, line.substring(0, Math.min(cursor, line.length()))));
    }

    @Override
    public boolean isEscapeChar(char character) {
        return false;
    }

    private record Word(String line, int cursor, String word) implements CompletingParsedLine {
        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return word.length();
        }

        @Override
        public int rawWordLength() {
            return word.length();
        }
    }
}
