package trotter.session.inspect;

import trotter.language.plan.Label;
import trotter.language.plan.Plan;
import trotter.language.plan.Query;
import trotter.language.source.TerminalText;
import trotter.session.batch.DryRuns;
import trotter.session.outcome.Quantities;

/** What ILLUSTRATE prints: a few real rows, as each statement leaves them. */
public record Illustration(DryRuns dryRuns, Query query) {
    /** @param width the cells that a line may take, or zero for any number */
    public String render(int width) {
        TappedQuery tapped = new TappedQuery(query);
        Sampler sampler = new Sampler(dryRuns, tapped);
        DryRuns.Result full = sampler.take();
        DryRuns.Result result = new SampleMinimiser(dryRuns, tapped, sampler.rows(), full).shrink();
        StringBuilder text = new StringBuilder();
        for (int step = 0; step < tapped.steps().size(); step++) {
            Plan plan = tapped.steps().get(step);
            TextTable table = new TextTable(plan.schema(), TappedQuery.SHOWN_ROWS);
            tapped.rows(result, step).forEach(table::add);
            String heading = heading(plan.label());
            text.append(width == 0 ? heading : TerminalText.cut(heading, width))
                    .append('\n')
                    .append(table.render(width));
            long count = tapped.count(result, step);
            if (count == 0) {
                text.append(sampler.isWhole() ? "no rows\n" : "no rows from the part of the input that was tried\n");
            } else if (count > table.size()) {
                text.append("the first " + table.size() + " of " + Quantities.of(count, "row") + "\n");
            }
            text.append('\n');
        }
        return text + "Each table follows from the input rows chosen here, not from the whole input.\n";
    }

    private static String heading(Label label) {
        String statement = TerminalText.visible(label.span().text().strip().replaceAll("\\s+", " "));
        String alias = label.shownAlias();
        return "line " + label.span().line() + (alias.equals("-") || statement.startsWith(alias) ? "" : ", " + alias)
                + ": " + statement;
    }
}
