package trotter.language.expression;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;

/** Builds, searches and rewrites expressions. Nested aliases share nodes, so each walk visits a node once. */
public final class Expressions {
    private Expressions() {}

    /** The fields of a projection that changes nothing. */
    public static List<Expression> row(Schema schema) {
        if (!schema.known()) {
            return List.of(new Spread(new Tail(0, new TupleType(schema))));
        }
        return IntStream.range(0, schema.size())
                .<Expression>mapToObj(i -> new Column(i, schema.typeAt(i)))
                .toList();
    }

    /** Whether any node passes the test, those in the bodies of nested operators included. */
    public static boolean any(Expression expression, Predicate<Expression> test) {
        return any(expression, test, /* inBodies= */ true, Collections.newSetFromMap(new IdentityHashMap<>()));
    }

    /** Whether every column that an expression reads of its row passes a test. One that reads the whole row fails. */
    public static boolean readsOnly(Expression expression, IntPredicate columns) {
        return !any(
                expression,
                node -> node instanceof Tail || (node instanceof Column column && !columns.test(column.index())),
                /* inBodies= */ false,
                Collections.newSetFromMap(new IdentityHashMap<>()));
    }

    private static boolean any(
            Expression expression, Predicate<Expression> test, boolean inBodies, Set<Expression> seen) {
        if (!seen.add(expression)) {
            return false;
        }
        if (test.test(expression)) {
            return true;
        }
        for (Expression child : expression.children()) {
            if (any(child, test, inBodies, seen)) {
                return true;
            }
        }
        for (Expression body : inBodies ? expression.bodies() : List.<Expression>of()) {
            if (any(body, test, true, seen)) {
                return true;
            }
        }
        return false;
    }

    /** The relations that the expressions read as scalars. */
    public static SortedSet<Integer> scalars(List<Expression> expressions) {
        SortedSet<Integer> ids = new TreeSet<>();
        for (Expression expression : expressions) {
            any(expression, node -> {
                if (node instanceof ScalarRow scalar) {
                    ids.add(scalar.id());
                }
                return false;
            });
        }
        return ids;
    }

    /** A rewrite of every node that is evaluated on the outer row, operands first. Shared nodes stay shared. */
    public static UnaryOperator<Expression> rewriter(UnaryOperator<Expression> change) {
        Map<Expression, Expression> done = new IdentityHashMap<>();
        return expression -> rewrite(expression, change, done);
    }

    private static Expression rewrite(
            Expression expression, UnaryOperator<Expression> change, Map<Expression, Expression> done) {
        Expression result = done.get(expression);
        if (result == null) {
            List<Expression> children = new ArrayList<>();
            boolean changed = false;
            for (Expression child : expression.children()) {
                Expression rewritten = rewrite(child, change, done);
                changed |= rewritten != child;
                children.add(rewritten);
            }
            result = change.apply(changed ? expression.withChildren(List.copyOf(children)) : expression);
            done.put(expression, result);
        }
        return result;
    }
}
