package trotter.engine.expression;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Casts;
import trotter.engine.cast.NumberReports;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.language.expression.Arithmetic;
import trotter.language.expression.Cast;
import trotter.language.expression.Column;
import trotter.language.expression.Comparison;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.InList;
import trotter.language.expression.Negate;
import trotter.language.expression.Not;
import trotter.language.source.Span;
import trotter.language.type.Kind;
import trotter.language.type.SimpleType;

/**
 * Evaluates a formula in which an untyped value is implicitly cast to a whole number, as in {@code price * 100 > 250},
 * and reports the rows whose result that cast changes. A formula is a tree of arithmetic, comparisons and casts between
 * numbers. Its inputs are evaluated once. If a cast loses something, the batch is evaluated again in doubles, and the
 * results are compared.
 */
final class ImplicitCastCheck implements Computation {
    /** An input that the formula reads as a whole number. */
    private record Untyped(int column, Cast cast, Casts whole, Casts exact) {}

    private final TaskContext task;
    private final List<Expression> inputs = new ArrayList<>();
    private final List<Untyped> untyped = new ArrayList<>();
    private final Projection projection;
    private final Evaluator asWritten;
    private final Evaluator inDoubles;

    /** Finds the formulas that need the check. It remembers its answers, since each node of a long chain is asked. */
    static final class Finder {
        private final Map<Expression, Boolean> known = new IdentityHashMap<>();

        boolean isFormula(Expression expression) {
            Boolean found = known.get(expression);
            if (found == null) {
                found = false;
                for (Expression child : isOperator(expression) ? expression.children() : List.<Expression>of()) {
                    found = found || (child instanceof Cast cast && cast.readsUntypedAsWhole()) || isFormula(child);
                }
                known.put(expression, found);
            }
            return found;
        }

        private static boolean isOperator(Expression node) {
            return node instanceof Arithmetic
                    || node instanceof Negate
                    || node instanceof Comparison
                    || node instanceof InList
                    || node instanceof Not
                    || (node instanceof Cast && node.type().kind().isNumber());
        }
    }

    /** The two forms of a part of the formula, over the columns of its inputs. */
    private record Forms(Expression asWritten, Expression inDoubles) {}

    /**
     * @param input compiles an input, over the rows of the frame
     * @param formula compiles an expression over the inputs
     */
    ImplicitCastCheck(
            Expression root,
            Finder finder,
            TaskContext task,
            Function<Expression, Node> input,
            BiFunction<Expression, TaskContext, Evaluator> formula) {
        this.task = task;
        Forms forms = forms(root, finder, new IdentityHashMap<>());
        projection = new Projection(inputs, input);
        asWritten = formula.apply(forms.asWritten(), task);
        inDoubles = formula.apply(forms.inDoubles(), task.muted());
    }

    @Override
    public Vector apply(Frame frame) {
        Batch raw = projection.evaluate(frame);
        Vector[] whole = raw.columns().clone();
        boolean lost = false;
        for (Untyped input : untyped) {
            Cast cast = input.cast();
            whole[input.column()] = input.whole()
                    .cast(raw.column(input.column()), cast.operand().type(), cast.type());
            lost |= input.whole().takeInexact();
        }
        Vector results = asWritten.evaluate(Batch.of(raw.size(), whole));
        if (lost) {
            compare(raw, whole, results);
        }
        return results;
    }

    private void compare(Batch raw, Vector[] whole, Vector results) {
        Vector[] doubles = whole.clone();
        for (Untyped input : untyped) {
            doubles[input.column()] = input.exact()
                    .cast(raw.column(input.column()), input.cast().operand().type(), SimpleType.DOUBLE);
        }
        Vector exact = inDoubles.evaluate(Batch.of(raw.size(), doubles));
        for (Untyped input : untyped) {
            BitSet changed = new BitSet(0);
            for (int row = 0; row < raw.size(); row++) {
                if (differ(results, exact, row)
                        && doubles[input.column()].get(row) instanceof Double value
                        && Double.isFinite(value)
                        && differ(whole[input.column()], doubles[input.column()], row)) {
                    changed.set(row);
                }
            }
            if (!changed.isEmpty()) {
                new NumberReports(task.warnings(), input.cast().span())
                        .implicitCast(
                                input.cast().type(),
                                changed.cardinality(),
                                raw.column(input.column()).get(changed.nextSetBit(0)));
            }
        }
    }

    /** A condition that is null counts as false, as it does in a FILTER. */
    private static boolean differ(Vector first, Vector second, int row) {
        if (first instanceof NumberVector truths
                && second instanceof NumberVector others
                && truths.kind() == Kind.BOOLEAN) {
            return (truths.isNull(row) ? 0 : truths.values()[row]) != (others.isNull(row) ? 0 : others.values()[row]);
        }
        Object one = first.get(row);
        Object other = second.get(row);
        if (one instanceof Number left && other instanceof Number right) {
            return left.doubleValue() != right.doubleValue();
        }
        return isSomething(one) != isSomething(other);
    }

    private static boolean isSomething(@Nullable Object value) {
        return value != null && !value.equals(false);
    }

    private Forms forms(Expression node, Finder finder, Map<Expression, Forms> done) {
        Forms forms = done.get(node);
        if (forms == null) {
            forms = finder.isFormula(node) ? operator(node, finder, done) : input(node);
            done.put(node, forms);
        }
        return forms;
    }

    private Forms input(Expression node) {
        int column = inputs.size();
        if (node instanceof Constant) {
            return new Forms(node, node);
        } else if (node instanceof Cast cast && cast.readsUntypedAsWhole()) {
            inputs.add(cast.operand());
            untyped.add(new Untyped(column, cast, new Casts(task, cast.span()), new Casts(task.muted(), cast.span())));
            return new Forms(new Column(column, cast.type()), new Column(column, SimpleType.DOUBLE));
        }
        inputs.add(node);
        return new Forms(new Column(column, node.type()), new Column(column, node.type()));
    }

    private Forms operator(Expression node, Finder finder, Map<Expression, Forms> done) {
        List<Expression> written = new ArrayList<>();
        List<Expression> doubles = new ArrayList<>();
        for (Expression child : node.children()) {
            Forms forms = forms(child, finder, done);
            written.add(forms.asWritten());
            doubles.add(forms.inDoubles());
        }
        doubles.replaceAll(this::asDouble);
        Expression exact = node.withChildren(doubles);
        if (node instanceof InList list) {
            exact = new InList(
                    doubles.get(0),
                    list.values().stream().map(ImplicitCastCheck::asDouble).toList());
        } else if (node instanceof Cast cast && cast.mode() == Cast.Mode.IMPLICIT) {
            exact = doubles.get(0);
        }
        return new Forms(node.withChildren(written), exact);
    }

    private Expression asDouble(Expression value) {
        Span span = untyped.get(0).cast().span();
        Kind kind = value.type().kind();
        return !kind.isNumber() || kind == Kind.DOUBLE
                ? value
                : new Cast(value, SimpleType.DOUBLE, Cast.Mode.EXPLICIT, span);
    }

    private static Constant asDouble(Constant constant) {
        return new Constant(constant.value() instanceof Number number ? number.doubleValue() : null, SimpleType.DOUBLE);
    }
}
