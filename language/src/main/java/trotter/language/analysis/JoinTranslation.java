package trotter.language.analysis;

import java.util.ArrayList;
import java.util.List;
import trotter.language.plan.Join;
import trotter.language.plan.Plan;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.syntax.Name;
import trotter.language.syntax.Operation;
import trotter.language.type.Schema;

/** JOIN and CROSS. */
final class JoinTranslation {
    private static final List<String> HINTS =
            List.of("replicated", "repl", "skewed", "merge", "merge-sparse", "bloom", "hash", "default");

    private JoinTranslation() {}

    static Relation join(Operation.Join operation, Translator translator, RelationTarget target) {
        List<Operation> sources =
                operation.inputs().stream().map(Operation.JoinInput::input).toList();
        List<Relation> inputs = Inputs.distinct(sources, "JOIN", translator);
        Schema schema = schema(inputs, operation.span());
        // The schema does not depend on the keys, so later statements can be checked even if they are wrong.
        Plan plan = translator.attempt(() -> new Join(
                sides(operation, inputs, translator),
                hint(operation),
                schema,
                target.distribution(operation.partitioner()),
                target.label()));
        return new Relation(target.name(), plan == null ? inputs.get(0).plan() : plan, schema, null);
    }

    static Relation cross(Operation.Cross operation, Translator translator, RelationTarget target) {
        List<Relation> inputs = Inputs.distinct(operation.inputs(), "CROSS", translator);
        List<Join.Side> sides = inputs.stream()
                .map(input -> new Join.Side(input.regularPlan(), List.of(), false))
                .toList();
        return target.of(new Join(
                sides,
                Join.Hint.NONE,
                schema(inputs, operation.span()),
                target.distribution(operation.partitioner()),
                target.label()));
    }

    private static Schema schema(List<Relation> inputs, Span span) {
        List<FieldScope> rows = inputs.stream()
                .map(input -> new FieldScope(input.name(), input.schema(), null))
                .toList();
        return Schemas.sideBySide(rows, span);
    }

    private static List<Join.Side> sides(Operation.Join operation, List<Relation> inputs, Translator translator) {
        List<List<TypedExpression>> written = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            written.add(translator
                    .scope(inputs.get(i))
                    .expandAll(operation.inputs().get(i).keys()));
        }
        List<Span> spans =
                operation.inputs().stream().map(Operation.JoinInput::span).toList();
        Keys keys = Keys.unify(written, spans, "JOIN");
        List<Join.Side> sides = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            boolean preserved = operation.kind() == Operation.JoinKind.FULL
                    || operation.kind() == (i == 0 ? Operation.JoinKind.LEFT : Operation.JoinKind.RIGHT);
            if (preserved && !inputs.get(1 - i).schema().known()) {
                throw Diagnostic.error(
                                "an outer join needs a schema for '"
                                        + inputs.get(1 - i).shown() + "', to know how many nulls replace a missing row",
                                operation.inputs().get(1 - i).input().span())
                        .withNote("declare its fields with AS, in its LOAD or in a FOREACH")
                        .exception();
            }
            sides.add(new Join.Side(inputs.get(i).regularPlan(), keys.byInput().get(i), preserved));
        }
        return sides;
    }

    /** Checks the hint as Apache Pig does, although only two change how a join runs. */
    private static Join.Hint hint(Operation.Join operation) {
        Name written = operation.hint();
        if (written == null) {
            return Join.Hint.NONE;
        }
        String hint = Inputs.hint(written, "JOIN", HINTS);
        boolean replicated = hint.startsWith("repl");
        if (replicated
                && (operation.kind() == Operation.JoinKind.RIGHT || operation.kind() == Operation.JoinKind.FULL)) {
            throw Diagnostic.error("a replicated join cannot be " + operation.kind() + " OUTER", written.span())
                    .withNote("leave out the hint"
                            + (operation.kind() == Operation.JoinKind.RIGHT
                                    ? ", or swap the inputs and join LEFT OUTER"
                                    : ""))
                    .exception();
        }
        if (operation.inputs().size() > 2 && (hint.equals("skewed") || hint.startsWith("merge"))) {
            throw Diagnostic.error("a " + hint + " join takes only two inputs", written.span())
                    .withNote("leave out the hint, or join two at a time")
                    .exception();
        }
        return replicated ? Join.Hint.REPLICATED : hint.equals("skewed") ? Join.Hint.SKEWED : Join.Hint.NONE;
    }
}
