package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import trotter.language.catalog.Binding;
import trotter.language.expression.BagFilter;
import trotter.language.expression.BagLimit;
import trotter.language.expression.BagProject;
import trotter.language.expression.BagSort;
import trotter.language.expression.BagUnnest;
import trotter.language.expression.Call;
import trotter.language.expression.Column;
import trotter.language.expression.Conditional;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.IsNull;
import trotter.language.expression.MakeTuple;
import trotter.language.expression.Spread;
import trotter.language.expression.Tail;
import trotter.language.expression.TupleField;
import trotter.language.plan.RequiredColumns;
import trotter.language.type.Kind;

/**
 * Given which parts of some expressions' results are read, finds which columns they read, and replaces unread fields
 * with null. A shared subexpression is pruned once, for all its readers, so it stays shared.
 */
final class ExpressionPruner {
    private final Map<Expression, RequiredColumns> wanted = new IdentityHashMap<>();
    private final Map<Expression, Expression> pruned = new IdentityHashMap<>();
    private final Map<Expression, List<Expression>> prunedBodies = new IdentityHashMap<>();
    private final List<Expression> roots = new ArrayList<>();
    private final SortedMap<Integer, RequiredColumns> columns = new TreeMap<>();
    private boolean wholeRow;

    /** Marks the whole result of each expression as read. */
    ExpressionPruner whole(List<Expression> expressions) {
        expressions.forEach(expression -> want(expression, RequiredColumns.WHOLE));
        roots.addAll(expressions);
        return this;
    }

    /** Marks some of the row that these fields make as read. */
    ExpressionPruner fields(List<Expression> fields, RequiredColumns required) {
        wantFields(fields, required);
        roots.addAll(fields);
        return this;
    }

    /** What is read of the row. Call it once, before {@link #prune}. */
    RequiredColumns required() {
        List<Expression> order = new ArrayList<>();
        Set<Expression> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        roots.forEach(root -> addAfterChildren(root, seen, order));
        for (int i = order.size() - 1; i >= 0; i--) {
            RequiredColumns required = wanted.get(order.get(i));
            if (required != null) {
                passDown(order.get(i), required);
            }
        }
        return wholeRow ? RequiredColumns.WHOLE : new RequiredColumns(false, columns);
    }

    Expression prune(Expression expression) {
        Expression result = pruned.get(expression);
        if (result == null) {
            result = !wanted.containsKey(expression)
                    ? new Constant(null, expression.type())
                    : expression
                            .withChildren(expression.children().stream()
                                    .map(this::prune)
                                    .toList())
                            .withBodies(prunedBodies.getOrDefault(expression, expression.bodies()));
            pruned.put(expression, result);
        }
        return result;
    }

    private static void addAfterChildren(Expression expression, Set<Expression> seen, List<Expression> order) {
        if (seen.add(expression)) {
            for (Expression child : expression.children()) {
                addAfterChildren(child, seen, order);
            }
            order.add(expression);
        }
    }

    private void want(Expression expression, RequiredColumns required) {
        wanted.merge(expression, required, RequiredColumns::union);
    }

    private void wantFields(List<Expression> fields, RequiredColumns required) {
        boolean placed = true;
        for (int i = 0; i < fields.size(); i++) {
            Expression field = fields.get(i);
            if (placed && field instanceof Spread && i == fields.size() - 1) {
                want(field, required.slice(i, Integer.MAX_VALUE));
            } else {
                // After a spread, no field's position is known.
                placed &= !(field instanceof Spread);
                RequiredColumns part = placed ? required.field(i) : RequiredColumns.WHOLE;
                if (part != null) {
                    want(field, part);
                }
            }
        }
    }

    private void passDown(Expression node, RequiredColumns required) {
        if (node instanceof Column column) {
            columns.merge(column.index(), required, RequiredColumns::union);
        } else if (node instanceof Tail tail) {
            wholeRow |= required.whole();
            required.fields()
                    .forEach((index, part) -> columns.merge(tail.from() + index, part, RequiredColumns::union));
        } else if (node instanceof Spread spread) {
            want(spread.tuple(), required);
        } else if (node instanceof TupleField field) {
            want(field.tuple(), RequiredColumns.ofField(field.index(), required));
        } else if (node instanceof MakeTuple tuple) {
            wantFields(tuple.fields(), required);
        } else if (node instanceof IsNull test) {
            want(test.operand(), RequiredColumns.NO_FIELDS);
        } else if (node instanceof Conditional choice) {
            choice.conditions().forEach(condition -> want(condition, RequiredColumns.WHOLE));
            choice.results().forEach(result -> want(result, required));
        } else if (node instanceof BagProject project) {
            ExpressionPruner inner = new ExpressionPruner().fields(project.fields(), required);
            want(project.bag(), inner.required());
            prunedBodies.put(node, project.fields().stream().map(inner::prune).toList());
        } else if (node instanceof BagFilter || node instanceof BagSort) {
            ExpressionPruner inner = new ExpressionPruner().whole(node.bodies());
            want(node.children().get(0), required.union(inner.required()));
            prunedBodies.put(node, node.bodies().stream().map(inner::prune).toList());
        } else if (node instanceof BagUnnest unnest) {
            want(unnest.bag(), required.including(unnest.columns()));
        } else if (node instanceof BagLimit limit) {
            want(limit.bag(), required);
            want(limit.count(), RequiredColumns.WHOLE);
        } else {
            node.children().forEach(child -> want(child, readBy(node, child)));
        }
    }

    private static RequiredColumns readBy(Expression node, Expression operand) {
        if (node instanceof Call call && operand.type().kind() == Kind.BAG && !(operand instanceof Spread)) {
            if (call.function().has(Binding.Trait.READS_NO_FIELD)) {
                return RequiredColumns.NO_FIELDS;
            } else if (call.function().has(Binding.Trait.READS_FIRST_FIELD)) {
                return RequiredColumns.ofField(0, RequiredColumns.WHOLE);
            }
        }
        return RequiredColumns.WHOLE;
    }
}
