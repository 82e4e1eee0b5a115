package trotter.lint;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import trotter.language.catalog.FunctionSpec;
import trotter.language.plan.Plan;
import trotter.language.syntax.FunctionClause;
import trotter.language.syntax.Statement;
import trotter.session.analysis.AnalysedStatement;

/** The statements of one namespace that have been read so far, and what its aliases and DEFINEs mean after them. */
final class ScriptSoFar {
    final List<CheckedStatement> statements = new ArrayList<>();
    final Map<String, Plan> plans = new HashMap<>();
    private final Map<String, FunctionSpec> functions = new HashMap<>();

    /** @param seen the plan nodes that earlier statements made */
    CheckedStatement add(AnalysedStatement analysed, Set<Plan> seen) {
        CheckedStatement checked = new CheckedStatement(analysed, this, seen);
        statements.add(checked);
        analysed.schemas().keySet().forEach(plans::remove);
        plans.putAll(analysed.plans());
        if (analysed.statement() instanceof Statement.DefineFunction definition) {
            functions.put(definition.name().text(), function(definition.function()));
        }
        return checked;
    }

    FunctionSpec function(FunctionClause clause) {
        String name = clause.name().text();
        return functions.getOrDefault(name, new FunctionSpec(name, clause.arguments()));
    }
}
