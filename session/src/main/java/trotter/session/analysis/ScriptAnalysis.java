package trotter.session.analysis;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import trotter.language.source.Diagnostic;
import trotter.language.source.Source;
import trotter.language.source.Span;
import trotter.language.symbol.Symbols;
import trotter.language.syntax.Statement;
import trotter.session.outcome.ExitCode;

/**
 * All that analysis found in a script and in the scripts that it imports or runs.
 *
 * @param diagnostics errors and warnings; a warning whose cause is {@code UNCHECKED} tells what had to be left out
 * @param exitCode what a run would end with because of the errors
 * @param missingParameters those that are used and have no value
 * @param emptyDefaults the parameters whose empty defaults are used, each with the place of its name
 * @param skippedBackticks those that the policy did not let run
 * @param uncalledMacros the statements of each macro that the script defines and never calls, parsed but not analysed
 * @param filesRead the paths of the scripts and parameter files that were asked for
 * @param scripts the text of the script, and of those that it runs
 * @param imports the text of each file that they import
 * @param symbols empty unless the policy is {@code UNTRUSTED}
 */
public record ScriptAnalysis(
        List<AnalysedStatement> statements,
        List<Diagnostic> diagnostics,
        ExitCode exitCode,
        List<String> missingParameters,
        Map<String, Span> emptyDefaults,
        List<Span> skippedBackticks,
        List<List<Statement>> uncalledMacros,
        Set<String> filesRead,
        List<Source> scripts,
        List<Source> imports,
        Symbols symbols) {
    /** The scripts and the imports. */
    public List<Source> texts() {
        return Stream.concat(scripts.stream(), imports.stream()).toList();
    }
}
