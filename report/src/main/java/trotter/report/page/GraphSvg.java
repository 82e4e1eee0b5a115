package trotter.report.page;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import trotter.report.model.CompletionStatus;
import trotter.report.model.CountedRows;
import trotter.report.model.DroppedRows;
import trotter.report.model.JobSummary;
import trotter.report.model.StepSummary;

/** Draws one job's dataflow as SVG. Each box is a link to its line of the script. */
final class GraphSvg {
    /** The widths up to which a graph shrinks to fit a phone, and a desktop's column, before it scrolls instead. */
    private static final int NARROW = 600;

    private static final int MEDIUM = 1100;
    private static final int PADDING = 10;
    private static final int RIGHT = GraphLayout.WIDTH - PADDING;

    private final Html html;
    private final JobSummary job;
    private final Set<String> warned;
    private final GraphLayout layout;
    private final Map<String, StepSummary> steps = new HashMap<>();
    private final long totalNanos;
    private final long mostRows;

    /** @param warned the ids of the steps that have warnings */
    GraphSvg(Html html, JobSummary job, Set<String> warned) {
        this.html = html;
        this.job = job;
        this.warned = warned;
        layout = new GraphLayout(job.steps());
        job.steps().forEach(step -> steps.put(step.id(), step));
        totalNanos =
                Math.max(1, job.steps().stream().mapToLong(StepSummary::nanos).sum());
        mostRows = Math.max(
                1,
                job.steps().stream()
                        .mapToLong(step -> step.counts().out().count())
                        .max()
                        .orElse(0));
    }

    void draw() {
        String size = layout.width() <= MEDIUM ? "medium" : "wide";
        html.add(
                "<div class=\"graph\" tabindex=\"0\"><svg class=\"{}\" width=\"{}\" height=\"{}\" viewBox=\"0 0 {} {}\" aria-label=\"Dataflow of job {}\">\n",
                layout.width() <= NARROW ? "narrow" : size,
                layout.width(),
                layout.height(),
                layout.width(),
                layout.height(),
                job.number());
        job.steps().forEach(this::edgesTo);
        job.steps().forEach(this::box);
        html.add("</svg></div>\n");
    }

    private void edgesTo(StepSummary step) {
        GraphLayout.Cell box = layout.box(step.id());
        for (String source : GraphLayout.sources(step)) {
            List<GraphLayout.Cell> route = layout.route(source, step.id());
            StringBuilder path = new StringBuilder(
                    "M" + route.get(0).x() + " " + (route.get(0).top() + GraphLayout.HEIGHT));
            for (int i = 1; i <= route.size(); i++) {
                GraphLayout.Cell from = route.get(i - 1);
                GraphLayout.Cell to = i < route.size() ? route.get(i) : box;
                int middle = (from.top() + GraphLayout.HEIGHT + to.top()) / 2;
                path.append(
                        "C" + from.x() + " " + middle + " " + to.x() + " " + middle + " " + to.x() + " " + to.top());
                path.append(i < route.size() ? "v" + GraphLayout.HEIGHT : "");
            }
            CountedRows rows =
                    Objects.requireNonNull(steps.get(source)).counts().out();
            boolean scalar = !step.inputs().contains(source);
            html.add(
                    "<path class=\"edge {}\" stroke-width=\"{}\" d=\"{}\"/>\n",
                    scalar || !rows.isKnown() ? "faint" : "",
                    scalar ? 2 : 2 + Math.round(12 * Math.sqrt((double) rows.count() / mostRows)),
                    path);
        }
    }

    private void box(StepSummary step) {
        GraphLayout.Cell cell = layout.box(step.id());
        DroppedRows dropped = step.dropped();
        html.add(
                "<a href=\"#{}\"><g id=\"{}\" class=\"step {} {}\" transform=\"translate({} {})\">",
                Html.anchor(step.position()),
                step.id(),
                step.status().word(),
                step.asRun() != null || step.ranWith() != null ? "rewritten" : "",
                cell.x() - GraphLayout.WIDTH / 2,
                cell.top());
        html.add(
                "<title>{}</title>",
                String.join(
                                "\n",
                                step.title() + (step.location() == null ? "" : " '" + step.location() + "'"),
                                String.join("\n", step.notes()))
                        .strip());
        html.add("<rect class=\"box\" width=\"{}\" height=\"{}\" rx=\"8\"/>", GraphLayout.WIDTH, GraphLayout.HEIGHT);
        text(
                "alias",
                PADDING,
                20,
                Formatting.fit(
                        Objects.requireNonNullElse(step.alias(), "(unnamed)"),
                        26 - step.operator().length()));
        text("operator end", RIGHT, 20, step.operator());
        String rows = step.isOutput()
                ? Formatting.rows(step.counts().out())
                : Formatting.flow(step.counts(), dropped == null ? 28 : 21);
        boolean counted = step.status() == CompletionStatus.SUCCEEDED
                || step.counts().out().isKnown();
        text(
                counted ? "rows" : "rows quiet",
                PADDING,
                39,
                counted
                        ? rows + (rows.length() > 16 ? "" : rows.equals("1") || rows.endsWith(" 1") ? " row" : " rows")
                        : "not finished");
        if (dropped != null) {
            text("loss end", RIGHT, step.asRun() == null ? 39 : 55, "▼ " + Formatting.percent(dropped.share()));
        }
        text(
                step.status() == CompletionStatus.FAILED ? "note alarm" : "note",
                PADDING,
                55,
                Formatting.fit(note(step), step.asRun() != null && dropped != null ? 29 : 34));
        String time = step.nanos() == 0 ? "" : Formatting.time(step.nanos());
        String cost = step.spilledBytes() > 0 ? Formatting.bytes(step.spilledBytes()) + " spilled · " + time : time;
        text("small", PADDING, 72, Formatting.fit(Formatting.line(step.position()), Math.max(9, 32 - cost.length())));
        text("small end", RIGHT, 72, cost);
        html.add(
                "<rect class=\"time\" x=\"{}\" y=\"77\" width=\"{}\" height=\"4\" rx=\"2\"/>",
                PADDING,
                Math.round((double) (RIGHT - PADDING) * step.nanos() / totalNanos));
        if (warned.contains(step.id())) {
            html.add("<circle class=\"warned\" cx=\"{}\" cy=\"1\" r=\"8\"/>", GraphLayout.WIDTH - 1);
            text("mark", GraphLayout.WIDTH - 1, 5, "!");
        }
        html.add("</g></a>\n");
    }

    private String note(StepSummary step) {
        if (step.status() == CompletionStatus.FAILED) {
            return "failed here";
        }
        if (step.asRun() != null) {
            return "as run: " + Formatting.flow(step.asRun(), 21);
        }
        StepSummary mergedWith = steps.get(step.ranWith());
        if (mergedWith != null) {
            return "ran with " + Objects.requireNonNullElse(mergedWith.alias(), mergedWith.operator());
        }
        String location = step.location();
        if (location != null) {
            return location.length() > 33 ? "…" + location.substring(location.length() - 32) : location;
        }
        return step.status() == CompletionStatus.SUCCEEDED
                        && step.counts().out().certainty() == CountedRows.Certainty.AT_LEAST
                ? "may have more rows"
                : "";
    }

    private void text(String style, int x, int y, String text) {
        if (!text.isEmpty()) {
            html.add("<text class=\"{}\" x=\"{}\" y=\"{}\">{}</text>", style, x, y, text);
        }
    }
}
