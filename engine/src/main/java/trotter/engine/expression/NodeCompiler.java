package trotter.engine.expression;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import trotter.engine.bag.Bags;
import trotter.engine.cast.Casts;
import trotter.engine.function.FunctionLibrary;
import trotter.engine.function.Kernel;
import trotter.engine.task.TaskContext;
import trotter.engine.task.Trial;
import trotter.engine.vector.Batch;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.expression.And;
import trotter.language.expression.Arithmetic;
import trotter.language.expression.BagCross;
import trotter.language.expression.BagDistinct;
import trotter.language.expression.BagFilter;
import trotter.language.expression.BagLimit;
import trotter.language.expression.BagProject;
import trotter.language.expression.BagSort;
import trotter.language.expression.BagUnnest;
import trotter.language.expression.Call;
import trotter.language.expression.Cast;
import trotter.language.expression.Column;
import trotter.language.expression.Comparison;
import trotter.language.expression.Conditional;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.ExpressionVisitor;
import trotter.language.expression.InList;
import trotter.language.expression.IsNull;
import trotter.language.expression.MakeTuple;
import trotter.language.expression.MapLookup;
import trotter.language.expression.Matches;
import trotter.language.expression.Negate;
import trotter.language.expression.Not;
import trotter.language.expression.Or;
import trotter.language.expression.ScalarRow;
import trotter.language.expression.Speculative;
import trotter.language.expression.Spread;
import trotter.language.expression.Tail;
import trotter.language.expression.TupleField;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;

/** Chooses the computation for each kind of expression, and compiles a shared expression once. */
final class NodeCompiler implements ExpressionVisitor<Function<Frame, Vector>> {
    private final FunctionLibrary functions;
    private final TaskContext task;
    private final IntFunction<Batch> scalars;
    private final Map<Expression, Node> nodes = new IdentityHashMap<>();
    private final Map<Span, Integer> callsAt = new IdentityHashMap<>();
    private final ImplicitCastCheck.Finder formulas = new ImplicitCastCheck.Finder();

    NodeCompiler(FunctionLibrary functions, TaskContext task, IntFunction<Batch> scalars) {
        this.functions = functions;
        this.task = task;
        this.scalars = scalars;
    }

    Evaluator evaluator(Expression expression) {
        Node node = node(expression);
        return rows -> node.evaluate(new Frame(rows));
    }

    UnaryOperator<Batch> projection(List<Expression> expressions) {
        Projection fields = fields(expressions);
        return rows -> fields.evaluate(new Frame(rows));
    }

    private Node node(Expression expression) {
        Node node = nodes.get(expression);
        if (node == null) {
            node = new Node(
                    formulas.isFormula(expression)
                            ? new ImplicitCastCheck(expression, formulas, task, this::node, this::apart)
                            : expression.accept(this));
            nodes.put(expression, node);
        } else if (!(expression instanceof Column || expression instanceof Constant)) {
            node.share();
        }
        return node;
    }

    private Evaluator apart(Expression expression, TaskContext context) {
        return new NodeCompiler(functions, context, scalars).evaluator(expression);
    }

    private Projection fields(List<Expression> expressions) {
        return new Projection(expressions, this::node);
    }

    private List<Branch> branches(List<Expression> expressions) {
        List<Branch> branches = new ArrayList<>();
        for (Expression expression : expressions) {
            branches.add(new Branch(expression, node(expression)));
        }
        return branches;
    }

    private Function<Frame, Vector> unary(Expression operand, UnaryOperator<Vector> operation) {
        Node node = node(operand);
        return frame -> operation.apply(node.evaluate(frame));
    }

    private Function<Frame, Vector> binary(Expression left, Expression right, BinaryOperator<Vector> operation) {
        Node first = node(left);
        Node second = node(right);
        return frame -> operation.apply(first.evaluate(frame), second.evaluate(frame));
    }

    @Override
    public Function<Frame, Vector> column(Column expression) {
        return frame -> frame.column(expression.index());
    }

    @Override
    public Function<Frame, Vector> tail(Tail expression) {
        return frame -> new TupleVector(frame.tail(expression.from()), null);
    }

    @Override
    public Function<Frame, Vector> spread(Spread expression) {
        throw new IllegalArgumentException("a spread stands outside a list");
    }

    @Override
    public Function<Frame, Vector> constant(Constant expression) {
        return new ConstantEvaluator(VectorBuilder.of(expression.value()));
    }

    @Override
    public Function<Frame, Vector> scalarRow(ScalarRow expression) {
        return new ScalarReader(expression, scalars);
    }

    @Override
    public Function<Frame, Vector> cast(Cast expression) {
        Casts casts = new Casts(task, expression.span(), expression.mode());
        Type from = expression.operand().type();
        return unary(expression.operand(), values -> casts.cast(values, from, expression.type()));
    }

    @Override
    public Function<Frame, Vector> arithmetic(Arithmetic expression) {
        return binary(expression.left(), expression.right(), new ArithmeticEvaluator(expression, task)::apply);
    }

    @Override
    public Function<Frame, Vector> negate(Negate expression) {
        return unary(expression.operand(), new NegateEvaluator(expression, task)::apply);
    }

    @Override
    public Function<Frame, Vector> comparison(Comparison expression) {
        TextOrderCheck check =
                expression.textOrder() == null ? null : new TextOrderCheck(task.warnings(), expression.textOrder());
        return binary(expression.left(), expression.right(), (left, right) -> {
            if (check != null) {
                check.compared(left, right);
            }
            return Comparisons.apply(expression.operator(), left, right);
        });
    }

    @Override
    public Function<Frame, Vector> inList(InList expression) {
        return unary(expression.operand(), new InListEvaluator(expression.values())::test);
    }

    @Override
    public Function<Frame, Vector> matches(Matches expression) {
        return binary(
                expression.text(),
                expression.pattern(),
                new MatchesEvaluator(expression, new Casts(task, expression.span()))::test);
    }

    @Override
    public Function<Frame, Vector> isNull(IsNull expression) {
        return unary(expression.operand(), BooleanLogic::isNull);
    }

    @Override
    public Function<Frame, Vector> not(Not expression) {
        return unary(expression.operand(), BooleanLogic::not);
    }

    @Override
    public Function<Frame, Vector> and(And expression) {
        return new AndOrEvaluator(branches(expression.operands()), false);
    }

    @Override
    public Function<Frame, Vector> or(Or expression) {
        return new AndOrEvaluator(branches(expression.operands()), true);
    }

    @Override
    public Function<Frame, Vector> conditional(Conditional expression) {
        return new ConditionalEvaluator(branches(expression.conditions()), branches(expression.results()));
    }

    @Override
    public Function<Frame, Vector> makeTuple(MakeTuple expression) {
        Projection fields = fields(expression.fields());
        return frame -> new TupleVector(fields.evaluate(frame), null);
    }

    @Override
    public Function<Frame, Vector> tupleField(TupleField expression) {
        return unary(expression.tuple(), tuples -> FieldAccess.field(tuples, expression.index()));
    }

    @Override
    public Function<Frame, Vector> mapLookup(MapLookup expression) {
        byte[] encoded = expression.key().getBytes(StandardCharsets.UTF_8);
        return unary(expression.map(), maps -> FieldAccess.lookUp(maps, expression.key(), encoded));
    }

    @Override
    public Function<Frame, Vector> call(Call expression) {
        Projection arguments = fields(expression.arguments());
        // All uses of a nested alias share a span, so vary the seed, or RANDOM would give each the same numbers.
        int repeat = callsAt.merge(expression.span(), 1, Integer::sum) - 1;
        TaskContext context = repeat == 0 ? task : task.withSeed(task.seed() + repeat);
        Kernel kernel = functions.kernel(expression.function(), expression.span(), context);
        return frame -> kernel.apply(arguments.evaluate(frame));
    }

    @Override
    public Function<Frame, Vector> speculative(Speculative expression) {
        Trial trial = new Trial(task);
        Node condition = new NodeCompiler(functions, trial.task(), scalars).node(expression.condition());
        Node all = node(new Constant(true, SimpleType.BOOLEAN));
        return frame -> Objects.requireNonNullElseGet(
                trial.attempt(() -> condition.evaluate(frame)), () -> all.evaluate(frame));
    }

    @Override
    public Function<Frame, Vector> bagProject(BagProject expression) {
        UnaryOperator<Batch> fields = projection(expression.fields());
        return unary(expression.bag(), bags -> Bags.project(bags, fields));
    }

    @Override
    public Function<Frame, Vector> bagFilter(BagFilter expression) {
        Evaluator condition = evaluator(expression.condition());
        return unary(expression.bag(), bags -> Bags.filter(bags, condition::evaluate));
    }

    @Override
    public Function<Frame, Vector> bagUnnest(BagUnnest expression) {
        return unary(expression.bag(), bags -> Bags.unnest(bags, expression.columns()));
    }

    @Override
    public Function<Frame, Vector> bagSort(BagSort expression) {
        UnaryOperator<Batch> values = projection(expression.bodies());
        boolean[] descending = new boolean[expression.keys().size()];
        TextOrderCheck[] checks = new TextOrderCheck[descending.length];
        for (int i = 0; i < descending.length; i++) {
            descending[i] = expression.keys().get(i).descending();
            checks[i] =
                    new TextOrderCheck(task.warnings(), expression.keys().get(i).span());
        }
        UnaryOperator<Batch> keys = rows -> {
            Batch all = values.apply(rows);
            for (int i = 0; i < checks.length; i++) {
                checks[i].sorted(all.column(i));
            }
            return all;
        };
        return unary(expression.bag(), bags -> Bags.sort(bags, keys, descending));
    }

    @Override
    public Function<Frame, Vector> bagLimit(BagLimit expression) {
        return binary(expression.bag(), expression.count(), (bags, counts) -> {
            try {
                return Bags.limit(bags, counts);
            } catch (ScriptException failure) {
                throw failure.orAt(expression.span());
            }
        });
    }

    @Override
    public Function<Frame, Vector> bagDistinct(BagDistinct expression) {
        return unary(expression.bag(), Bags::distinct);
    }

    @Override
    public Function<Frame, Vector> bagCross(BagCross expression) {
        Projection bags = fields(expression.bags());
        return frame -> Bags.cross(List.of(bags.evaluate(frame).columns()));
    }
}
