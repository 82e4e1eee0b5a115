package trotter.language.analysis;

import java.util.List;
import trotter.language.catalog.Catalog;
import trotter.language.catalog.FunctionSpec;
import trotter.language.plan.Load;
import trotter.language.plan.RequiredColumns;
import trotter.language.setting.Setting;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.syntax.FunctionClause;
import trotter.language.syntax.Operation;
import trotter.language.type.FileType;
import trotter.language.type.Schema;

/** LOAD. */
final class LoadTranslation {
    private LoadTranslation() {}

    static Relation translate(Operation.Load operation, Translator translator, RelationTarget target) {
        Environment environment = translator.environment();
        FunctionClause using = operation.using();
        FunctionSpec loader = environment.using(using, Setting.DEFAULT_LOADER);
        Schema declared =
                operation.schema() == null ? Schema.UNKNOWN : operation.schema().schema();
        Catalog.Input input;
        try {
            input = environment.catalog().load(loader, operation.location().text(), declared);
        } catch (ScriptException thrown) {
            throw translator.fatal(
                    thrown.orAt(using == null ? operation.location().span() : using.span()));
        }
        for (Diagnostic warning : input.warnings()) {
            environment.warn(warning.orAt(using == null ? operation.location().span() : using.span()));
        }
        translator.noteDeclared(operation.schema());
        if (input.schema() == Schema.UNRESOLVED) {
            translator.leavesUnresolved(ResolutionState.UNRESOLVED_FIELDS);
        }
        Schema schema = FileType.without(input.schema());
        Load load = new Load(
                environment.nextId(),
                input.location(),
                loader,
                // Most such inputs are plain text, so calls on their fields keep the types that bytearrays would give.
                schema == Schema.UNRESOLVED ? Schema.UNKNOWN : schema,
                declared.known(),
                RequiredColumns.WHOLE,
                List.of(),
                target.label());
        if (schema != input.schema()) {
            environment.fileTypes().noteLoad(load.id(), input.schema());
        }
        if (input.wholeKeys()) {
            environment.noteWholeKeys(load);
        }
        return target.of(load);
    }
}
