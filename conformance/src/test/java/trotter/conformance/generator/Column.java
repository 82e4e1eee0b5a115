package trotter.conformance.generator;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import trotter.language.type.Kind;

/**
 * A field or an expression, with what the generator must know to use it safely.
 *
 * @param text its name in a schema, or else the expression
 * @param fields those of a tuple or of a bag's rows, or a map's one value
 */
record Column(String text, Kind kind, List<Column> fields, Set<Trait> traits) {
    enum Trait {
        /** A bytearray, whose text is of the column's kind. */
        UNTYPED,
        /** Sums of it are the same in any order, and equal values print alike. */
        EXACT,
        /** No two rows have the same value. */
        UNIQUE,
        NEVER_NULL
    }

    static Column of(String text, Kind kind, Trait... traits) {
        return new Column(text, kind, List.of(), Set.of(traits));
    }

    static Column of(String text, Kind kind, List<Column> fields, Trait... traits) {
        return new Column(text, kind, List.copyOf(fields), Set.of(traits));
    }

    static String list(List<Column> columns) {
        return columns.stream().map(Column::text).collect(Collectors.joining(", "));
    }

    /** Each value with AS and the name of its column. */
    static String named(List<Column> values, List<Column> columns) {
        return IntStream.range(0, values.size())
                .mapToObj(i -> values.get(i).text() + " AS " + columns.get(i).text())
                .collect(Collectors.joining(", "));
    }

    static List<Column> where(List<Column> columns, Predicate<Column> test) {
        return columns.stream().filter(test).toList();
    }
    /** The columns once their rows may be repeated or padded with nulls. */
    static List<Column> repeated(List<Column> columns) {
        return columns.stream()
                .map(column -> column.without(Trait.UNIQUE).without(Trait.NEVER_NULL))
                .toList();
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    boolean is(Kind wanted) {
        return kind == wanted && !has(Trait.UNTYPED);
    }

    boolean isNested() {
        return kind == Kind.TUPLE || kind == Kind.BAG || kind == Kind.MAP;
    }
    /** Whether rows that tie on it look the same in it. */
    boolean isKey() {
        return has(Trait.UNTYPED) || (!isNested() && (kind != Kind.BIGDECIMAL || has(Trait.EXACT)));
    }

    boolean isGroupKey() {
        return isKey() || (kind == Kind.TUPLE && fields.stream().allMatch(Column::isGroupKey));
    }

    Column as(String other) {
        return new Column(other, kind, fields, traits);
    }

    Column with(Trait trait) {
        Set<Trait> more = new HashSet<>(traits);
        more.add(trait);
        return new Column(text, kind, fields, more);
    }

    Column without(Trait trait) {
        Set<Trait> fewer = new HashSet<>(traits);
        fewer.remove(trait);
        return new Column(text, kind, fields, fewer);
    }

    String declaration() {
        return has(Trait.UNTYPED) ? text : text + ":" + type(Column::declaration, "");
    }

    Column cast() {
        return without(Trait.UNTYPED).without(Trait.UNIQUE).as("((" + castType() + ")" + text + ")");
    }

    private String castType() {
        return type(field -> field.has(Trait.UNTYPED) ? "bytearray" : field.castType(), "tuple");
    }

    private String type(Function<Column, String> inner, String rowPrefix) {
        String row = "(" + fields.stream().map(inner).collect(Collectors.joining(", ")) + ")";
        return switch (kind) {
            case TUPLE -> "tuple" + row;
            case BAG -> "bag{" + rowPrefix + row + "}";
            case MAP ->
                "map[" + (fields.get(0).has(Trait.UNTYPED) ? "" : fields.get(0).castType()) + "]";
            default -> kind.name().toLowerCase(Locale.ROOT);
        };
    }
}
