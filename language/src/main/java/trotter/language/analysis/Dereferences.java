package trotter.language.analysis;

import java.util.ArrayList;
import java.util.List;
import trotter.language.expression.BagProject;
import trotter.language.expression.Column;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.MapLookup;
import trotter.language.expression.ScalarRow;
import trotter.language.expression.Tail;
import trotter.language.expression.TupleField;
import trotter.language.source.Diagnostic;
import trotter.language.syntax.Term;
import trotter.language.type.BagType;
import trotter.language.type.Kind;
import trotter.language.type.MapType;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** The parts of tuples, bags, maps and scalar relations. */
final class Dereferences {
    private Dereferences() {}

    static TypedExpression dereference(Term.Dereference term, Scope scope) {
        TypedExpression base = base(term, scope);
        if (base.kind() == Kind.BYTEARRAY) {
            base = Coercions.cast(base, Type.of(Kind.TUPLE), base.span());
        }
        if (base.kind() != Kind.TUPLE && base.kind() != Kind.BAG) {
            throw noFields(base, term).exception();
        }
        FieldScope inner = new FieldScope(base.written(), base.type().inner(), null);
        List<TypedExpression> parts = new ArrayList<>();
        for (Term field : term.fields()) {
            int index = inner.indexOf(field, scope.environment());
            parts.add(
                    base.kind() == Kind.BAG
                            ? inner.column(index, term.span())
                            : new TypedExpression(
                                    field(
                                            base.expression(),
                                            index,
                                            inner.schema().typeAt(index)),
                                    inner.field(index),
                                    term.span()));
        }
        if (base.kind() == Kind.BAG) {
            return TypedExpression.of(
                    new BagProject(
                            base.expression(),
                            TypedExpression.expressions(parts),
                            new BagType(TypedExpression.schema(parts))),
                    term.span());
        }
        if (parts.size() == 1) {
            return parts.get(0);
        }
        StringBuilder name = new StringBuilder(String.valueOf(base.name()));
        for (TypedExpression part : parts) {
            name.append('_').append(part.name());
        }
        return TypedExpression.tuple(parts, term.span())
                .named(base.name() != null && inner.schema().known() ? name.toString() : null);
    }

    static Expression field(Expression tuple, int index, Type type) {
        return tuple instanceof Tail tail ? new Column(tail.from() + index, type) : new TupleField(tuple, index, type);
    }

    static TypedExpression lookup(Term.Lookup term, Scope scope) {
        TypedExpression base = scope.value(term.base());
        if (base.kind() == Kind.BYTEARRAY) {
            base = Coercions.cast(base, Type.of(Kind.MAP), base.span());
        }
        if (!(base.type() instanceof MapType map)) {
            Diagnostic error = base.error("'#' needs a map");
            throw (switch (base.kind()) {
                        case BAG -> error.withNote("FLATTEN the bag first, or read its rows in a nested FOREACH");
                        case TUPLE -> error.withNote("a tuple's field follows a dot, as in " + base.written() + ".$0");
                        default -> error.withNote("declare it as map[] where it is loaded");
                    })
                    .exception();
        }
        return TypedExpression.of(
                        term.key() == null
                                ? new Constant(null, map.value())
                                : new MapLookup(base.expression(), term.key(), map.value()),
                        term.span())
                .named(map.valueName());
    }

    private static TypedExpression base(Term.Dereference term, Scope scope) {
        if (!(term.base() instanceof Term.Named named)) {
            return scope.value(term.base());
        }
        TypedExpression value = scope.find(named);
        if (value != null) {
            return value;
        }
        FieldScope outer = scope.row().outer();
        if (outer != null
                && scope.environment().names(outer.schema()).has(named.name())
                && named.name().equals(scope.row().name())) {
            throw NameErrors.ownBag(term, scope.row()).exception();
        }
        if (scope.environment().alias(named.name()) == null) {
            throw NameErrors.noBase(named, scope).exception();
        }
        Relation relation = scope.translator().relation(named.name(), named.span());
        int id = scope.environment().scalarId(relation, term.span());
        String help = NameErrors.insteadOfScalar(named.name(), term.fields().get(0), scope.row());
        return TypedExpression.of(
                new ScalarRow(id, named.name(), help, new TupleType(relation.schema()), term.span()), named.span());
    }

    private static Diagnostic noFields(TypedExpression base, Term.Dereference term) {
        Diagnostic error = base.error("only a tuple or a bag has fields");
        if (base.kind() == Kind.MAP) {
            return error.withNote("a map's value is read with '#', as in " + base.written() + "#'"
                    + term.fields().get(0).span().text() + "'");
        }
        return "group".equals(base.name())
                ? error.withNote("with one key, 'group' is the key itself: write just group")
                : error;
    }
}
