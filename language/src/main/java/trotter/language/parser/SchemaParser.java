package trotter.language.parser;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;
import trotter.language.syntax.SchemaClause;
import trotter.language.type.BagType;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** Reads schemas and types. */
final class SchemaParser {
    private static final List<String> TYPES = List.of(
            "int",
            "long",
            "float",
            "double",
            "chararray",
            "bytearray",
            "boolean",
            "datetime",
            "biginteger",
            "bigdecimal",
            "tuple",
            "bag",
            "map");

    private final TokenCursor cursor;
    private final boolean namesEveryField;

    /** @param namesEveryField whether a field without a name gets one, as it does everywhere but in a cast */
    SchemaParser(TokenCursor cursor, boolean namesEveryField) {
        this.cursor = cursor;
        this.namesEveryField = namesEveryField;
    }

    static boolean isTypeName(Token token) {
        return TYPES.contains(token.key());
    }

    /** {@code AS schema}, if it is next. */
    static @Nullable SchemaClause clause(TokenCursor cursor) {
        if (!cursor.accept("as")) {
            return null;
        }
        SchemaParser parser = new SchemaParser(cursor, true);
        Token first = cursor.peek();
        if (!cursor.accept("(")) {
            return new SchemaClause(
                    Schema.of(List.of(parser.field(new HashSet<>(), new HashMap<>()))), cursor.from(first));
        }
        Schema schema = parser.fields();
        cursor.close(first, ")");
        return new SchemaClause(schema, cursor.from(first));
    }

    Schema fields() {
        Set<String> names = new HashSet<>();
        Map<String, Integer> unnamed = new HashMap<>();
        return Schema.of(cursor.list(() -> field(names, unnamed)));
    }

    private Field field(Set<String> names, Map<String, Integer> unnamed) {
        Token first = cursor.peek();
        String name = null;
        Type type;
        if (first.isWord() && cursor.peek(1).is(":")) {
            name = first.is("null") ? null : first.text();
            cursor.next();
            cursor.next();
            type = type();
        } else if (isTypeName(first) || opensType(first)) {
            type = type();
        } else {
            name = cursor.name("a field's name").text();
            if (isTypeName(cursor.peek())) {
                throw cursor.error("missing ':' between a field's name and its type", cursor.peek())
                        .withLabel("write " + name + ":" + cursor.peek().text())
                        .exception();
            }
            if ((cursor.at("-") || cursor.at("."))
                    && cursor.peek(1).isWord()
                    && cursor.peek().start() == first.start() + first.text().length()) {
                throw cursor.error("a field's name has only letters, digits and '_'", cursor.peek())
                        .withLabel("write " + name + "_" + cursor.peek(1).text())
                        .exception();
            }
            type = opensType(cursor.peek()) ? type() : ByteArrayType.TEXT;
        }
        if (name == null && namesEveryField) {
            String stem = type.kind().isComplex() ? type.kind().toString() : "val";
            int count = unnamed.getOrDefault(stem, 0);
            unnamed.put(stem, count + 1);
            name = stem + "_" + count;
        }
        if (name != null && !names.add(name)) {
            throw cursor.error("two fields are named '" + name + "'", first)
                    .withLabel("give this one another name")
                    .exception();
        }
        return new Field(name, type);
    }

    static boolean opensType(Token token) {
        return token.is("(") || token.is("{") || token.is("[");
    }

    Type type() {
        cursor.enter();
        Token first = cursor.peek();
        Type type;
        if (first.is("tuple") || first.is("(")) {
            type = new TupleType(tuple());
        } else if (first.is("bag") || first.is("{")) {
            type = bag();
        } else if (first.is("map") || first.is("[")) {
            type = map();
        } else if (isTypeName(first)) {
            type = Type.of(Kind.valueOf(Keywords.upper(cursor.next().key())));
        } else {
            throw (first.isWord() ? unknownType(first) : cursor.expected("a type")).exception();
        }
        cursor.leave();
        return type;
    }

    private Schema tuple() {
        Token open = open("tuple", "(", "tuple(x:int, y:chararray), or tuple() if the fields are not known");
        Schema schema = cursor.at(")") ? Schema.UNKNOWN : fields();
        cursor.close(open, ")");
        return schema;
    }

    private Type bag() {
        Token open = open("bag", "{", "bag{(x:int, y:chararray)}, or bag{} if the fields are not known");
        if (cursor.accept("}")) {
            return new BagType(Schema.UNKNOWN);
        }
        String tupleName = null;
        if (cursor.peek().isWord() && !cursor.at("tuple") && cursor.peek(1).is("(")) {
            tupleName = cursor.next().text();
        } else if (cursor.peek().isWord() && cursor.peek(1).is(":")) {
            tupleName = cursor.at("null") ? null : cursor.peek().text();
            cursor.next();
            cursor.next();
        }
        if (!cursor.at("tuple") && !cursor.at("(")) {
            throw cursor.expected("a tuple")
                    .withNote("a bag holds tuples, so its fields go in parentheses: {(x:int)}")
                    .exception();
        }
        Schema schema = tuple();
        cursor.close(open, "}");
        return new BagType(schema, tupleName, false);
    }

    private Type map() {
        Token open = open("map", "[", "map[int], or map[] if the values' type is not known");
        if (cursor.accept("]")) {
            return Type.of(Kind.MAP);
        }
        String valueName = null;
        if (cursor.peek().isWord() && cursor.peek(1).is(":")) {
            valueName = cursor.next().text();
            cursor.next();
        }
        // Also in a cast, the values are written as in AS.
        Type value = new SchemaParser(cursor, true).type();
        if (cursor.at(",")) {
            throw cursor.expected("']'")
                    .withLabel("keys are always chararrays: give only the values' type")
                    .exception();
        }
        cursor.close(open, "]");
        return new MapType(value, true, valueName);
    }

    private Token open(String keyword, String bracket, String form) {
        cursor.accept(keyword);
        return cursor.expect(bracket, form);
    }

    Diagnostic unknownType(Token word) {
        String meant = otherLanguagesType(word);
        return cursor.error("unknown type '" + word.text() + "'", word)
                .withNearest(word.text(), TYPES)
                .withSuggestion(word.text(), meant)
                .withNote("the types are " + String.join(", ", TYPES));
    }

    /** Pig's name for a type of SQL, Java or Python. */
    static @Nullable String otherLanguagesType(Token word) {
        return switch (word.key()) {
            case "string", "str", "varchar", "char", "text" -> "chararray";
            case "integer", "smallint", "tinyint", "short" -> "int";
            case "bigint" -> "long";
            case "real", "number" -> "double";
            case "decimal", "numeric" -> "bigdecimal";
            case "bool" -> "boolean";
            case "date", "timestamp", "time" -> "datetime";
            case "binary", "bytes", "blob" -> "bytearray";
            case "array", "list" -> "bag";
            case "struct" -> "tuple";
            default -> null;
        };
    }
}
