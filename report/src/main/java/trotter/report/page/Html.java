package trotter.report.page;

import java.util.Arrays;
import java.util.stream.Collectors;
import trotter.language.source.TerminalText;
import trotter.report.model.ScriptPosition;

/** Builds HTML. Only the templates may hold tags: the values that are put into them are escaped. */
final class Html {
    private final StringBuilder out = new StringBuilder();

    /** Each {@code {}} in the template takes the next value. */
    Html add(String template, Object... values) {
        int done = 0;
        for (Object value : values) {
            int hole = template.indexOf("{}", done);
            out.append(template, done, hole);
            escape(String.valueOf(value));
            done = hole + 2;
        }
        out.append(template, done, template.length());
        return this;
    }

    /** A link to a line of the listings, or only its name if it is not among them. */
    Html link(ScriptPosition position, String text) {
        return position.listing() < 0 ? add("{}", text) : add("<a href=\"#{}\">{}</a>", anchor(position), text);
    }

    /**
     * A bar that fills a share of its width. It has no style attribute, which the page's content security policy
     * forbids.
     */
    Html bar(String kind, double share) {
        return add(
                "<svg class=\"bar {}\" aria-hidden=\"true\"><rect width=\"{}%\" height=\"100%\"/></svg>",
                kind, share > 0 ? Math.max(1, Math.round(share * 100)) : 0);
    }

    static String anchor(ScriptPosition position) {
        return "f" + position.listing() + "l" + position.line();
    }

    private void escape(String text) {
        for (char character : Arrays.stream(text.split("\n", -1))
                .map(TerminalText::visible)
                .collect(Collectors.joining("\n"))
                .toCharArray()) {
            if ("<>&\"'".indexOf(character) >= 0) {
                out.append("&#").append((int) character).append(';');
            } else {
                out.append(character);
            }
        }
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
