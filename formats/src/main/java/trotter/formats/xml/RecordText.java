package trotter.formats.xml;

import trotter.engine.text.TextBuffer;

/**
 * A record's text as Piggybank gives it: as written, without its line ends. Scripts' regexes rely on that. Where a line end
 * is all that separates an attribute from what comes before it, it becomes a space, or the record would not be XML.
 */
final class RecordText {
    private final MarkupScanner markup;
    private final TextBuffer text = new TextBuffer();
    private long copiedTo;

    RecordText(MarkupScanner markup) {
        this.markup = markup;
    }

    void start(MarkupScanner.Markup tag) {
        text.clear();
        copiedTo = tag.start();
    }

    /** Adds the text up to a tag, and the tag. */
    void addThrough(MarkupScanner.Markup tag) {
        int quote = 0;
        for (; copiedTo < tag.end(); copiedTo++) {
            byte c = markup.at(copiedTo);
            boolean inTag = copiedTo >= tag.start();
            if (c != '\n' && c != '\r') {
                text.append(c);
                if (inTag && (c == quote || (quote == 0 && (c == '"' || c == '\'')))) {
                    quote = c == quote ? 0 : c;
                }
            } else if (inTag
                    && quote == 0
                    && " \t=".indexOf(text.array()[text.size() - 1]) < 0
                    && " \t\r\n=/>".indexOf(markup.at(copiedTo + 1)) < 0) {
                text.append(' ');
            }
        }
    }

    TextBuffer text() {
        return text;
    }
}
