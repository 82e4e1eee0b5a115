package trotter.report.page;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import trotter.report.model.DroppedRows;
import trotter.report.model.RunSummary;
import trotter.report.model.StepSummary;
import trotter.session.outcome.Quantities;

/** The two short lists that answer most questions: where rows were dropped, and where time went. */
record Highlights(Html html, RunSummary run) {
    private static final int MOST = 5;

    void write() {
        html.add("<div class=\"pair\">");
        droppedRows();
        times();
        html.add("</div>\n");
    }

    private void droppedRows() {
        html.add("<section id=\"losses\"><h2>Where rows were dropped</h2><ol class=\"ranking\">");
        List<StepSummary> losing = run.steps().stream()
                .filter(step -> step.dropped() != null)
                .sorted(Comparator.comparing((StepSummary step) -> dropped(step).share() < 1)
                        .thenComparingLong(step -> -dropped(step).rows()))
                .toList();
        for (StepSummary step : losing.subList(0, Math.min(MOST, losing.size()))) {
            DroppedRows dropped = dropped(step);
            String reason = switch (step.operator()) {
                case "JOIN" -> " had no match";
                case "DISTINCT" -> " were repeats";
                case "FOREACH" -> " had nothing to flatten";
                default -> "";
            };
            entry(
                    step,
                    "lost",
                    dropped.share(),
                    (dropped.atLeast() ? "at least " : "") + Quantities.grouped(dropped.rows()) + " of "
                            + Quantities.grouped(dropped.of()) + reason + (step.asRun() == null ? "" : ", as run"));
        }
        html.add("</ol>");
        if (losing.size() > MOST) {
            html.add("<p class=\"quiet\">And {}.</p>", Quantities.of(losing.size() - MOST, "more step"));
        } else if (losing.isEmpty()) {
            html.add("<p class=\"quiet\">The counts show no dropped rows.</p>");
        }
        html.add("</section>");
    }

    private void times() {
        long total = run.steps().stream().mapToLong(StepSummary::nanos).sum();
        html.add(
                "<section id=\"times\"><h2>Where time went <small>{} over all tasks</small></h2><ol class=\"ranking\">",
                Formatting.time(total));
        run.steps().stream()
                .filter(step -> step.nanos() > 0)
                .sorted(Comparator.comparingLong(step -> -step.nanos()))
                .limit(MOST)
                .forEach(step -> entry(
                        step,
                        "time",
                        (double) step.nanos() / total,
                        Formatting.time(step.nanos())
                                + (step.spilledBytes() > 0
                                        ? ", " + Formatting.bytes(step.spilledBytes()) + " spilled"
                                        : "")));
        html.add("</ol></section>");
    }

    private void entry(StepSummary step, String kind, double share, String detail) {
        html.add("<li><span class=\"what\"><a class=\"code\" href=\"#{}\">{}</a> <small>", step.id(), step.title())
                .link(step.position(), Formatting.line(step.position()));
        if (run.jobs().size() > 1) {
            run.jobs().stream()
                    .filter(job -> job.steps().contains(step))
                    .forEach(job -> html.add(", job {}", job.number()));
        }
        html.add("</small></span><span>{} <b>{}</b></span>", detail, Formatting.percent(share))
                .bar(kind, share)
                .add("</li>\n");
    }

    private static DroppedRows dropped(StepSummary step) {
        return Objects.requireNonNull(step.dropped());
    }
}
