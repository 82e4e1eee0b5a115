package trotter.language.analysis;

import java.util.ArrayList;
import java.util.List;
import trotter.language.expression.BagCross;
import trotter.language.expression.BagDistinct;
import trotter.language.expression.BagFilter;
import trotter.language.expression.BagLimit;
import trotter.language.expression.BagProject;
import trotter.language.expression.BagSort;
import trotter.language.expression.Column;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.ScalarRow;
import trotter.language.expression.Tail;
import trotter.language.syntax.NestedOperation;
import trotter.language.syntax.Term;
import trotter.language.type.BagType;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Type;

/** The expression for one alias of a FOREACH block. */
record NestedOperations(String alias, Scope scope) {
    TypedExpression translate(NestedOperation operation) {
        if (operation instanceof NestedOperation.Value value) {
            return value(value.term());
        } else if (operation instanceof NestedOperation.Filter filter) {
            TypedExpression bag = bag(filter.input(), "FILTER");
            return like(bag, new BagFilter(bag.expression(), scope.inside(bag).condition(filter.condition())));
        } else if (operation instanceof NestedOperation.Order order) {
            TypedExpression bag = bag(order.input(), "ORDER");
            Scope fields = new Scope(scope.translator(), scope.inside(bag).row(), null, 0);
            return like(
                    bag,
                    new BagSort(bag.expression(), OrderTranslation.keys(order.keys(), order.comparator(), fields)));
        } else if (operation instanceof NestedOperation.Distinct distinct) {
            TypedExpression bag = bag(distinct.input(), "DISTINCT");
            return like(bag, new BagDistinct(bag.expression()));
        } else if (operation instanceof NestedOperation.Limit limit) {
            TypedExpression bag = bag(limit.input(), "LIMIT");
            Expression count = LimitTranslation.count(scope.value(limit.count()));
            return like(bag, new BagLimit(bag.expression(), count, limit.span()));
        } else if (operation instanceof NestedOperation.Foreach foreach) {
            TypedExpression bag = bag(foreach.input(), "FOREACH");
            GeneratedColumns generation = GenerateItems.analyse(foreach.items(), scope.inside(bag), false);
            return withNewRows(bag.type(), TypedExpression.of(generation.over(bag.expression()), foreach.span()));
        } else if (operation instanceof NestedOperation.Cross cross) {
            return cross(cross);
        }
        throw new IllegalArgumentException("no translation for " + operation.getClass());
    }

    private TypedExpression value(Term term) {
        TypedExpression value = scope.value(term);
        if (term instanceof Term.Dereference && value.expression() instanceof BagProject projection) {
            return withNewRows(projection.bag().type(), value);
        }
        return takesAlias(term, value) ? value.named(alias) : value;
    }

    private TypedExpression cross(NestedOperation.Cross operation) {
        List<TypedExpression> bags = scope.translator().each(operation.inputs(), input -> bag(input, "CROSS"));
        List<FieldScope> rows = new ArrayList<>();
        for (TypedExpression bag : bags) {
            rows.add(new FieldScope(
                    bag.name() == null ? scope.environment().inlineName() : bag.name(),
                    bag.type().inner(),
                    null));
        }
        Type type = new BagType(Schemas.sideBySide(rows, operation.span()));
        return TypedExpression.of(new BagCross(TypedExpression.expressions(bags), type), operation.span())
                .named(alias);
    }

    /** Of other values, Apache Pig names only literals and nameless choices after their alias. */
    private static boolean takesAlias(Term term, TypedExpression value) {
        if (term instanceof Term.Conversion conversion) {
            return takesAlias(conversion.operand(), value);
        }
        if (term instanceof Term.Bincond || term instanceof Term.Case) {
            return value.name() == null;
        }
        return term instanceof Term.Literal
                || (term instanceof Term.Named && value.expression() instanceof Constant)
                || (value.name() == null && readsNoField(term, value));
    }

    private static boolean readsNoField(Term term, TypedExpression value) {
        // A user's function without arguments is given the whole row, but the script names no field.
        return (term instanceof Term.Invocation call && call.arguments().isEmpty())
                || !Expressions.any(
                        value.expression(),
                        node -> node instanceof Column || node instanceof Tail || node instanceof ScalarRow);
    }

    /** The rows keep the name that they had in the source bag. */
    private TypedExpression withNewRows(Type source, TypedExpression bag) {
        String tupleName = source instanceof BagType declared ? declared.tupleName() : null;
        return new TypedExpression(
                bag.expression(), new Field(alias, new BagType(bag.type().inner(), tupleName, false)), bag.span());
    }

    private TypedExpression like(TypedExpression bag, Expression result) {
        return new TypedExpression(result, new Field(alias, bag.type()), bag.span());
    }

    private TypedExpression bag(Term input, String operator) {
        TypedExpression bag = scope.value(input);
        if (bag.kind() == Kind.BYTEARRAY) {
            return Coercions.cast(bag, Type.of(Kind.BAG), input.span());
        }
        if (bag.kind() != Kind.BAG) {
            throw bag.error("a nested " + operator + " needs a bag")
                    .withNote(scope.row().note())
                    .exception();
        }
        return bag;
    }
}
