package trotter.language.analysis;

import trotter.language.plan.Plan;
import trotter.language.syntax.Operation;

/** FOREACH. */
final class ForeachTranslation {
    private ForeachTranslation() {}

    static Relation translate(Operation.Foreach operation, Translator translator, RelationTarget target) {
        Relation input = translator.input(operation.input());
        FieldScope row = input.row();
        Environment environment = translator.environment();
        SymbolRecorder symbols = environment.symbols();
        if (symbols != null) {
            environment.aside(
                    () -> new NestedBlock(operation.block(), row, new Translator(environment, operation.span()))
                            .recordAliases(symbols));
        }
        NestedBlock block = new NestedBlock(operation.block(), row, translator);
        if (!operation.block().isEmpty() && block.atEnd().hasPlaceholder(operation.span())) {
            translator.leavesUnresolved(ResolutionState.UNRESOLVED_FIELDS);
        }
        GeneratedColumns generation = GenerateItems.analyse(operation.items(), block.atEnd(), true);
        Plan plan = generation.plan(input.plan(), target.label(), block.windows());
        return new Relation(target.name(), plan, generation.schema(), block);
    }
}
