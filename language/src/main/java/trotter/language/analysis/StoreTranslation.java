package trotter.language.analysis;

import java.util.ArrayList;
import java.util.List;
import trotter.language.catalog.Catalog;
import trotter.language.catalog.FunctionSpec;
import trotter.language.plan.Sink;
import trotter.language.setting.Setting;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.syntax.FunctionClause;
import trotter.language.syntax.Statement;
import trotter.language.syntax.Term;
import trotter.language.type.Field;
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
        if (environment.catalog().settings().flag(Setting.KEEP_FILE_TYPES)) {
            schema = environment.fileTypes().withFileTypes(input.plan(), schema);
        }
        List<Integer> partitionBy =
                partitionBy(statement.partitionBy(), new FieldScope(input.name(), input.schema(), null), environment);
        try {
            Catalog.Output output =
                    environment.catalog().store(storer, statement.location().text(), schema, partitionBy);
            for (Diagnostic warning : output.warnings()) {
                environment.warn(warning.orAt(statement.location().span()));
            }
            return environment.sink(
                    input, new Sink.Store(output.location(), storer, schema, partitionBy), statement.span());
        } catch (ScriptException thrown) {
            throw thrown.orAt(using == null ? statement.location().span() : using.span());
        }
    }

    private static List<Integer> partitionBy(List<Term> written, FieldScope fields, Environment environment) {
        List<Integer> positions = new ArrayList<>();
        for (Term term : fields.schema().equals(Schema.UNRESOLVED) ? List.<Term>of() : written) {
            int position = fields.indexOf(term, environment);
            Field field = fields.field(position);
            if (field.name() == null) {
                throw refusal("a folder is named after its field, and this one has no name", "name it with AS", term);
            } else if (field.type().kind().isComplex()) {
                throw refusal(
                        "a " + field.type().kind() + " cannot be the name of a folder",
                        "PARTITION BY a simple field",
                        term);
            } else if (positions.contains(position)) {
                throw refusal("PARTITION BY names '" + field.name() + "' twice", "leave this one out", term);
            } else if (positions.size() + 1 == fields.schema().size()) {
                throw refusal(
                        "PARTITION BY leaves no field for the files",
                        "leave this one out, or GENERATE another field",
                        term);
            }
            positions.add(position);
        }
        return positions;
    }

    private static ScriptException refusal(String message, String fix, Term field) {
        return Diagnostic.error(message, field.span()).withLabel(fix).exception();
    }
}
