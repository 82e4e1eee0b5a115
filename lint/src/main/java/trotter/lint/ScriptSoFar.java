package trotter.lint;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import trotter.language.catalog.FunctionSpec;
import trotter.language.plan.Plan;
import trotter.language.plan.Sink;
import trotter.language.source.Source;
import trotter.language.source.Span;
import trotter.language.syntax.FunctionClause;
import trotter.language.syntax.Statement;
import trotter.session.analysis.AnalysedStatement;

/** The statements of one namespace that have been read so far, and what its aliases and DEFINEs mean after them. */
final class ScriptSoFar {
    private static final Pattern DIRECTIVE = Pattern.compile("(?m)^\\s*%((?i)declare|default)\\s+(\\w+)(?=\\s)");

    final List<CheckedStatement> statements = new ArrayList<>();
    final Map<String, Plan> plans = new HashMap<>();
    final Map<Span, MacroCall> macroCalls = new HashMap<>();
    final RowOrders orders = new RowOrders(plans::get);
    /** The names of the imported files. */
    final Set<String> imports;

    private final Map<String, FunctionSpec> functions = new HashMap<>();
    private final Map<Span, Set<String>> aliasesByCall = new HashMap<>();

    private final Map<Source, List<MatchResult>> directives = new HashMap<>();

    ScriptSoFar(Set<String> imports) {
        this.imports = imports;
    }

    /** @param seen the plan nodes that earlier statements made */
    CheckedStatement add(AnalysedStatement analysed, Set<Plan> seen) {
        CheckedStatement checked = new CheckedStatement(analysed, this, seen);
        statements.add(checked);
        for (Sink sink : analysed.sinks()) {
            if (sink.action() instanceof Sink.Store store) {
                orders.store(store.location().written(), sink.input());
            }
        }
        analysed.schemas().keySet().forEach(plans::remove);
        plans.putAll(analysed.plans());
        if (analysed.statement() instanceof Statement.DefineFunction definition) {
            functions.put(definition.name().text(), function(definition.function()));
        }
        return checked;
    }

    /** Adds a statement's aliases to those of the macro call that it comes from, and gives them all. */
    Set<String> macroAliases(SyntaxNodes nodes) {
        Span call = nodes.statement().span().call();
        if (call == null) {
            return Set.of();
        }
        Set<String> aliases = new HashSet<>(aliasesByCall.getOrDefault(call, Set.of()));
        aliases.addAll(nodes.inputs());
        nodes.defined()
                .forEach(alias ->
                        aliases.addAll(List.of(alias.text(), alias.span().text())));
        aliasesByCall.put(call, aliases);
        return aliases;
    }

    List<MatchResult> directives(Source file) {
        return directives.computeIfAbsent(
                file, first -> DIRECTIVE.matcher(file.text()).results().toList());
    }

    FunctionSpec function(FunctionClause clause) {
        String name = clause.name().text();
        return functions.getOrDefault(name, new FunctionSpec(name, clause.arguments()));
    }
}
