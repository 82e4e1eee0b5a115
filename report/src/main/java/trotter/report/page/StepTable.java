package trotter.report.page;

import java.util.ArrayList;
import java.util.List;
import trotter.report.model.JobSummary;
import trotter.report.model.Position;
import trotter.report.model.Status;
import trotter.report.model.StepSummary;
import trotter.report.model.Throughput;

/** A job's steps with their figures in full, and the notes that a box has no room for. */
record StepTable(Html html, JobSummary job) {
    /** @param targets whether its rows stand in for the boxes of a graph, as the targets of links */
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
            Throughput asRun = step.asRun();
            if (asRun != null) {
                notes.add("As run: " + Figures.rowsIn(asRun) + " rows in, " + Figures.rows(asRun.out()) + " out.");
            }
            if (step.status() != Status.SUCCEEDED) {
                notes.add(0, step.status() == Status.FAILED ? "Failed here." : "Did not finish.");
            }

            html.add("<td class=\"line\">").link(step.position(), Figures.line(step.position()));
            Position call = step.position().call();
            if (call != null) {
                html.add("<p>called at ").link(call, Figures.line(call)).add("</p>");
            }
            html.add(
                    "<td class=\"figure\">{}<td class=\"figure\">{}<td class=\"figure\">{}<td class=\"figure\">{}\n",
                    Figures.rowsIn(step.counts()),
                    Figures.rows(step.counts().out()),
                    step.nanos() == 0 ? "" : Figures.time(step.nanos()),
                    step.spilledBytes() == 0 ? "" : Figures.bytes(step.spilledBytes()));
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
