package trotter.report.page;

import java.util.ArrayList;
import java.util.List;
import trotter.report.model.CompletionStatus;
import trotter.report.model.JobSummary;
import trotter.report.model.ScriptPosition;
import trotter.report.model.StepRows;
import trotter.report.model.StepSummary;

/** A job's steps with their figures in full, and the notes that a box has no room for. */
record StepTable(Html html, JobSummary job) {
    /** @param targets whether links to steps lead to its rows, because no graph is drawn */
    void write(boolean targets) {
        html.add(
                "<div class=\"table\" tabindex=\"0\"><table><thead><tr><th>Step<th>Line<th class=\"figure\">Rows in<th class=\"figure\">Rows out<th class=\"figure\">Time<th class=\"figure\">Spilled</thead><tbody>\n");
        for (StepSummary step : job.steps()) {
            html.add(
                    "<tr id=\"{}\" class=\"{}\"><td><a class=\"code\" href=\"#{}\">{}</a>",
                    targets ? step.id() : step.id() + "row",
                    step.status().word(),
                    step.id(),
                    step.title());
            if (step.location() != null) {
                html.add(" <span class=\"code\">'{}'</span>", step.location());
            }
            List<String> notes = new ArrayList<>(step.notes());
            StepRows asRun = step.asRun();
            if (asRun != null) {
                notes.add(
                        "As run: " + Formatting.rowsIn(asRun) + " rows in, " + Formatting.rows(asRun.out()) + " out.");
            }
            if (step.status() != CompletionStatus.SUCCEEDED) {
                notes.add(0, step.status() == CompletionStatus.FAILED ? "Failed here." : "Did not finish.");
            }

            html.add("<td class=\"line\">").link(step.position(), Formatting.line(step.position()));
            ScriptPosition call = step.position().call();
            if (call != null) {
                html.add("<p>called at ").link(call, Formatting.line(call)).add("</p>");
            }
            html.add(
                    "<td class=\"figure\">{}<td class=\"figure\">{}<td class=\"figure\">{}<td class=\"figure\">{}\n",
                    Formatting.rowsIn(step.counts()),
                    Formatting.rows(step.counts().out()),
                    step.nanos() == 0 ? "" : Formatting.time(step.nanos()),
                    step.spilledBytes() == 0 ? "" : Formatting.bytes(step.spilledBytes()));
            if (!notes.isEmpty()) {
                html.add(
                        "<tr class=\"notes {}\"><td colspan=\"6\"><p>{}</p>\n",
                        step.status().word(),
                        String.join(" ", notes));
            }
        }
        html.add("</tbody></table></div>\n");
    }
}
