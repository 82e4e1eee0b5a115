package trotter.language.source;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Lays out a diagnostic: the message, the place, the line with the span marked, and the notes. */
public record DiagnosticRenderer(boolean colour) {
    private static final int MOST_BEFORE_SPAN = 80;
    private static final int MOST_IN_LINE = 140;
    private static final int MOST_CALLS = 5;
    private static final String ELLIPSIS = "...";
    private static final String RED = "1;31";
    private static final String YELLOW = "1;33";
    private static final String BLUE = "1;34";
    private static final String BOLD = "1";

    /** The whole text, ending in a line end. */
    public String render(Diagnostic diagnostic) {
        boolean error = diagnostic.severity() == Diagnostic.Severity.ERROR;
        String accent = error ? RED : YELLOW;
        List<Span> places = new ArrayList<>();
        int digits = 2;
        for (Span place = diagnostic.span(); place != null; place = place.call()) {
            // In a long chain of calls the last one is kept, since it stands in the script itself.
            if (places.size() <= MOST_CALLS || place.call() == null) {
                places.add(place);
                digits = Math.max(digits, Integer.toString(place.line()).length());
            }
        }
        String margin = " ".repeat(digits);
        StringBuilder out = new StringBuilder(paint(accent, error ? "error" : "warning"));
        out.append(paint(BOLD, ": " + visibleLines(diagnostic.message(), "  "))).append('\n');
        for (int i = 0; i < places.size(); i++) {
            excerpt(
                    out,
                    places.get(i),
                    margin,
                    i == 0 ? accent : BLUE,
                    i == 0 ? diagnostic.label() : "in this macro call");
        }
        for (String note : places.isEmpty() ? diagnostic.details() : diagnostic.notes()) {
            out.append(margin)
                    .append(paint(BLUE, " = "))
                    .append(visibleLines(note, margin + "   "))
                    .append('\n');
        }
        return out.toString();
    }

    private void excerpt(StringBuilder out, Span span, String margin, String accent, @Nullable String label) {
        String text = span.source().text();
        int lineStart = span.source().lineStart(span.start());
        int lineEnd = span.start();
        while (lineEnd < text.length() && text.charAt(lineEnd) != '\n' && !text.startsWith("\r\n", lineEnd)) {
            lineEnd++;
        }
        boolean fits = lineEnd - lineStart <= MOST_IN_LINE;
        int from = fits ? lineStart : boundary(text, Math.max(lineStart, span.start() - MOST_BEFORE_SPAN));
        int to = boundary(text, Math.min(lineEnd, from + MOST_IN_LINE));
        int markEnd = Math.min(span.end(), to);
        String before = (from > lineStart ? ELLIPSIS : "") + TerminalText.visible(text.substring(from, span.start()));
        String marked = TerminalText.visible(text.substring(span.start(), markEnd));
        String after = TerminalText.visible(text.substring(markEnd, to)) + (to < lineEnd ? ELLIPSIS : "");
        String number = Integer.toString(span.line());
        String marks = "^".repeat(Math.max(1, TerminalText.width(marked)))
                + (label == null ? "" : " " + TerminalText.visible(label));
        out.append(margin)
                .append(paint(BLUE, "--> "))
                .append(TerminalText.visible(span.toString()))
                .append('\n');
        out.append(margin).append(paint(BLUE, " |")).append('\n');
        out.append(paint(BLUE, margin.substring(number.length()) + number + " | "));
        out.append(before).append(marked).append(after).append('\n');
        out.append(margin).append(paint(BLUE, " | ")).append(" ".repeat(TerminalText.width(before)));
        out.append(paint(accent, marks)).append('\n');
    }

    private static int boundary(String text, int offset) {
        return offset < text.length() && Character.isLowSurrogate(text.charAt(offset)) ? offset + 1 : offset;
    }

    private String paint(String style, String text) {
        return colour ? "\u001b[" + style + "m" + text + "\u001b[0m" : text;
    }

    private static String visibleLines(String text, String indent) {
        StringJoiner lines = new StringJoiner("\n" + indent);
        for (String line : text.split("\n", -1)) {
            lines.add(TerminalText.visible(line));
        }
        return lines.toString();
    }
}
