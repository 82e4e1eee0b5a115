package trotter.session;

import trotter.language.analysis.Analyser;
import trotter.language.catalog.Catalog;
import trotter.language.macro.Script;
import trotter.language.macro.ScriptReader;
import trotter.language.parameter.Parameters;
import trotter.language.source.Source;
import trotter.language.symbol.Symbols;
import trotter.session.state.SessionContext;

/** A script's aliases, DEFINEs, macros and parameters. A script that {@code exec} runs has its own. */
final class Namespace {
    final Analyser analyser;
    ScriptReader reader;
    private final SessionContext context;

    Namespace(Services services, Catalog catalog, Parameters parameters) {
        context = services.context();
        analyser = new Analyser(catalog, context::restrictions, parameters.placeholders());
        Symbols symbols = parameters.symbols();
        if (symbols != null) {
            analyser.recordIn(symbols);
        }
        reader = new ScriptReader(parameters, services.scripts());
    }

    Script read(Source source) {
        context.observer().scriptRead(source);
        return reader.read(source);
    }
}
