package trotter.session.check;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import trotter.language.analysis.Analyser;
import trotter.language.plan.Plan;
import trotter.language.plan.Sink;
import trotter.language.source.Span;
import trotter.language.syntax.Statement;
import trotter.session.state.SessionContext;

/** Gathers the statements of a check, and then finds those that touch a difference from Apache Pig. */
public final class DifferenceFinder implements Examiner {
    private final SessionContext context;
    private final List<CheckedStatement> sites = new ArrayList<>();
    /** A script that {@code exec} runs has an analyser, and so a batch, of its own. */
    private final Map<Analyser, List<CheckedStatement>> scripts = new IdentityHashMap<>();

    private final Set<Plan> seen = Collections.newSetFromMap(new IdentityHashMap<>());

    /** Of the statements under way. It is looked up first, since a statement may give its input's alias a new meaning. */
    private final Deque<Optional<Plan>> inputs = new ArrayDeque<>();

    public DifferenceFinder(SessionContext context) {
        this.context = context;
    }

    @Override
    public boolean before(Statement statement, Analyser analyser) {
        inputs.push(SyntaxNodes.of(statement).inputs().stream().findFirst().map(analyser::plan));
        return true;
    }

    @Override
    public void after(Statement statement, Analyser analyser, List<Sink> sinks) {
        add(SyntaxNodes.of(statement), analyser, sinks, true);
    }

    void add(SyntaxNodes parts, Analyser analyser, List<Sink> sinks, boolean typesKnown) {
        List<CheckedStatement> script = scripts.computeIfAbsent(analyser, absent -> new ArrayList<>());
        CheckedStatement site = new CheckedStatement(
                parts, inputs.pop().orElse(null), script, analyser, sinks, seen, context, typesKnown);
        script.add(site);
        sites.add(site);
    }

    /** One finding for each difference and line, however often a macro repeats the line. */
    public List<Finding> findings() {
        List<Difference> differences = Difference.all();
        Set<List<Object>> reported = new HashSet<>();
        return sites.stream()
                .flatMap(site -> differences.stream().flatMap(difference -> difference.findIn(site)))
                .filter(finding -> {
                    Span place = Objects.requireNonNull(finding.diagnostic().span());
                    return reported.add(List.of(
                            finding.diagnostic().message(), place.source().name(), place.line()));
                })
                .toList();
    }
}
