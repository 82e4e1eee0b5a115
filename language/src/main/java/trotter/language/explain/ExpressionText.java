package trotter.language.explain;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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
import trotter.language.expression.SortKey;
import trotter.language.expression.Speculative;
import trotter.language.expression.Spread;
import trotter.language.expression.Tail;
import trotter.language.expression.TupleField;
import trotter.language.type.Schema;
import trotter.language.value.Tuple;
import trotter.language.value.Values;

/** Writes expressions over one row much as a script would. */
final class ExpressionText implements ExpressionVisitor<String> {
    /** Nested aliases share nodes, so the whole text could be exponentially long. */
    private static final int MOST_CHARACTERS = 1000;

    private final List<String> names;
    private final Map<Expression, String> done = new IdentityHashMap<>();

    ExpressionText(List<String> names) {
        this.names = names;
    }

    private static List<String> names(Schema schema) {
        return IntStream.range(0, schema.size())
                .mapToObj(i -> Objects.requireNonNullElse(schema.fields().get(i).name(), "$" + i))
                .toList();
    }

    static String quoted(String text) {
        return "'"
                + text.replace("\\", "\\\\")
                        .replace("'", "\\'")
                        .replace("\t", "\\t")
                        .replace("\n", "\\n") + "'";
    }

    String of(Expression expression) {
        String text = done.get(expression);
        if (text == null) {
            text = expression.accept(this);
            text = text.length() > MOST_CHARACTERS ? text.substring(0, MOST_CHARACTERS) + "..." : text;
            done.put(expression, text);
        }
        return text;
    }

    String list(List<? extends Expression> expressions) {
        return expressions.stream().map(this::of).collect(Collectors.joining(", "));
    }

    String order(List<SortKey> keys) {
        return keys.stream()
                .map(key -> of(key.value()) + (key.descending() ? " DESC" : ""))
                .collect(Collectors.joining(", "));
    }

    String name(int column) {
        return column < names.size() ? names.get(column) : "$" + column;
    }

    private String operand(Expression expression) {
        boolean loose = expression instanceof Arithmetic
                || expression instanceof Comparison
                || expression instanceof And
                || expression instanceof Or
                || expression instanceof Not
                || expression instanceof IsNull
                || expression instanceof InList
                || expression instanceof Matches;
        return loose ? "(" + of(expression) + ")" : of(expression);
    }

    private String term(Expression expression) {
        return expression instanceof And || expression instanceof Or ? operand(expression) : of(expression);
    }

    private String compared(Expression expression) {
        return expression instanceof Arithmetic ? of(expression) : operand(expression);
    }

    private static ExpressionText inside(Expression bag) {
        return new ExpressionText(names(bag.type().inner()));
    }

    @Override
    public String column(Column expression) {
        return name(expression.index());
    }

    @Override
    public String tail(Tail expression) {
        return expression.from() == 0 ? "(*)" : "($" + expression.from() + " ..)";
    }

    @Override
    public String spread(Spread expression) {
        String tuple = of(expression.tuple());
        return expression.tuple() instanceof Tail ? tuple.substring(1, tuple.length() - 1) : "FLATTEN(" + tuple + ")";
    }

    @Override
    public String constant(Constant expression) {
        return literal(expression.value());
    }

    private static String literal(@Nullable Object value) {
        if (value instanceof Tuple tuple) {
            return Arrays.stream(tuple.fields())
                    .map(ExpressionText::literal)
                    .collect(Collectors.joining(", ", "(", ")"));
        }
        return switch (Values.kindOf(value)) {
            case CHARARRAY, BYTEARRAY, DATETIME -> quoted(String.valueOf(value));
            case BAG -> items(value).map(ExpressionText::literal).collect(Collectors.joining(", ", "{", "}"));
            case MAP ->
                items(value)
                        .map(entry -> literal(entry.get(0)) + "#" + literal(entry.get(1)))
                        .collect(Collectors.joining(", ", "[", "]"));
            default -> String.valueOf(value);
        };
    }

    private static Stream<Tuple> items(@Nullable Object bagOrMap) {
        return Arrays.stream(Values.items(Objects.requireNonNull(bagOrMap)));
    }

    @Override
    public String scalarRow(ScalarRow expression) {
        return expression.alias();
    }

    @Override
    public String cast(Cast expression) {
        return expression.type() == expression.operand().type()
                ? of(expression.operand())
                : "(" + expression.type().kind() + ") " + operand(expression.operand());
    }

    @Override
    public String arithmetic(Arithmetic expression) {
        return operand(expression.left()) + " " + expression.operator().symbol() + " " + operand(expression.right());
    }

    @Override
    public String negate(Negate expression) {
        return "-" + operand(expression.operand());
    }

    @Override
    public String comparison(Comparison expression) {
        return compared(expression.left()) + " " + expression.operator().symbol() + " " + compared(expression.right());
    }

    @Override
    public String inList(InList expression) {
        return compared(expression.operand()) + " IN (" + list(expression.values()) + ")";
    }

    @Override
    public String matches(Matches expression) {
        return operand(expression.text()) + " MATCHES " + operand(expression.pattern());
    }

    @Override
    public String isNull(IsNull expression) {
        return compared(expression.operand()) + " IS NULL";
    }

    @Override
    public String not(Not expression) {
        return expression.operand() instanceof IsNull test
                ? compared(test.operand()) + " IS NOT NULL"
                : "NOT " + operand(expression.operand());
    }

    @Override
    public String and(And expression) {
        return expression.operands().stream().map(this::term).collect(Collectors.joining(" AND "));
    }

    @Override
    public String or(Or expression) {
        return expression.operands().stream().map(this::term).collect(Collectors.joining(" OR "));
    }

    @Override
    public String conditional(Conditional expression) {
        StringBuilder text = new StringBuilder("(");
        int count = expression.conditions().size();
        for (int i = 0; i < count; i++) {
            text.append(of(expression.conditions().get(i)) + " ? "
                    + of(expression.results().get(i)) + " : ");
        }
        return text + of(expression.results().get(count)) + ")";
    }

    @Override
    public String speculative(Speculative expression) {
        return "TRY(" + of(expression.condition()) + ")";
    }

    @Override
    public String makeTuple(MakeTuple expression) {
        return "(" + list(expression.fields()) + ")";
    }

    @Override
    public String tupleField(TupleField expression) {
        return operand(expression.tuple()) + "." + inside(expression.tuple()).name(expression.index());
    }

    @Override
    public String mapLookup(MapLookup expression) {
        return operand(expression.map()) + "#" + quoted(expression.key());
    }

    @Override
    public String call(Call expression) {
        return expression.function().spec().name() + "(" + list(expression.arguments()) + ")";
    }

    @Override
    public String bagProject(BagProject expression) {
        String fields = inside(expression.bag()).list(expression.fields());
        if (expression.fields().stream().allMatch(Column.class::isInstance)) {
            return of(expression.bag()) + "." + (expression.fields().size() == 1 ? fields : "(" + fields + ")");
        }
        return "(FOREACH " + of(expression.bag()) + " GENERATE " + fields + ")";
    }

    @Override
    public String bagFilter(BagFilter expression) {
        return "(FILTER " + of(expression.bag()) + " BY "
                + inside(expression.bag()).of(expression.condition()) + ")";
    }

    @Override
    public String bagUnnest(BagUnnest expression) {
        return expression.columns().isEmpty()
                ? of(expression.bag())
                : expression.columns().stream()
                        .map(inside(expression.bag())::name)
                        .collect(Collectors.joining(", ", "(FLATTEN ", " OF " + of(expression.bag()) + ")"));
    }

    @Override
    public String bagSort(BagSort expression) {
        return "(ORDER " + of(expression.bag()) + " BY "
                + inside(expression.bag()).order(expression.keys()) + ")";
    }

    @Override
    public String bagLimit(BagLimit expression) {
        return "(LIMIT " + of(expression.bag()) + " " + operand(expression.count()) + ")";
    }

    @Override
    public String bagDistinct(BagDistinct expression) {
        return "(DISTINCT " + of(expression.bag()) + (expression.sorted() ? ")" : " unsorted)");
    }

    @Override
    public String bagCross(BagCross expression) {
        return "(CROSS " + list(expression.bags()) + ")";
    }
}
