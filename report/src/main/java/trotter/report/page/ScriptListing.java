package trotter.report.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import trotter.language.parser.Syntax;
import trotter.language.parser.Token;
import trotter.report.model.Listing;
import trotter.report.model.ReportMessage;
import trotter.report.model.RunSummary;
import trotter.report.model.ScriptPosition;
import trotter.report.model.StepSummary;

/** The scripts, coloured, with each statement's rows beside it as a link to its box. */
final class ScriptListing {
    private static final int MOST_STEPS_IN_LINE = 3;

    private final Html html;
    private final RunSummary run;
    private final Map<String, List<StepSummary>> steps = new HashMap<>();
    private final Map<String, String> marks = new HashMap<>();

    ScriptListing(Html html, RunSummary run) {
        this.html = html;
        this.run = run;
        run.steps()
                .forEach(step -> steps.computeIfAbsent(Html.anchor(step.position()), line -> new ArrayList<>())
                        .add(step));
        mark(run.warnings(), "warning");
        mark(run.errors(), "error");
    }

    void write() {
        html.add("<div class=\"scripts\" tabindex=\"0\">");
        for (int index = 0; index < run.listings().size(); index++) {
            Listing listing = run.listings().get(index);
            html.add("<h3>{}</h3><div class=\"listing\">\n", listing.file());
            String[] styles = styles(String.join("\n", listing.lines()));
            int offset = 0;
            int number = 0;
            for (String line : listing.lines()) {
                String anchor = Html.anchor(new ScriptPosition(index, listing.file(), ++number, null));
                html.add("<div id=\"{}\" class=\"{}\"><i>{}</i><code>", anchor, marks.getOrDefault(anchor, ""), number);
                colour(line, Arrays.copyOfRange(styles, offset, offset + line.length()));
                html.add("</code><span class=\"counts\">");
                steps.getOrDefault(anchor, List.of()).stream()
                        .limit(MOST_STEPS_IN_LINE)
                        .forEach(step -> html.add(
                                "<a href=\"#{}\" title=\"Rows of {}\">{}</a>",
                                step.id(),
                                step.title(),
                                Formatting.rows(step.counts().out())));
                html.add("</span></div>\n");
                offset += line.length() + 1;
            }
            html.add("</div>");
        }
        html.add("</div>\n");
    }

    private void mark(List<ReportMessage> messages, String style) {
        for (ReportMessage message : messages) {
            for (ScriptPosition place = message.position(); place != null; place = place.call()) {
                marks.put(Html.anchor(place), style);
            }
        }
    }

    /** The style of each character, since a token may span lines. */
    private static String[] styles(String text) {
        String[] styles = new String[text.length()];
        Arrays.fill(styles, "");
        for (Token token : Syntax.tokens(text)) {
            String style = switch (token.kind()) {
                case STRING, COMMAND, NUMBER -> "literal";
                case COMMENT -> "comment";
                default -> token.isKeyword() ? "keyword" : "";
            };
            Arrays.fill(styles, token.start(), token.end(), style);
        }
        return styles;
    }

    private void colour(String line, String[] styles) {
        int start = 0;
        for (int end = 1; end <= line.length(); end++) {
            if (end == line.length() || !styles[end].equals(styles[start])) {
                if (styles[start].isEmpty()) {
                    html.add("{}", line.substring(start, end));
                } else {
                    html.add("<span class=\"{}\">{}</span>", styles[start], line.substring(start, end));
                }
                start = end;
            }
        }
    }
}
