package trotter.conformance;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** One case, run in one mode. */
record Trial(Case test, Mode mode) {
    private static final Pattern SCRIPT_LINE = Pattern.compile("\\.pig:\\d");
    private static final Pattern OUR_FAULT = Pattern.compile("(?i)internal error|not (yet )?implemented");
    private static final Pattern STACK_TRACE = Pattern.compile("(?m)^\\s+at [\\w.$/]+\\(");

    /** What is wrong with the command's answer. Empty if the case passes. */
    List<String> problems() {
        try (Workspace workspace = Workspace.create()) {
            workspace.prepare(test);
            List<String> arguments = new ArrayList<>(mode.flags());
            arguments.addAll(List.of("-x", mode.backEnd()));
            arguments.addAll(test.header("args").isPresent() ? test.words("args") : List.of("script.pig"));
            Run run = test.header("process").isPresent()
                    ? Run.asProcess(workspace.folder(), List.of(), arguments)
                    : Run.in(workspace.folder(), arguments.toArray(String[]::new));
            List<String> problems = new ArrayList<>(compareResults(run, workspace));
            problems.addAll(checkMessages(run.err()));
            if (!problems.isEmpty()) {
                problems.add("standard error:");
                run.err().lines().limit(30).forEach(problems::add);
            }
            return problems;
        } catch (IOException failure) {
            return List.of("the case could not be run: " + failure);
        }
    }

    private List<String> compareResults(Run run, Workspace workspace) throws IOException {
        List<Section> expected = test.sections("stdout", "fails", "output");
        List<String> locations = test.words("outputs");
        if (mode.isLarge()) {
            expected = LargeInput.joinParts(expected);
            locations = locations.stream().map(LargeInput::whole).distinct().toList();
        }
        List<Section> actual = new ArrayList<>();
        actual.add(
                run.exitCode() == 0 ? new Section("stdout", "", run.stdout()) : new Section("fails", "", new byte[0]));
        for (String location : locations) {
            workspace.output(location).ifPresent(actual::add);
        }
        String wanted = canonical(expected);
        String got = canonical(actual);
        return wanted.equals(got) ? List.of() : List.of("expected:", wanted, "actual:", got);
    }

    private String canonical(List<Section> results) {
        Order stated = Order.valueOf(test.header("order").orElse("any").toUpperCase(Locale.ROOT));
        StringJoiner text = new StringJoiner("\n");
        for (Section result : results) {
            Order order = mode.isLarge() ? new LargeInput(test).order(result, stated) : stated;
            text.add("--- " + result.kind() + " " + result.path());
            order.canonical(result.content()).forEach(text::add);
        }
        return text.toString();
    }

    private List<String> checkMessages(String err) {
        List<String> problems = new ArrayList<>();
        test.sections("stderr").stream()
                .flatMap(section -> section.text().lines())
                .filter(line -> !err.toLowerCase(Locale.ROOT).contains(line.toLowerCase(Locale.ROOT)))
                .forEach(line -> problems.add("standard error lacks: " + line));
        if (!test.sections("fails").isEmpty()
                && test.header("args").isEmpty()
                && !SCRIPT_LINE.matcher(err).find()) {
            problems.add("the error does not give a script line");
        }
        problems.addAll(faults(err));
        return problems;
    }

    /** What no run may show, whatever its script and input. */
    static List<String> faults(String err) {
        List<String> problems = new ArrayList<>();
        if (OUR_FAULT.matcher(err).find()) {
            problems.add("the command reports a fault of its own");
        }
        if (STACK_TRACE.matcher(err).find()) {
            problems.add("standard error shows a stack trace");
        }
        return problems;
    }
}
