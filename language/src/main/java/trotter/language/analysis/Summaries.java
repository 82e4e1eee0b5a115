package trotter.language.analysis;

import java.util.ArrayList;
import java.util.List;
import trotter.language.expression.Arithmetic;
import trotter.language.expression.BagDistinct;
import trotter.language.expression.BagProject;
import trotter.language.expression.Column;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.plan.Cogroup;
import trotter.language.plan.Distribution;
import trotter.language.plan.Label;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.type.BagType;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;

/**
 * The plan of SUMMARIZE: one group of all the rows, whose aggregates the optimiser folds as the rows pass.
 */
record Summaries(Translator translator, Span span) {
    Relation of(Relation input) {
        if (input.schema().size() == 0) {
            throw Diagnostic.error("SUMMARIZE needs a relation with a schema", span)
                    .withLabel("name its fields with AS, or load it USING Csv()")
                    .exception();
        }
        // The steps have a label that neither the relation nor the output has.
        Label label = new Label(null, span);
        Type bag = new BagType(input.schema());
        Plan all = Cogroup.of(
                List.of(new Cogroup.Input(
                        input.regularPlan(), List.of(new Constant("all", SimpleType.CHARARRAY)), false)),
                Schema.of(List.of(new Field(null, SimpleType.CHARARRAY), new Field(null, bag))),
                Distribution.DEFAULT,
                label);
        List<TypedExpression> fields = new ArrayList<>(List.of(call("COUNT_STAR", new Column(1, bag))));
        for (int i = 0; i < input.schema().size(); i++) {
            fields.add(TypedExpression.tuple(
                    figures(new Column(1, bag), input.row().column(i, span)), span));
        }
        Plan plan = new Project(all, TypedExpression.expressions(fields), TypedExpression.schema(fields), label);
        return new Relation(input.name(), plan, plan.schema(), null);
    }

    private List<TypedExpression> figures(Expression rows, TypedExpression field) {
        TypedExpression none = TypedExpression.of(new Constant(null, SimpleType.LONG), span);
        Type type = Types.ordered(field.type());
        type = type.kind() == Kind.BYTEARRAY || type.kind() == Kind.BOOLEAN ? SimpleType.CHARARRAY : type;
        Expression values = project(rows, Coercions.toKindOf(field, type));
        boolean simple = !type.kind().isComplex();
        return List.of(
                ArithmeticTyping.calculate(
                        Arithmetic.Operator.SUBTRACT,
                        call("COUNT_STAR", rows),
                        call("COUNT", project(rows, field.expression())),
                        span),
                simple ? call("COUNT", new BagDistinct(project(rows, field.expression()))) : none,
                simple ? call("MIN", values) : none,
                simple ? call("MAX", values) : none,
                type.kind().isNumber() ? call("AVG", values) : none);
    }

    private static Expression project(Expression rows, Expression value) {
        return new BagProject(rows, List.of(value), new BagType(Schema.of(List.of(new Field(null, value.type())))));
    }

    private TypedExpression call(String function, Expression bag) {
        return Calls.builtin(Calls.PACKAGE + function, List.of(TypedExpression.of(bag, span)), span, translator);
    }
}
