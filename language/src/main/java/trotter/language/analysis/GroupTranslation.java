package trotter.language.analysis;

import java.util.ArrayList;
import java.util.List;
import trotter.language.expression.Constant;
import trotter.language.plan.Cogroup;
import trotter.language.plan.Join;
import trotter.language.plan.Load;
import trotter.language.plan.Plan;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.syntax.Name;
import trotter.language.syntax.Operation;
import trotter.language.type.BagType;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.type.TupleType;

/** GROUP and COGROUP. */
final class GroupTranslation {
    private GroupTranslation() {}

    static Relation translate(Operation.Group operation, Translator translator, RelationTarget target) {
        List<Operation> sources =
                operation.inputs().stream().map(Operation.GroupInput::input).toList();
        List<Span> spans =
                operation.inputs().stream().map(Operation.GroupInput::span).toList();
        String operator = sources.size() == 1 ? "GROUP" : "COGROUP";
        List<Relation> inputs = Inputs.distinct(sources, operator, translator);
        List<List<TypedExpression>> written = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            written.add(keys(operation, i, translator.scope(inputs.get(i))));
        }
        Keys keys = Keys.unify(written, spans, operator);
        Name hint = operation.hint();
        if (hint != null
                && Inputs.hint(hint, operator, List.of("collected", "merge", "regular"))
                        .equals("collected")) {
            checkCollected(inputs, hint.span(), translator.environment());
        }

        List<Cogroup.Input> sides = new ArrayList<>();
        List<Field> fields = new ArrayList<>(List.of(groupField(keys.fields())));
        for (int i = 0; i < inputs.size(); i++) {
            Relation input = inputs.get(i);
            sides.add(new Cogroup.Input(
                    input.regularPlan(),
                    keys.byInput().get(i),
                    operation.inputs().get(i).inner()));
            fields.add(new Field(input.name(), new BagType(input.schema())));
        }
        Schema schema = Schemas.withUniqueNames(fields, operation.span(), "give each input an alias of its own");
        return target.of(Cogroup.of(sides, schema, target.distribution(operation.partitioner()), target.label()));
    }

    static Field groupField(List<Field> keys) {
        return new Field("group", keys.size() == 1 ? keys.get(0).type() : new TupleType(Schema.of(keys)));
    }

    private static List<TypedExpression> keys(Operation.Group operation, int index, Scope scope) {
        Operation.GroupInput input = operation.inputs().get(index);
        if (input.grouping() != operation.inputs().get(0).grouping()) {
            throw Diagnostic.error("the inputs of COGROUP must all use BY, or all use ALL", input.span())
                    .exception();
        }
        return switch (input.grouping()) {
            case BY -> scope.columns(input.keys());
            case ALL -> List.of(TypedExpression.of(new Constant("all", SimpleType.CHARARRAY), input.span()));
            case ANY ->
                throw Diagnostic.error("GROUP ... ANY is no longer part of Pig Latin", input.span())
                        .withNote("use ALL for one group, or BY RANDOM() to spread the rows")
                        .exception();
        };
    }

    private static void checkCollected(List<Relation> inputs, Span hint, Environment environment) {
        Plan source = inputs.get(0).plan();
        // A merge or replicated join keeps the splits of its first input.
        while (source.inputs().size() == 1 || source instanceof Join) {
            source = source.inputs().get(0);
        }
        if (inputs.size() > 1 || !(source instanceof Load load && environment.hasWholeKeys(load))) {
            throw Diagnostic.error(
                            "'collected' needs one input, from a loader that implements CollectableLoadFunc", hint)
                    .withNote("leave out USING 'collected': the groups are the same without it")
                    .exception();
        }
    }
}
