package trotter.formats.text.json;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.JsonCursor;
import trotter.language.type.BagType;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Caster;
import trotter.language.type.Field;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/**
 * What the values at one place of the sampled records were, from which it chooses the type that holds them all. Values of
 * several JSON types make a chararray, which keeps each as text.
 */
final class JsonShape {
    /** The name of the field that holds the rare members of rows whose names vary. */
    static final String OTHERS = "other_members";

    /** Deeper values are kept as text. */
    private static final int DEEPEST = 32;

    /** An object with more names than this is a map. A row may have more, since it cannot become one. */
    private static final int MOST_NAMES = 200;

    private static final int MOST_NAMES_IN_ROWS = 1000;

    /** The names of rows are counted up to here. Any later one is taken to be rare. */
    private static final int MOST_COUNTED = 10_000;

    /** Names vary if there are at least so many, and on average an object has under a quarter of them. */
    private static final int LEAST_VARYING_NAMES = 20;

    private enum Seen {
        BOOLEAN,
        /** A whole number that both a long and a double hold. */
        WHOLE,
        /** One that a long holds, and a double does not. */
        PRECISE,
        /** One that only a double holds. */
        LARGE,
        /** One that neither holds. */
        HUGE,
        FRACTION,
        /** NaN or an infinity in quotes, as JsonStorage writes them. */
        NON_FINITE,
        TEXT,
        OBJECT,
        ARRAY
    }

    private final int depth;
    private final Set<Seen> seen = EnumSet.noneOf(Seen.class);
    private final Map<String, JsonShape> members = new LinkedHashMap<>();

    /** The values of the members that are not counted by name. */
    private @Nullable JsonShape others;

    private @Nullable JsonShape items;
    private long values;
    private long objects;
    private long numbers;
    private long texts;

    /** @param depth zero for rows */
    JsonShape(int depth) {
        this.depth = depth;
    }

    /** Takes the next value. */
    void add(JsonCursor json) {
        int first = json.peek();
        int start = json.position();
        values++;
        if (first == '{' && depth < DEEPEST) {
            seen.add(Seen.OBJECT);
            objects++;
            for (boolean more = json.enter('}'); more; more = json.more('}')) {
                member(json.name()).add(json);
            }
        } else if (first == '[' && depth < DEEPEST) {
            seen.add(Seen.ARRAY);
            for (boolean more = json.enter(']'); more; more = json.more(']')) {
                items().add(json);
            }
        } else if (first == '"' || first == '{' || first == '[') {
            json.skip();
            texts++;
            seen.add(isNonFinite(json.data(), start, json.position()) ? Seen.NON_FINITE : Seen.TEXT);
        } else if (json.skipLiteral()) {
            numbers++;
            seen.add(whole(json.data(), start, json.position() - start));
        } else if (first == 't' || first == 'f') {
            seen.add(Seen.BOOLEAN);
        } else if (first != 'n') {
            numbers++;
            seen.add(Seen.FRACTION);
        }
    }

    private static Seen whole(byte[] data, int start, int length) {
        boolean isDouble = isExactAsDouble(data, start, length);
        if (length < 19 || new BigInteger(ascii(data, start, length)).bitLength() < Long.SIZE) {
            return isDouble ? Seen.WHOLE : Seen.PRECISE;
        }
        return isDouble ? Seen.LARGE : Seen.HUGE;
    }

    /** Whether a whole number prints with the same digits once it is a double, as all of up to 15 digits do. */
    static boolean isExactAsDouble(byte[] data, int start, int length) {
        if (length <= 15) {
            return true;
        }
        String digits = ascii(data, start, length);
        double value = Double.parseDouble(digits);
        return Double.isFinite(value) && BigDecimal.valueOf(value).compareTo(new BigDecimal(digits)) == 0;
    }

    /** Whether a string, with its quotes, is NaN or an infinity. */
    static boolean isNonFinite(byte[] data, int from, int to) {
        byte last = data[to - 2];
        return (last == 'N' || last == 'y')
                && to - from <= 11
                && List.of("\"NaN\"", "\"Infinity\"", "\"-Infinity\"").contains(ascii(data, from, to - from));
    }

    private static String ascii(byte[] data, int start, int length) {
        return new String(data, start, length, StandardCharsets.ISO_8859_1);
    }

    private JsonShape member(String name) {
        JsonShape member = members.get(name);
        if (member != null) {
            return member;
        } else if (others == null && members.size() < (depth == 0 ? MOST_COUNTED : MOST_NAMES)) {
            member = new JsonShape(depth + 1);
            members.put(name, member);
            return member;
        }
        return depth == 0 ? others() : asMap();
    }

    private JsonShape others() {
        others = others == null ? new JsonShape(depth + 1) : others;
        return others;
    }

    private JsonShape items() {
        items = items == null ? new JsonShape(depth + 1) : items;
        return items;
    }

    /** Stops counting members by name, and gives the shape of all their values. */
    private JsonShape asMap() {
        members.values().forEach(others()::merge);
        members.clear();
        return others();
    }

    private void merge(JsonShape other) {
        seen.addAll(other.seen);
        values += other.values;
        objects += other.objects;
        numbers += other.numbers;
        texts += other.texts;
        other.members.forEach((name, member) -> member(name).merge(member));
        if (other.others != null) {
            asMap().merge(other.others);
        }
        if (other.items != null) {
            items().merge(other.items);
        }
    }

    /**
     * The schema of rows, in which each field has its member's name as it is written. Two kinds of field stand for no
     * member and have no name: the map of a row's rare members, and the only field of a bag whose items are not tuples.
     */
    Schema rows() {
        boolean varied = members.size() > MOST_NAMES_IN_ROWS;
        List<Field> fields = new ArrayList<>();
        members.forEach((name, member) -> {
            if (varied && member.values <= Math.max(1, objects / 100)) {
                others().merge(member);
            } else {
                fields.add(new Field(name, member.type()));
            }
        });
        if (others != null) {
            fields.add(new Field(null, new MapType(others.type(), true)));
        }
        return Schema.of(fields);
    }

    private Type type() {
        if (seen.equals(EnumSet.of(Seen.OBJECT))) {
            return isMap() ? new MapType(asMap().type(), true) : new TupleType(rows());
        } else if (seen.equals(EnumSet.of(Seen.ARRAY))) {
            Type item = items().type();
            return new BagType(
                    item instanceof TupleType tuple ? tuple.schema() : Schema.of(List.of(new Field(null, item))));
        } else if (seen.equals(EnumSet.of(Seen.BOOLEAN))) {
            return SimpleType.INFERRED_BOOLEAN;
        } else if (isOnly(Seen.NON_FINITE)) {
            return SimpleType.CHARARRAY;
        } else if (isOnly(Seen.WHOLE, Seen.PRECISE)) {
            return SimpleType.INFERRED_LONG;
        } else if (isOnly(Seen.WHOLE, Seen.PRECISE, Seen.LARGE, Seen.HUGE)) {
            return SimpleType.BIGINTEGER;
        } else if (isOnly(Seen.WHOLE, Seen.LARGE, Seen.FRACTION, Seen.NON_FINITE)) {
            return SimpleType.DOUBLE;
        } else if (isOnly(Seen.WHOLE, Seen.PRECISE, Seen.LARGE, Seen.HUGE, Seen.FRACTION)) {
            return SimpleType.BIGDECIMAL;
        }
        // As a chararray, a field of numbers with a stray "N/A" would be ordered as text without a warning.
        return numbers > texts && isOnly(Seen.WHOLE, Seen.FRACTION, Seen.TEXT)
                ? new ByteArrayType(Caster.TEXT, seen.contains(Seen.FRACTION) ? SimpleType.DOUBLE : SimpleType.LONG)
                : SimpleType.CHARARRAY;
    }

    private boolean isOnly(Seen first, Seen... more) {
        return EnumSet.of(first, more).containsAll(seen);
    }

    /** Whether the names are data. So they are if they are many, if none is a word, or if they vary and their values do not. */
    private boolean isMap() {
        long present = 0;
        boolean anyWord = false;
        JsonShape all = new JsonShape(depth);
        for (Map.Entry<String, JsonShape> member : members.entrySet()) {
            present += member.getValue().values;
            all.seen.addAll(member.getValue().seen);
            anyWord = anyWord || member.getKey().matches("(?s)[^\\p{L}\\p{N}]*\\p{L}.*");
        }
        boolean varying = members.size() >= LEAST_VARYING_NAMES && 4 * present < objects * members.size();
        return others != null
                || !anyWord
                || (varying && (all.seen.size() == 1 || all.isOnly(Seen.WHOLE, Seen.FRACTION)));
    }
}
