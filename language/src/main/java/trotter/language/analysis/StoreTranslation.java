package trotter.language.analysis;

import trotter.language.catalog.FunctionSpec;
import trotter.language.catalog.Location;
import trotter.language.plan.Sink;
import trotter.language.setting.Setting;
import trotter.language.source.ScriptException;
import trotter.language.syntax.FunctionClause;
import trotter.language.syntax.Statement;
import trotter.language.type.Schema;

/** STORE. */
final class StoreTranslation {
    private StoreTranslation() {}

    static Sink translate(Statement.Store statement, Translator translator) {
        Environment environment = translator.environment();
        Relation input = translator.input(statement.input());
        FunctionClause using = statement.using();
        FunctionSpec storer = environment.using(using, Setting.DEFAULT_STORER);
        Schema schema = environment.published(input.schema());
        try {
            Location location =
                    environment.catalog().store(storer, statement.location().text(), schema);
            return environment.sink(input, new Sink.Store(location, storer, schema), statement.span());
        } catch (ScriptException thrown) {
            throw thrown.orAt(using == null ? statement.location().span() : using.span());
        }
    }
}
