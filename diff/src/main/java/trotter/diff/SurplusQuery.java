package trotter.diff;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import trotter.engine.builtin.Builtins;
import trotter.engine.function.Accumulator;
import trotter.engine.function.FunctionLibrary;
import trotter.engine.function.Kernel;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.language.catalog.Binding;
import trotter.language.catalog.FunctionSpec;
import trotter.language.catalog.Location;
import trotter.language.expression.Call;
import trotter.language.expression.Column;
import trotter.language.expression.Comparison;
import trotter.language.expression.Constant;
import trotter.language.expression.SortKey;
import trotter.language.plan.AggregateCall;
import trotter.language.plan.Distribution;
import trotter.language.plan.Filter;
import trotter.language.plan.Group;
import trotter.language.plan.Label;
import trotter.language.plan.Load;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.Query;
import trotter.language.plan.RequiredColumns;
import trotter.language.plan.Sink;
import trotter.language.plan.Sort;
import trotter.language.plan.Union;
import trotter.language.source.Span;
import trotter.language.type.BagType;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.value.Bytes;

/**
 * The query behind a comparison. It adds up the weights of equal rows, which cancels those that both outputs have equally
 * often. It then sorts what is left, so that rows which differ only in their doubles' digits come together.
 *
 * <p>Its rows have a {@link CanonicalLoader}'s three columns, and then a hash of the shape and the position.
 */
final class SurplusQuery implements FunctionLibrary {
    private static final Column NUMBER = new Column(0, SimpleType.LONG);
    private static final Column FORM = new Column(1, ByteArrayType.TEXT);
    private static final Column WEIGHT = new Column(2, SimpleType.LONG);
    private static final Column SHAPE = new Column(3, SimpleType.LONG);
    private static final Column POSITION = new Column(4, SimpleType.DOUBLE);

    private final Builtins builtins = new Builtins();

    /** @param labels one for each LOAD, whose id is its place in the list */
    Query of(List<Label> labels) {
        Label label = labels.get(0);
        Span span = label.span();
        Schema rows = schema(NUMBER, FORM, WEIGHT);
        List<Plan> loads = new ArrayList<>();
        for (Label side : labels) {
            Location location = new Location(side.span().text(), "/");
            FunctionSpec loader = new FunctionSpec("-diff");
            loads.add(new Load(loads.size(), location, loader, rows, true, RequiredColumns.WHOLE, List.of(), side));
        }
        Binding sum = bind(new FunctionSpec("SUM"), Schema.of(List.of(new Field(null, new BagType(schema(WEIGHT))))));
        Group.Side all = new Group.Side(
                new Union(loads, rows, label),
                List.of(NUMBER, FORM),
                false,
                List.of(new AggregateCall(sum, List.of(WEIGHT), null, span)));
        Plan surplus = new Filter(
                new Group(List.of(all), rows, Distribution.DEFAULT, label),
                new Comparison(Comparison.Operator.NOT_EQUAL, WEIGHT, new Constant(0L, SimpleType.LONG)),
                label);
        Plan keyed = new Project(
                surplus,
                List.of(NUMBER, FORM, WEIGHT, call(SHAPE, span), call(POSITION, span)),
                schema(NUMBER, FORM, WEIGHT, SHAPE, POSITION),
                label);
        List<SortKey> keys = Stream.of(NUMBER, SHAPE, POSITION)
                .map(key -> new SortKey(key, false, span))
                .toList();
        Plan sorted = new Sort(keyed, keys, Distribution.DEFAULT, label);
        return new Query(List.of(new Sink(labels.size(), sorted, new Sink.Dump(), label)));
    }

    private static Schema schema(Column... columns) {
        return Schema.of(
                Stream.of(columns).map(column -> new Field(null, column.type())).toList());
    }

    /** A call of one of the two functions of a row's form, which the type of their results tells apart. */
    private static Call call(Column result, Span span) {
        Binding function = new Binding(
                new FunctionSpec("key" + result.index()),
                "",
                schema(FORM).fields(),
                new Field(null, result.type()),
                Set.of());
        return new Call(function, List.of(FORM), span);
    }

    @Override
    public Binding bind(FunctionSpec spec, Schema arguments) {
        return builtins.bind(spec, arguments);
    }

    @Override
    public Kernel kernel(Binding function, Span span, TaskContext task) {
        Kind kind = function.result().type().kind();
        return arguments -> {
            long[] keys = new long[arguments.size()];
            Arrays.setAll(keys, row -> {
                String form = form(arguments.column(0), row);
                return kind == Kind.LONG
                        ? CanonicalText.shape(form).hashCode()
                        : NumberVector.unbox(CanonicalText.position(form));
            });
            return new NumberVector(kind, keys.length, keys, null);
        };
    }

    @Override
    public Supplier<Accumulator> accumulators(Binding function, Span span, TaskContext task) {
        return builtins.accumulators(function, span, task);
    }

    /** Hands over the rows of a batch of the result. */
    static void read(Batch rows, RowMatcher matcher) {
        for (int row = 0; row < rows.size(); row++) {
            matcher.add(
                    number(rows, NUMBER, row).longValue(),
                    form(rows.column(FORM.index()), row),
                    number(rows, WEIGHT, row).longValue(),
                    number(rows, POSITION, row).doubleValue());
        }
    }

    private static Number number(Batch rows, Column column, int row) {
        return (Number) Objects.requireNonNull(rows.column(column.index()).get(row));
    }

    private static String form(Vector forms, int row) {
        byte[] bytes = ((Bytes) Objects.requireNonNull(forms.get(row))).array();
        return CanonicalText.of(bytes, 0, bytes.length);
    }
}
