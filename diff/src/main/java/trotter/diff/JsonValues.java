package trotter.diff;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.language.type.TupleType;
import trotter.language.type.Type;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;

/** Reads a line of JSON whole, with every member, whatever a schema expects. */
final class JsonValues {
    private final JsonFactory factory = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    /** @param type an object becomes a tuple where this has one, or a bag; any other becomes a map. Null for all maps */
    Object read(String line, @Nullable Type type) throws IOException {
        try (JsonParser parser = factory.createParser(line.getBytes(StandardCharsets.ISO_8859_1))) {
            Object row = parser.nextToken() == JsonToken.START_OBJECT ? value(parser, type) : null;
            if (row == null || parser.nextToken() != null) {
                throw new JsonParseException(parser, "the line is not one object");
            }
            return row;
        }
    }

    private static @Nullable Object value(JsonParser parser, @Nullable Type type) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> object(parser, type);
            case START_ARRAY -> array(parser, type == null ? null : new TupleType(type.inner()));
            case VALUE_NULL -> null;
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_NUMBER_INT -> parser.getBigIntegerValue();
            case VALUE_NUMBER_FLOAT -> fraction(parser);
            default -> parser.getText();
        };
    }

    private static Object fraction(JsonParser parser) throws IOException {
        String text = parser.getText();
        double number = parser.getDoubleValue();
        // A bigdecimal has digits that a double would lose.
        return parser.isNaN() || text.matches("-?0\\.0") || CanonicalText.isDouble(text, 0, text.length())
                ? (Object) number
                : new BigDecimal(text);
    }

    private static Object object(JsonParser parser, @Nullable Type type) throws IOException {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        boolean tuple = type instanceof TupleType;
        for (String name; (name = parser.nextFieldName()) != null; ) {
            parser.nextToken();
            members.put(name, value(parser, type == null ? null : type.inner().typeAt(tuple ? members.size() : 1)));
        }
        return tuple ? new Tuple(members.values().toArray()) : members;
    }

    private static Bag array(JsonParser parser, @Nullable Type rowType) throws IOException {
        List<Tuple> rows = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            Object item = value(parser, rowType);
            rows.add(item == null ? Tuple.NULL : item instanceof Tuple row ? row : Tuple.of(item));
        }
        return Bag.of(rows);
    }
}
