package trotter.engine.expression;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import trotter.engine.bag.Bags;
import trotter.engine.cast.Casts;
import trotter.engine.function.FunctionLibrary;
import trotter.engine.function.Kernel;
import trotter.engine.task.TaskContext;
import trotter.engine.task.Trial;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Nulls;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.catalog.Binding;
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
import trotter.language.type.Kind;
import trotter.language.type.Type;

/** Chooses the computation for each kind of expression, and compiles a shared expression once. */
final class NodeCompiler implements ExpressionVisitor<Computation> {
    private final FunctionLibrary functions;
    private final TaskContext task;
    private final IntFunction<Batch> scalars;
    private final Map<Expression, Node> nodes = new IdentityHashMap<>();
    private final Map<Span, Integer> callsAt = new IdentityHashMap<>();
    private final ImplicitCastCheck.Finder formulas = new ImplicitCastCheck.Finder();

    private final Shapes shapes = new Shapes();

    /** The column for whose distinct values an enclosing expression is already evaluated. */
    private int enclosingColumn = Shapes.ANYTHING;

    NodeCompiler(FunctionLibrary functions, TaskContext task, IntFunction<Batch> scalars) {
        this.functions = functions;
        this.task = task;
        this.scalars = scalars;
    }

    Evaluator evaluator(Expression expression) {
        Projector values = projection(List.of(expression));
        return rows -> values.apply(rows).column(0);
    }

    Selector selector(Expression condition) {
        return new ConditionSelector(node(condition), new Slicer(task));
    }

    Projector projection(List<Expression> expressions) {
        Projection fields = fields(expressions);
        Slicer slicer = new Slicer(task);
        return (rows, next) -> slicer.run(rows, fields::evaluate, next);
    }

    private Node node(Expression expression) {
        Node node = nodes.get(expression);
        boolean free = expression instanceof Column || expression instanceof Constant;
        if (node == null) {
            Shapes.Shape shape = shapes.of(expression);
            if (!free) {
                shape.use();
            }
            node = new Node(
                    free ? expression.accept(this) : computation(expression, shape.column()),
                    shape,
                    expression instanceof Column,
                    task.warnings());
            nodes.put(expression, node);
        } else if (!free) {
            node.share();
        }
        return node;
    }

    /** The largest expressions that depend on one column, or on none, are evaluated for distinct values only. */
    private Computation computation(Expression expression, int column) {
        int outer = enclosingColumn;
        boolean byValue =
                column != outer && (column == Shapes.NO_COLUMN || (column >= 0 && computesSimpleValue(expression)));
        enclosingColumn = byValue ? column : outer;
        Computation byRow = formulas.isFormula(expression)
                ? new ImplicitCastCheck(expression, formulas, task, this::node, this::apart)
                : expression.accept(this);
        enclosingColumn = outer;
        if (!byValue) {
            return byRow;
        }
        return new DistinctValuesEvaluator(column, byRow, new TrialEvaluator(task, context -> {
            NodeCompiler compiler = new NodeCompiler(functions, context, scalars);
            compiler.enclosingColumn = column;
            return compiler.projection(List.of(expression));
        }));
    }

    private static boolean computesSimpleValue(Expression expression) {
        Kind kind = expression.type().kind();
        return !kind.isComplex() && !(expression instanceof Cast && kind == Kind.BYTEARRAY);
    }

    private Evaluator apart(Expression expression, TaskContext context) {
        return new NodeCompiler(functions, context, scalars).evaluator(expression);
    }

    private Projection fields(List<Expression> expressions) {
        return new Projection(expressions, this::node);
    }

    private List<Node> nodes(List<Expression> expressions) {
        List<Node> compiled = new ArrayList<>();
        for (Expression expression : expressions) {
            compiled.add(node(expression));
        }
        return compiled;
    }

    /** @param neutral true for AND, and false for OR */
    private Computation junction(List<Expression> conditions, boolean neutral) {
        List<List<Expression>> groups = shapes.byColumn(conditions);
        List<Expression> parts = new ArrayList<>();
        for (List<Expression> group : groups) {
            if (group.size() == 1 || groups.size() == 1) {
                parts.addAll(group);
            } else {
                parts.add(neutral ? new And(group) : new Or(group));
            }
        }
        List<JunctionEvaluator.Operand> operands = new ArrayList<>();
        for (Expression part : parts) {
            operands.add(
                    new JunctionEvaluator.Operand(node(part), shapes.of(part).isHarmless()));
        }
        return new JunctionEvaluator(operands, neutral);
    }

    private Computation unary(Expression operand, UnaryOperator<Vector> operation) {
        Node node = node(operand);
        return frame -> operation.apply(node.evaluate(frame));
    }

    private Computation binary(Expression left, Expression right, BinaryOperator<Vector> operation) {
        Node first = node(left);
        Node second = node(right);
        return frame -> operation.apply(first.evaluate(frame), second.evaluate(frame));
    }

    @Override
    public Computation column(Column expression) {
        return frame -> frame.batch().encoded(expression.index());
    }

    @Override
    public Computation tail(Tail expression) {
        return frame -> new TupleVector(frame.batch().tail(expression.from()), null);
    }

    @Override
    public Computation spread(Spread expression) {
        throw new IllegalArgumentException("a spread stands outside a list");
    }

    @Override
    public Computation constant(Constant expression) {
        return new ConstantEvaluator(VectorBuilder.of(expression.value()));
    }

    @Override
    public Computation scalarRow(ScalarRow expression) {
        return new ScalarReader(expression, scalars);
    }

    @Override
    public Computation cast(Cast expression) {
        Casts casts = new Casts(task, expression.span(), expression.mode());
        Type from = expression.operand().type();
        Node operand = node(expression.operand());
        return frame -> casts.cast(operand.encoded(frame), from, expression.type());
    }

    @Override
    public Computation arithmetic(Arithmetic expression) {
        return binary(expression.left(), expression.right(), new ArithmeticEvaluator(expression, task)::apply);
    }

    @Override
    public Computation negate(Negate expression) {
        return unary(expression.operand(), new NegateEvaluator(expression, task)::apply);
    }

    @Override
    public Computation comparison(Comparison expression) {
        return new ComparisonEvaluator(expression, node(expression.left()), node(expression.right()), task.warnings());
    }

    @Override
    public Computation inList(InList expression) {
        return unary(expression.operand(), new InListEvaluator(expression.values())::test);
    }

    @Override
    public Computation matches(Matches expression) {
        return binary(
                expression.text(),
                expression.pattern(),
                new MatchesEvaluator(expression, new Casts(task, expression.span()))::test);
    }

    @Override
    public Computation isNull(IsNull expression) {
        Node operand = node(expression.operand());
        return (Computation.Condition) (frame, wanted) -> {
            boolean[] nulls = Nulls.of(operand.encoded(frame));
            Frame kept = nulls != null ? frame.where(nulls, wanted) : wanted ? frame.select(new int[0], 0) : frame;
            return new Outcome(frame, kept, null);
        };
    }

    @Override
    public Computation not(Not expression) {
        Node operand = node(expression.operand());
        return (Computation.Condition) (frame, wanted) -> operand.select(frame, !wanted);
    }

    @Override
    public Computation and(And expression) {
        return junction(expression.operands(), true);
    }

    @Override
    public Computation or(Or expression) {
        return junction(expression.operands(), false);
    }

    @Override
    public Computation conditional(Conditional expression) {
        return new ConditionalEvaluator(expression, nodes(expression.conditions()), nodes(expression.results()));
    }

    @Override
    public Computation makeTuple(MakeTuple expression) {
        Projection fields = fields(expression.fields());
        return frame -> new TupleVector(fields.evaluate(frame), null);
    }

    @Override
    public Computation tupleField(TupleField expression) {
        return unary(expression.tuple(), tuples -> FieldAccess.field(tuples, expression.index()));
    }

    @Override
    public Computation mapLookup(MapLookup expression) {
        byte[] encoded = expression.key().getBytes(StandardCharsets.UTF_8);
        return unary(expression.map(), maps -> FieldAccess.lookUp(maps, expression.key(), encoded));
    }

    @Override
    public Computation call(Call expression) {
        Projection arguments = fields(expression.arguments());
        // All uses of a nested alias share a span, so vary the seed, or RANDOM would give each the same numbers.
        int repeat = callsAt.merge(expression.span(), 1, Integer::sum) - 1;
        TaskContext context = repeat == 0 ? task : task.withSeed(task.seed() + repeat);
        Kernel kernel = functions.kernel(expression.function(), expression.span(), context);
        boolean rowByRow = !expression.function().has(Binding.Trait.PURE);
        return frame -> kernel.apply(arguments.evaluate(frame, rowByRow));
    }

    @Override
    public Computation speculative(Speculative expression) {
        Trial trial = new Trial(task);
        Node condition = new NodeCompiler(functions, trial.task(), scalars).node(expression.condition());
        return (Computation.Condition) (frame, wanted) -> {
            Outcome outcome;
            try {
                outcome = trial.attempt(() -> condition.select(frame, wanted));
            } catch (Attempt.TooLarge tooLarge) {
                // Shorter slices would use its values without knowing whether they came with a warning.
                outcome = null;
            }
            return outcome == null ? new Outcome(frame, frame.head(wanted ? frame.size() : 0), null) : outcome;
        };
    }

    @Override
    public Computation bagProject(BagProject expression) {
        Projector fields = projection(expression.fields());
        Bags.RowMapper mapper = (rows, next) -> fields.inSlices(rows, (slice, results) -> next.test(results));
        return unary(expression.bag(), bags -> Bags.project(bags, mapper, task.spiller()));
    }

    @Override
    public Computation bagFilter(BagFilter expression) {
        Evaluator condition = evaluator(expression.condition());
        return unary(expression.bag(), bags -> Bags.filter(bags, condition::evaluate));
    }

    @Override
    public Computation bagUnnest(BagUnnest expression) {
        return unary(expression.bag(), bags -> Bags.unnest(bags, expression.columns(), task.spiller()));
    }

    @Override
    public Computation bagSort(BagSort expression) {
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
    public Computation bagLimit(BagLimit expression) {
        return binary(expression.bag(), expression.count(), (bags, counts) -> {
            try {
                return Bags.limit(bags, counts);
            } catch (ScriptException failure) {
                throw failure.orAt(expression.span());
            }
        });
    }

    @Override
    public Computation bagDistinct(BagDistinct expression) {
        return unary(expression.bag(), expression.sorted() ? Bags::sortedDistinct : Bags::distinct);
    }

    @Override
    public Computation bagCross(BagCross expression) {
        Projection bags = fields(expression.bags());
        return frame -> Bags.cross(List.of(bags.evaluate(frame).columns()), task.spiller());
    }
}
