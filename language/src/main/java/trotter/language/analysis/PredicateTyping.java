package trotter.language.analysis;

import java.util.ArrayList;
import java.util.List;
import trotter.language.expression.And;
import trotter.language.expression.Comparison;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.InList;
import trotter.language.expression.Matches;
import trotter.language.expression.Or;
import trotter.language.source.Diagnostic;
import trotter.language.type.Kind;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;

/** The types of comparisons and other tests. */
final class PredicateTyping {
    private PredicateTyping() {}

    static Expression compare(Comparison.Operator operator, TypedExpression left, TypedExpression right) {
        Type type = comparedAs(left, right);
        boolean orders = operator != Comparison.Operator.EQUAL && operator != Comparison.Operator.NOT_EQUAL;
        if (orders && (type.kind().isComplex() || type.kind() == Kind.BOOLEAN)) {
            throw Diagnostic.error(
                            "'" + operator.symbol() + "' cannot compare " + type.kind() + "s",
                            left.span().to(right.span()))
                    .withLabel("only == and != can")
                    .exception();
        }
        return new Comparison(
                operator,
                Coercions.toKindOf(left, type),
                Coercions.toKindOf(right, type),
                orders && type.kind() == Kind.BYTEARRAY ? left.span().to(right.span()) : null);
    }

    static Expression match(TypedExpression text, TypedExpression pattern) {
        for (TypedExpression operand : List.of(text, pattern)) {
            if (operand.kind() != Kind.CHARARRAY
                    && operand.kind() != Kind.BYTEARRAY
                    && !SimpleType.standsForText(operand.type())) {
                throw operand.error("MATCHES needs a chararray")
                        .withNote(Coercions.advice(operand, SimpleType.CHARARRAY))
                        .exception();
            }
        }
        return new Matches(
                Coercions.convert(text, SimpleType.CHARARRAY),
                Coercions.convert(pattern, SimpleType.CHARARRAY),
                pattern.span());
    }

    /** Each candidate is compared in its own way, so only those that all compare as one kind make a list. */
    static Expression in(TypedExpression operand, List<TypedExpression> candidates) {
        Type shared = comparedAs(operand, candidates.get(0));
        List<Expression> equalities = new ArrayList<>();
        List<Constant> constants = new ArrayList<>();
        for (TypedExpression candidate : candidates) {
            equalities.add(compare(Comparison.Operator.EQUAL, operand, candidate));
            if ((candidate.isNull() || comparedAs(operand, candidate).kind() == shared.kind())
                    && Coercions.toKindOf(candidate, shared) instanceof Constant constant) {
                constants.add(constant);
            }
        }
        return constants.size() == candidates.size() && !shared.kind().isComplex()
                ? new InList(Coercions.toKindOf(operand, shared), constants)
                : or(equalities);
    }

    static Expression and(List<Expression> operands) {
        List<Expression> flat = new ArrayList<>();
        for (Expression operand : operands) {
            flat.addAll(And.conjuncts(operand));
        }
        return new And(flat);
    }

    static Expression or(List<Expression> operands) {
        List<Expression> flat = new ArrayList<>();
        for (Expression operand : operands) {
            flat.addAll(operand instanceof Or or ? or.operands() : List.of(operand));
        }
        return flat.size() == 1 ? flat.get(0) : new Or(flat);
    }

    private static Type comparedAs(TypedExpression left, TypedExpression right) {
        Type type = Types.compared(left.type(), right.type());
        if (type == null) {
            boolean blameLeft = left.kind().isComplex()
                    || (left.kind() == Kind.CHARARRAY && right.kind() != Kind.TUPLE && right.kind() != Kind.BAG)
                    || left.expression() instanceof Constant;
            TypedExpression odd = blameLeft ? left : right;
            throw odd.error("cannot compare " + left.kind() + " with " + right.kind())
                    .withNote(Coercions.advice(odd, (blameLeft ? right : left).type()))
                    .exception();
        }
        if (type.kind() == Kind.BAG) {
            throw (left.kind() == Kind.BAG ? left : right)
                    .error("bags cannot be compared")
                    .withNote("test one with IsEmpty or IS NULL, and two with IsEmpty(DIFF(a, b))")
                    .exception();
        }
        return type;
    }
}
