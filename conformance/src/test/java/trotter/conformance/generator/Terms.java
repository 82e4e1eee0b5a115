package trotter.conformance.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import trotter.conformance.generator.Column.Trait;
import trotter.language.type.Kind;

/** Makes up expressions and conditions over some columns. None of them can fail. */
final class Terms {
    private static final List<Kind> NUMBERS = List.of(Kind.INT, Kind.LONG, Kind.FLOAT, Kind.DOUBLE);
    private static final Pattern HOLE = Pattern.compile("<(\\w+)>");

    /** By result. A hole names the kind of expression that fills it, or a literal, or a condition. */
    private static final Map<Kind, List<String>> FORMS = Map.of(
            Kind.INT,
                    List.of(
                            "(<int> + <int>)",
                            "(<int> - <int>)",
                            "(<int> * <int>)",
                            "(<int> / <int>)",
                            "(<int> % 3)",
                            "((int)((chararray)<int>))",
                            "((int)<boolean>)",
                            "GetWeekYear(<datetime>)",
                            "(- <int>)",
                            "((int)<long>)",
                            "((int)<double>)",
                            "INDEXOF(<chararray>, 'b', 0)",
                            "LAST_INDEX_OF(<chararray>, 'a')",
                            "GetYear(<datetime>)",
                            "GetMonth(<datetime>)",
                            "GetDay(<datetime>)",
                            "GetHour(<datetime>)",
                            "GetWeek(<datetime>)",
                            "ROUND(<float>)"),
            Kind.LONG,
                    List.of(
                            "(<long> + <int>)",
                            "(<int> - <long>)",
                            "(<long> * <long>)",
                            "(<long> / <int>)",
                            "(<long> % 4)",
                            "((long)<biginteger>)",
                            "((long)<double>)",
                            "SIZE(STRSPLIT(<chararray>, '[ab ]'))",
                            "YearsBetween(<datetime>, <datetime>)",
                            "HoursBetween(<datetime>, <datetime>)",
                            "(- <long>)",
                            "((long)<int>)",
                            "((long)<float>)",
                            "SIZE(<chararray>)",
                            "ROUND(<double>)",
                            "DaysBetween(<datetime>, <datetime>)",
                            "MonthsBetween(<datetime>, <datetime>)",
                            "ToUnixTime(<datetime>)",
                            "ToMilliSeconds(<datetime>)"),
            Kind.FLOAT,
                    List.of(
                            "(<float> + <int>)",
                            "(<float> * <float>)",
                            "(<long> - <float>)",
                            "(<float> / <float>)",
                            "((float)<double>)",
                            "((float)<int>)",
                            "(- <float>)"),
            Kind.DOUBLE,
                    List.of(
                            "(<double> + <double>)",
                            "(<int> * <double>)",
                            "(<double> - <float>)",
                            "(<double> / <long>)",
                            "(<double> / <double>)",
                            "((double)<int>)",
                            "((double)<chararray>)",
                            "ABS(<double>)",
                            "FLOOR(<double>)",
                            "CEIL(<double>)",
                            "SQRT(<double>)",
                            "SQRT(<int>)",
                            "CBRT(<long>)",
                            "((double)<bigdecimal>)",
                            "((double)<float>)",
                            "(- <double>)",
                            "LOG(<double>)",
                            "ROUND_TO(((double)<int> / 7), 2)"),
            Kind.BIGINTEGER,
                    List.of(
                            "(<biginteger> + <biginteger>)",
                            "(<biginteger> * <int>)",
                            "(<long> - <biginteger>)",
                            "(<biginteger> / <biginteger>)",
                            "(<biginteger> % 7BI)",
                            "((biginteger)<long>)"),
            Kind.BIGDECIMAL,
                    List.of(
                            "(<bigdecimal> + <bigdecimal>)",
                            "(<bigdecimal> * <bigdecimal>)",
                            "(<bigdecimal> - <int>)",
                            "(<bigdecimal> / <bigdecimal>)",
                            "((bigdecimal)<int>)"),
            Kind.CHARARRAY,
                    List.of(
                            "CONCAT(<chararray>, <chararray>)",
                            "CONCAT(<chararray>, '-', <chararray>)",
                            "UPPER(<chararray>)",
                            "LOWER(<chararray>)",
                            "TRIM(<chararray>)",
                            "LTRIM(<chararray>)",
                            "RTRIM(<chararray>)",
                            "UCFIRST(<chararray>)",
                            "SUBSTRING(<chararray>, 0, 1)",
                            "SUBSTRING(<chararray>, 1, 9)",
                            "REPLACE(<chararray>, 'a', 'oo')",
                            "REPLACE(<chararray>, '[a-c]+', '')",
                            "REGEX_EXTRACT(<chararray>, '([a-z]+) (.*)', 2)",
                            "((chararray)<int>)",
                            "((chararray)<long>)",
                            "ToString(<datetime>)",
                            "LCFIRST(<chararray>)",
                            "SUBSTRING(<chararray>, <int>, <int>)",
                            "REPLACE(<chararray>, '(.) (.)', '$2$1')",
                            "((chararray)<double>)",
                            "((chararray)<float>)",
                            "((chararray)<boolean>)",
                            "((chararray)<bigdecimal>)",
                            "SPRINTF('%s:%d', <chararray>, <int>)",
                            "ToString(<datetime>, 'yyyy-MM-dd')"),
            Kind.BOOLEAN,
                    List.of(
                            "(<condition> ? true : false)",
                            "STARTSWITH(<chararray>, 'a')",
                            "ENDSWITH(<chararray>, 'b')",
                            "((boolean)<chararray>)"),
            Kind.DATETIME,
                    List.of(
                            "AddDuration(<datetime>, 'P1M')",
                            "SubtractDuration(<datetime>, 'PT36H')",
                            "ToDate(((long)<int> * 1000000L))"));

    private final Dice dice;
    private final List<Column> columns = new ArrayList<>();

    Terms(Dice dice, List<Column> references) {
        this.dice = dice;
        references.forEach(this::reach);
    }

    private void reach(Column column) {
        columns.add(column);
        if (column.is(Kind.TUPLE)) {
            for (int i = 0; i < column.fields().size(); i++) {
                Column field = column.fields().get(i);
                reach(field.without(Trait.NEVER_NULL)
                        .as(column.text() + "." + (dice.percent(25) ? "$" + i : field.text())));
            }
        } else if (column.kind() == Kind.MAP) {
            Column value = column.has(Trait.UNTYPED)
                    ? column.fields().get(0).with(Trait.UNTYPED)
                    : column.fields().get(0);
            columns.add(value.as(column.text() + dice.pick("#'a'", "#'b'", "#'none'")));
        }
    }

    /** A value of any type. */
    Column any() {
        Column column = dice.pick(columns);
        return switch (dice.below(14)) {
            case 0, 1 -> column.has(Trait.UNTYPED) ? positional(column.cast()) : column;
            case 2 -> nested();
            case 3 -> column.isNested() && !column.has(Trait.UNTYPED) ? fromNested(column) : column;
            default -> simple(dice.between(1, 2));
        };
    }

    Column simple(int depth) {
        Kind kind = kind();
        return Column.of(of(kind, depth), kind);
    }

    /** A field, or now and then an expression, to group by. */
    Column key() {
        List<Column> keys = Column.where(columns, Column::isGroupKey);
        return keys.isEmpty() || dice.percent(15) ? key(dice.pick(List.of(Kind.INT, Kind.CHARARRAY))) : dice.pick(keys);
    }

    /** A key that a key of this kind can be matched with. */
    Column key(Kind kind) {
        List<Column> keys = Column.where(columns, column -> column.isKey() && column.kind() == kind);
        if (keys.isEmpty() || dice.percent(10)) {
            return Column.of(of(kind, 1), kind);
        }
        Column key = dice.pick(keys);
        return key.has(Trait.UNTYPED) && dice.percent(50) ? key.cast() : key;
    }

    String condition(int depth) {
        Kind kind = kind();
        String comparison = dice.pick(" == ", " != ", " < ", " <= ", " > ", " >= ");
        Column column = dice.pick(columns);
        return switch (dice.below(depth == 0 ? 9 : 14)) {
            case 0 -> column.text() + dice.pick(" IS NULL", " IS NOT NULL", " IS NOT NULL");
            case 1 ->
                field(Kind.CHARARRAY) + " MATCHES "
                        + dice.pick("'a.*'", "'.*b.*'", "'[a-z]+'", "'.'", "'\\\\d+|.* .*'");
            case 2 -> {
                Kind listed = dice.pick(List.of(Kind.INT, Kind.CHARARRAY, Kind.LONG));
                yield field(listed) + " IN (" + String.join(", ", dice.repeat(2, 5, () -> literal(listed))) + ")";
            }
            case 3 ->
                column.has(Trait.UNTYPED) && (NUMBERS.contains(column.kind()) || column.kind() == Kind.CHARARRAY)
                        ? column.text() + comparison + literal(column.kind())
                        : column.is(Kind.BAG) && column.has(Trait.NEVER_NULL)
                                ? dice.maybe(60, "NOT ") + "IsEmpty(" + column.text() + ")"
                                : condition(0);
            case 4 -> field(dice.pick(NUMBERS)) + comparison + of(dice.pick(NUMBERS), 0);
            case 5 -> {
                // Fails if the test on the left is not made first.
                String divisor = field(Kind.INT);
                yield "(" + divisor + " == 0 ? -1 : " + field(Kind.INT) + " % " + divisor + ")" + comparison + "0";
            }
            case 9, 10 -> "(" + condition(depth - 1) + " AND " + condition(depth - 1) + ")";
            case 11 -> "(" + condition(depth - 1) + " OR " + condition(depth - 1) + ")";
            case 12 -> "(NOT (" + condition(depth - 1) + "))";
            case 13 -> of(kind, 1) + (kind == Kind.BOOLEAN ? " == " : comparison) + of(kind, 0);
            default ->
                field(kind)
                        + (kind == Kind.BOOLEAN ? " != " : comparison)
                        + (dice.percent(60) ? literal(kind) : of(kind, 0));
        };
    }

    String of(Kind kind, int depth) {
        if (depth == 0) {
            return dice.percent(20) ? literal(kind) : field(kind);
        }
        String form = switch (dice.below(16)) {
            case 0, 1 -> "(<condition> ? <same> : <same>)";
            case 2 -> dice.pick("(<condition> ? null : <same>)", "(<condition> ? <same> : null)");
            case 3 ->
                "(CASE WHEN <condition> THEN <same> WHEN <condition> THEN <same>" + dice.maybe(70, " ELSE <same>")
                        + " END)";
            case 4 ->
                "(CASE " + field(Kind.INT) + " WHEN 0 THEN <same> WHEN 1 THEN <same>" + dice.maybe(70, " ELSE <same>")
                        + " END)";
            case 5 -> untypedArithmetic(kind);
            default -> dice.pick(FORMS.get(kind));
        };
        return HOLE.matcher(form)
                .replaceAll(hole -> Matcher.quoteReplacement(
                        switch (hole.group(1)) {
                            case "condition" -> condition(0);
                            case "same" -> of(kind, dice.below(depth));
                            default -> of(Kind.valueOf(hole.group(1).toUpperCase(Locale.ROOT)), dice.below(depth));
                        }));
    }

    private String untypedArithmetic(Kind kind) {
        List<Column> untyped =
                Column.where(columns, column -> column.has(Trait.UNTYPED) && NUMBERS.contains(column.kind()));
        return untyped.isEmpty() || !NUMBERS.contains(kind)
                ? "<same>"
                : "(" + dice.pick(untyped).text() + dice.pick(" + ", " * ", " - ") + "<same>)";
    }

    /** Mostly a kind that some column has. */
    private Kind kind() {
        Column column = dice.pick(columns);
        return column.isNested() || dice.percent(20) ? dice.pick(Tables.SIMPLE_KINDS) : column.kind();
    }

    /** Reads a column if at all possible, so that few expressions are constant. */
    private String field(Kind kind) {
        List<Column> fitting = Column.where(columns, column -> column.kind() == kind);
        if (fitting.isEmpty() && kind != Kind.BOOLEAN && kind != Kind.DATETIME) {
            fitting = Column.where(columns, column -> column.is(Kind.INT) || column.is(Kind.LONG));
            if (!fitting.isEmpty()) {
                return Column.of(dice.pick(fitting).text(), kind).cast().text();
            }
        }
        if (fitting.isEmpty()) {
            return "(" + dice.pick(columns).text() + " IS NULL ? " + literal(kind) + " : " + literal(kind) + ")";
        }
        Column column = dice.pick(fitting);
        return column.has(Trait.UNTYPED) ? column.cast().text() : column.text();
    }

    private String literal(Kind kind) {
        int number = dice.percent(10) ? -1 : dice.skewed(8);
        return switch (kind) {
            case INT -> "" + number;
            case LONG -> number + "L";
            case FLOAT -> number / 2.0 + "f";
            case DOUBLE -> "" + number / 2.0;
            case BIGINTEGER -> Math.abs(number) + "BI";
            case BIGDECIMAL -> Math.abs(number) + ".25BD";
            case BOOLEAN -> dice.pick("true", "false");
            case DATETIME -> "ToDate('2024-0" + dice.between(2, 4) + "-29T00:00:00.000Z')";
            default -> dice.pick("'a'", "'b'", "'ab'", "''", "'B'", "'a b'", "'10'", "'\\u00e9'");
        };
    }

    /** A tuple, bag or map made of simple values. */
    Column nested() {
        Kind kind = kind();
        Column first = Column.of("$0", kind);
        Column other = simple(1);
        return switch (dice.below(8)) {
            case 0 ->
                Column.of(
                        "TOTUPLE(" + field(kind) + ", " + other.text() + ")",
                        Kind.TUPLE,
                        List.of(first, other.as("$1")));
            case 1 ->
                Column.of(
                        "(" + other.text() + ", " + field(kind) + ")",
                        Kind.TUPLE,
                        List.of(other.as("$0"), first.as("$1")));
            case 2 ->
                Column.of(
                        "TOBAG(" + field(kind) + ", " + of(kind, 1) + ")", Kind.BAG, List.of(first), Trait.NEVER_NULL);
            case 3 -> Column.of("TOMAP('a', " + field(kind) + ", 'b', " + of(kind, 1) + ")", Kind.MAP, List.of(first));
            case 4 ->
                Column.of(
                        "{(1, 'a'), (2, 'b')}",
                        Kind.BAG,
                        List.of(Column.of("$0", Kind.INT), Column.of("$1", Kind.CHARARRAY)),
                        Trait.NEVER_NULL);
            case 5 ->
                Column.of(
                        "((bag{tuple(chararray)})STRSPLITTOBAG(" + field(Kind.CHARARRAY) + ", '[ab ]'))",
                        Kind.BAG,
                        List.of(Column.of("$0", Kind.CHARARRAY)));
            case 6 ->
                Column.of(
                        "TOBAG(TOTUPLE(" + field(kind) + ", 'x'), TOTUPLE(" + field(kind) + ", 'y'))",
                        Kind.BAG,
                        List.of(first, Column.of("$1", Kind.CHARARRAY)),
                        Trait.NEVER_NULL);
            default ->
                Column.of(
                        "TOKENIZE(" + field(Kind.CHARARRAY) + ")", Kind.BAG, List.of(Column.of("$0", Kind.CHARARRAY)));
        };
    }

    private Column fromNested(Column column) {
        if (dice.percent(40)) {
            return Column.of("SIZE(" + column.text() + ")", Kind.LONG);
        }
        if (column.kind() == Kind.MAP) {
            Column value = column.fields().get(0);
            return dice.percent(50) || value.has(Trait.UNTYPED)
                    ? Column.of("KEYSET(" + column.text() + ")", Kind.BAG, List.of(Column.of("$0", Kind.CHARARRAY)))
                    : Column.of(
                            dice.pick("VALUELIST(", "VALUESET(") + column.text() + ")",
                            Kind.BAG,
                            List.of(value.as("$0")));
        }
        List<Column> fields = dice.some(column.fields(), 2);
        return column.kind() == Kind.TUPLE && fields.size() == 1
                ? column
                : Column.of(
                        column.text() + ".(" + Column.list(fields) + ")",
                        column.kind(),
                        positional(Column.of("", column.kind(), fields)).fields());
    }

    /** The same, for a value whose inner fields have lost their names. */
    static Column positional(Column column) {
        List<Column> fields = new ArrayList<>();
        column.fields().forEach(field -> fields.add(positional(field).as("$" + fields.size())));
        return new Column(column.text(), column.kind(), fields, column.traits());
    }
}
