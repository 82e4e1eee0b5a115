package trotter.language.explain;

import java.util.List;
import trotter.language.plan.NativeJob;
import trotter.language.source.TerminalText;

/** What EXPLAIN prints: the steps of a plan in the order in which rows pass through them. */
public final class PlanPrinter {
    private final List<ExplainEntry> steps;

    /**
     * @param jobs those of MAPREDUCE operators, whose STOREs are the query's first sinks
     * @param brief whether to leave out the remarks on how each step runs
     */
    public PlanPrinter(ExecutionEstimate estimate, List<NativeJob> jobs, boolean brief) {
        steps = ExplainWriter.steps(estimate, jobs).stream()
                .map(step -> new ExplainEntry(
                        step.number(),
                        step.alias(),
                        TerminalText.visible(step.place()),
                        step.inputs(),
                        step.lines().stream()
                                .limit(brief ? 1 : Long.MAX_VALUE)
                                .map(TerminalText::visible)
                                .toList()))
                .toList();
    }

    public String text() {
        int numbers = Math.max("step".length(), ("#" + steps.size()).length());
        int places = Math.max(
                "line".length(),
                steps.stream()
                        .mapToInt(step -> TerminalText.width(step.place()))
                        .max()
                        .orElse(0));
        int aliases = Math.max(
                "alias".length(),
                steps.stream()
                        .mapToInt(step -> TerminalText.width(step.alias()))
                        .max()
                        .orElse(0));
        String heading = TerminalText.pad("step", numbers + 2)
                + TerminalText.pad("line", places + 2)
                + TerminalText.pad("alias", aliases + 2);
        StringBuilder text = new StringBuilder(heading + "work\n");
        for (ExplainEntry step : steps) {
            text.append(TerminalText.pad("#" + step.number(), numbers + 2)
                    + TerminalText.pad(step.place(), places + 2)
                    + TerminalText.pad(step.alias(), aliases + 2));
            text.append(String.join("\n" + " ".repeat(heading.length() + 2), step.lines()))
                    .append('\n');
        }
        return text.toString();
    }

    /** A graph for Graphviz. */
    public String dot() {
        StringBuilder text = new StringBuilder("digraph plan {\n  node [shape=box];\n");
        for (ExplainEntry step : steps) {
            text.append("  step" + step.number() + " [label=\""
                    + dotLine("#" + step.number() + " " + step.alias() + " (line " + step.place() + ")"));
            step.lines().forEach(line -> text.append(dotLine(line)));
            text.append("\"];\n");
            step.inputs().forEach(input -> text.append("  step" + input + " -> step" + step.number() + ";\n"));
        }
        return text + "}\n";
    }

    /** Graphviz reads both backslash escapes and entities in a label. */
    private static String dotLine(String line) {
        return line.replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;") + "\\l";
    }

    public String xml() {
        StringBuilder text = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plan>\n");
        for (ExplainEntry step : steps) {
            text.append("  <step number=\"" + step.number() + "\" alias=\"" + xmlText(step.alias()) + "\" line=\""
                    + xmlText(step.place()) + "\">\n");
            step.inputs().forEach(input -> text.append("    <input step=\"" + input + "\"/>\n"));
            text.append("    <work>" + xmlText(step.lines().get(0)) + "</work>\n");
            step.lines().stream().skip(1).forEach(line -> text.append("    <remark>" + xmlText(line) + "</remark>\n"));
            text.append("  </step>\n");
        }
        return text + "</plan>\n";
    }

    private static String xmlText(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
