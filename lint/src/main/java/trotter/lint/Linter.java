package trotter.lint;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import trotter.language.plan.Plan;
import trotter.language.source.Span;
import trotter.session.Session;
import trotter.session.analysis.AnalysedStatement;
import trotter.session.analysis.AnalysisPolicy;
import trotter.session.analysis.ScriptAnalysis;
import trotter.session.outcome.ExitCode;
import trotter.session.script.ScriptRequest;

/** Finds the places in an analysed script that touch a {@link Difference} from Apache Pig. */
public final class Linter {
    private Linter() {}

    /** Checks one script as Apache Pig does, and then warns the session's observer of the differences. */
    public static ExitCode check(Session session, ScriptRequest script) {
        ScriptAnalysis analysis = session.analyse(script, AnalysisPolicy.ONLINE);
        ExitCode linted = session.perform(() -> differences(analysis)
                .forEach(finding -> session.context().observer().warned(finding.diagnostic())));
        return analysis.exitCode() == ExitCode.SUCCESS ? linted : analysis.exitCode();
    }

    /** One finding for each difference and line, however often a macro repeats the line. */
    static List<Finding> differences(ScriptAnalysis analysis) {
        List<Difference> differences = Difference.all();
        Set<List<Object>> reported = new HashSet<>();
        return statements(analysis).stream()
                .flatMap(statement -> differences.stream().flatMap(difference -> difference.findIn(statement)))
                .filter(finding -> {
                    Span place = Objects.requireNonNull(finding.diagnostic().span());
                    return reported.add(List.of(
                            finding.diagnostic().message(), place.source().name(), place.line()));
                })
                .toList();
    }

    private static List<CheckedStatement> statements(ScriptAnalysis analysis) {
        List<CheckedStatement> all = new ArrayList<>();
        Map<Object, ScriptSoFar> scripts = new IdentityHashMap<>();
        Set<Plan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (AnalysedStatement analysed : analysis.statements()) {
            all.add(scripts.computeIfAbsent(analysed.namespace(), first -> new ScriptSoFar())
                    .add(analysed, seen));
        }
        return all;
    }
}
