package trotter.report.page;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import trotter.report.model.CompletionStatus;
import trotter.report.model.CountedRows;
import trotter.report.model.JobSummary;
import trotter.report.model.ReportMessage;
import trotter.report.model.RunSummary;
import trotter.report.model.ScriptPosition;
import trotter.report.model.StepSummary;
import trotter.session.outcome.Quantities;

/** The report for people: one file that has no script and fetches nothing. */
public final class HtmlReport {
    /** How every page begins. */
    public static final String START = "<!doctype html>\n<!-- trotter-run-report -->\n";

    /** A larger graph is of no use to look at, and its lanes can grow with the square of its size. */
    private static final int MOST_DRAWN_STEPS = 1500;
    /** More messages than this are folded away, so that they do not bury the rest. */
    private static final int MOST_OPEN_MESSAGES = 3;

    private final Html html = new Html();
    private final RunSummary run;
    private final Map<String, StepSummary> steps = new HashMap<>();

    private HtmlReport(RunSummary run) {
        this.run = run;
        run.steps().forEach(step -> steps.put(step.id(), step));
    }

    public static String of(RunSummary run) throws IOException {
        HtmlReport page = new HtmlReport(run);
        page.head();
        page.body();
        return page.html.toString();
    }

    private void head() throws IOException {
        String style;
        try (InputStream in = Objects.requireNonNull(HtmlReport.class.getResourceAsStream("page.css"))) {
            style = new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r", "");
        }
        html.add(START)
                .add(
                        """
      <html lang="en"><head><meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-{}'; base-uri 'none'; form-action 'none'">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>{} {}</title>
      <style>""",
                        digest(style),
                        Formatting.fileName(run.script()),
                        run.status().word())
                .add(style)
                .add("</style></head><body>\n");
    }

    private void body() {
        header();
        messages("error", run.errors());
        if (run.steps().stream().anyMatch(step -> step.nanos() > 0)) {
            new Highlights(html, run).write();
        }
        messages("warning", run.warnings());
        html.add("<div class=\"{}\"><main>", run.jobs().isEmpty() ? "" : "columns");
        run.jobs().forEach(this::job);
        html.add("</main>");
        if (!run.listings().isEmpty()) {
            html.add("<aside><h2>Script</h2>");
            new ScriptListing(html, run).write();
            html.add("</aside>");
        }
        html.add("</div></body></html>\n");
    }

    private void header() {
        html.add(
                "<header><h1>{} <span class=\"status {}\">{}</span></h1>",
                Formatting.fileName(run.script()),
                run.status().word(),
                run.status().word());
        html.add(
                "<p class=\"quiet\">Started {} UTC · {} mode · {} · exit code {}</p><dl>",
                DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT)
                        .format(run.started().atOffset(ZoneOffset.UTC)),
                run.mode(),
                Quantities.of(run.jobs().size(), "job"),
                run.exitCode().number());
        figure("Time", Formatting.time(run.nanos()));
        if (!run.jobs().isEmpty()) {
            figure("Rows loaded", total(step -> step.operator().equals("LOAD")));
            for (String output : List.of("STORE", "DUMP")) {
                if (steps.values().stream().anyMatch(step -> step.operator().equals(output))) {
                    figure(
                            output.equals("STORE") ? "Rows stored" : "Rows dumped",
                            total(step -> step.operator().equals(output)
                                    && (output.equals("DUMP") || step.status() == CompletionStatus.SUCCEEDED)));
                }
            }
            figure(
                    "Spilled",
                    Formatting.bytes(run.jobs().stream()
                            .mapToLong(JobSummary::spilledBytes)
                            .sum()));
        }
        figure("Warnings", Quantities.grouped(run.warnings().size()));
        html.add("</dl></header>\n");
    }

    private String total(Predicate<StepSummary> chosen) {
        return Formatting.rows(CountedRows.sum(steps.values().stream()
                .filter(chosen)
                .map(step -> step.counts().out())
                .toList()));
    }

    private void figure(String name, String value) {
        html.add("<div><dt>{}</dt><dd>{}</dd></div>", name, value);
    }

    private void messages(String kind, List<ReportMessage> messages) {
        html.add("<div id=\"{}s\">", kind);
        for (int i = 0; i < messages.size(); i++) {
            if (i == MOST_OPEN_MESSAGES) {
                html.add("<details><summary>{}</summary>", Quantities.of(messages.size() - i, "more " + kind));
            }
            message(kind, messages.get(i));
        }
        html.add(messages.size() > MOST_OPEN_MESSAGES ? "</details></div>\n" : "</div>\n");
    }

    private void message(String kind, ReportMessage message) {
        html.add("<article class=\"{}\"><h2><b>{}</b> {}", kind, kind, message.text());
        if (message.count() > 1) {
            html.add(" <small>{}</small>", Quantities.of(message.count(), "time"));
        }
        html.add("</h2>");
        StepSummary step = steps.get(message.step());
        ScriptPosition position = message.position();
        if (position != null) {
            html.add("<p>At ");
            if (step != null) {
                html.add("<a class=\"code\" href=\"#{}\">{}</a>, ", step.id(), step.title());
            }
            html.link(position, Formatting.line(position));
            for (ScriptPosition call = position.call(); call != null; call = call.call()) {
                html.add(", called at ").link(call, Formatting.line(call));
            }
            html.add("</p>");
            List<String> lines = position.listing() < 0
                    ? List.of()
                    : run.listings().get(position.listing()).lines();
            if (position.line() <= lines.size()) {
                html.add(
                        "<pre>{}</pre>",
                        Formatting.fit(lines.get(position.line() - 1).strip(), 300));
            }
        }
        html.add("<ul>");
        message.notes().forEach(note -> html.add("<li>{}</li>", note));
        html.add("</ul></article>\n");
    }

    private void job(JobSummary job) {
        html.add(
                "<section><h2>{} <small>{} · {} · {}</small></h2>",
                run.jobs().size() == 1 ? "Dataflow" : "Job " + job.number(),
                Quantities.of(job.steps().size(), "step"),
                Formatting.time(job.nanos()),
                job.status().word());
        boolean drawn = job.steps().size() <= MOST_DRAWN_STEPS;
        if (drawn) {
            new GraphSvg(
                            html,
                            job,
                            run.warnings().stream()
                                    .map(ReportMessage::step)
                                    .filter(Objects::nonNull)
                                    .collect(Collectors.toSet()))
                    .draw();
        }
        html.add(
                "<p class=\"legend\"><span class=\"lost\">▼</span> share of rows dropped · <span class=\"time\">▬</span> share of the job's time");
        if (job.steps().stream().anyMatch(step -> step.asRun() != null || step.ranWith() != null)) {
            html.add(" · dashed box: the optimiser merged or reordered it, as the table says");
        }
        if (job.steps().stream().anyMatch(step -> !step.counts().isExact())) {
            html.add(" · <b>?</b>&nbsp;not counted · <b>≥</b>&nbsp;counted in part");
        }
        html.add("</p>");
        new StepTable(html, job).write(!drawn);
        html.add("</section>\n");
    }

    private static String digest(String style) {
        try {
            return Base64.getEncoder()
                    .encodeToString(
                            MessageDigest.getInstance("SHA-256").digest(style.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException required) {
            throw new IllegalStateException(required);
        }
    }
}
