package trotter.formats.text.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Samples;
import trotter.engine.task.Check;
import trotter.engine.text.Loss;
import trotter.engine.text.Losses;
import trotter.engine.text.TextValues;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NumberVector;
import trotter.language.plan.RequiredColumns;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;

/** Makes a row of one line of JSON. What cannot be read becomes null, and is reported. */
public final class JsonRowParser {
    /** Hears what is wrong with the current line. */
    public interface ErrorListener {
        void report(@Nullable Check check, String message, String fix);

        void lost(Loss loss, String name, Type type, String text);

        /** The line starts an object, and stops being JSON before that ends. */
        default void unclosed() {}
    }

    static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private final JsonType shape;
    private final Set<String> positional;
    private final Supplier<DateTimeZone> zone;
    private final ErrorListener listener;

    /** @param positional what {@link JsonLayoutDetector} found for the whole input */
    public JsonRowParser(Schema members, Set<String> positional, Supplier<DateTimeZone> zone, ErrorListener listener) {
        this.shape = new JsonType(new TupleType(members));
        this.positional = positional;
        this.zone = zone;
        this.listener = listener;
    }

    public Tuple row(byte[] data, int start, int length, RequiredColumns requiredColumns) throws IOException {
        @Nullable Object[] fields = new Object[shape.size()];
        boolean inObject = false;
        try (JsonParser json = FACTORY.createParser(data, start, length)) {
            JsonToken first = json.nextToken();
            if (first != JsonToken.START_OBJECT) {
                reportBroken("a line is not a JSON object, so its row is null");
            } else {
                inObject = true;
                readMembers(json, shape, requiredColumns, fields);
                inObject = false;
                if (json.nextToken() != null) {
                    reportBroken("a line holds more than one JSON value, and only the first is read");
                }
            }
        } catch (JsonProcessingException broken) {
            if (inObject) {
                listener.unclosed();
            }
            reportBroken("a line is not valid JSON, so the rest of its row is null");
        }
        return new Tuple(fields);
    }

    private void readMembers(
            JsonParser json, JsonType object, RequiredColumns requiredColumns, @Nullable Object[] fields)
            throws IOException {
        if (positional.contains(object.path())) {
            readByPosition(json, object, requiredColumns, fields);
        } else {
            readByName(json, object, requiredColumns, fields);
        }
    }

    private void readByName(
            JsonParser json, JsonType object, RequiredColumns requiredColumns, @Nullable Object[] fields)
            throws IOException {
        boolean[] named = new boolean[fields.length];
        String unmatched = null;
        int unmatchedPosition = 0;
        int position = 0;
        for (String member = json.nextFieldName(); member != null; member = json.nextFieldName(), position++) {
            int field = object.exactly(member);
            if (field < 0) {
                field = object.loosely(member);
                field = field >= 0 && named[field] ? -1 : field;
            }
            if (field >= 0) {
                named[field] = true;
            } else if (position < fields.length && (unmatched == null || named[unmatchedPosition])) {
                unmatched = member;
                unmatchedPosition = position;
            }
            readMember(json, object, field, requiredColumns, fields);
        }
        if (unmatched != null && !named[unmatchedPosition] && requiredColumns.includes(unmatchedPosition)) {
            String name = object.name(unmatchedPosition);
            listener.report(null, "no member is named '" + name + "', so that field is null", rename(unmatched, name));
        }
    }

    private void readByPosition(
            JsonParser json, JsonType object, RequiredColumns requiredColumns, @Nullable Object[] fields)
            throws IOException {
        int position = 0;
        for (String member = json.nextFieldName(); member != null; member = json.nextFieldName(), position++) {
            if (object.find(member) >= 0) {
                listener.report(
                        Check.DELIMITER,
                        "a member has the name of a field, but the input is read by position",
                        "no name fits in the input's first " + (JsonLayoutDetector.MOST_BYTES >> 20)
                                + " MB: load the two kinds of records apart, each with the names of its members");
            } else if (position == 0) {
                listener.report(
                        null,
                        "no member has the name of a field, so they are read by position",
                        rename(member, object.name(0)));
            }
            readMember(json, object, position < fields.length ? position : -1, requiredColumns, fields);
        }
    }

    private static String rename(String member, String field) {
        return "if " + Samples.quote(member) + " is meant for '" + field
                + "', give the field that name in JsonLoader's schema, and rename it with AS";
    }

    private void readMember(
            JsonParser json, JsonType object, int field, RequiredColumns requiredColumns, @Nullable Object[] fields)
            throws IOException {
        json.nextToken();
        if (field >= 0 && requiredColumns.includes(field)) {
            fields[field] = value(json, object.field(field), object.name(field));
        } else {
            json.skipChildren();
        }
    }

    private @Nullable Object value(JsonParser json, JsonType wanted, String name) throws IOException {
        JsonToken token = json.currentToken();
        Kind kind = wanted.type().kind();
        if (token == JsonToken.VALUE_NULL) {
            return null;
        } else if (kind == Kind.TUPLE && token.isStructStart()) {
            return tuple(json, wanted);
        } else if (kind == Kind.BAG && token == JsonToken.START_ARRAY) {
            return bag(json, wanted, name);
        } else if (kind == Kind.MAP && token == JsonToken.START_OBJECT) {
            return map(json, wanted.values(), name);
        } else if (kind == Kind.CHARARRAY) {
            return text(json);
        } else if (token == JsonToken.VALUE_NUMBER_INT
                && json.getTextLength() < 10
                && (kind == Kind.INT || kind == Kind.LONG)) {
            return NumberVector.box(kind, json.getIntValue());
        }
        if (!kind.isComplex()) {
            return cast(text(json), wanted.type(), name);
        }
        json.skipChildren();
        listener.report(
                Check.VALUES,
                "a value of '" + name + "' cannot be read as " + wanted.type() + ", so it became null",
                "a tuple or a map is read from an object, and a bag from an array");
        return null;
    }

    /** @param values null for an untyped map, whose values are chararrays as in Apache Pig */
    private Map<String, @Nullable Object> map(JsonParser json, @Nullable JsonType values, String name)
            throws IOException {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
            JsonToken token = json.nextToken();
            if (values == null) {
                map.put(key, token == JsonToken.VALUE_NULL ? null : text(json));
            } else if (token == JsonToken.VALUE_STRING && values.type().kind().isComplex()) {
                map.put(key, storedValue(json.getText(), values.type(), name));
            } else {
                map.put(key, value(json, values, name));
            }
        }
        return map;
    }

    /**
     * JsonStorage writes a tuple, bag or map in a map as Pig's text, such as "(1,a)". That has no escapes, so text with a comma
     * or a bracket in it cannot be taken apart again. Such a value stays text, since it would be lost otherwise.
     */
    private @Nullable Object storedValue(String text, Type type, String name) {
        if (text.isEmpty() || "({[".indexOf(text.charAt(0)) < 0) {
            return cast(text, type, name);
        }
        Losses losses = new Losses();
        Object value = read(text, type, losses);
        if (losses.isEmpty()) {
            return value;
        }
        listener.report(
                Check.VALUES,
                "a value of '" + name + "' cannot be read as " + type + ", so it stays text",
                "store such maps with BinStorage or ParquetStorer, which keep their structure");
        return text;
    }

    private @Nullable Object cast(String text, Type type, String name) {
        Losses losses = new Losses();
        Object value = read(text, type, losses);
        if (!losses.isEmpty()) {
            Arrays.stream(Loss.values())
                    .filter(loss -> losses.rows(loss).get(0))
                    .forEach(loss -> listener.lost(loss, name, type, text));
        }
        return value;
    }

    private @Nullable Object read(String text, Type type, Losses losses) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        BytesVector one = new BytesVector(Kind.CHARARRAY, 1, bytes, new int[1], new int[] {bytes.length}, null);
        return TextValues.read(one, type, TextValues.needsZone(type) ? zone.get() : DateTimeZone.UTC, losses)
                .get(0);
    }

    private Tuple tuple(JsonParser json, JsonType wanted) throws IOException {
        if (json.currentToken() == JsonToken.START_OBJECT && wanted.size() > 0) {
            @Nullable Object[] fields = new Object[wanted.size()];
            readMembers(json, wanted, RequiredColumns.WHOLE, fields);
            return new Tuple(fields);
        }
        List<@Nullable Object> items = new ArrayList<>();
        while (!json.nextValue().isStructEnd()) {
            items.add(value(json, wanted.field(items.size()), wanted.name(items.size())));
        }
        return new Tuple(Arrays.copyOf(items.toArray(), wanted.size() > 0 ? wanted.size() : items.size()));
    }

    private Bag bag(JsonParser json, JsonType wanted, String name) throws IOException {
        List<Tuple> rows = new ArrayList<>();
        for (JsonToken item = json.nextToken(); item != JsonToken.END_ARRAY; item = json.nextToken()) {
            if (wanted.isRow(item)) {
                rows.add(tuple(json, wanted));
            } else {
                @Nullable Object[] fields = new Object[Math.max(1, wanted.size())];
                fields[0] = value(json, wanted.field(0), name);
                rows.add(new Tuple(fields));
            }
        }
        return Bag.of(rows);
    }

    /** A scalar as it is written, and an object or an array as JSON. */
    private String text(JsonParser json) throws IOException {
        if (!json.currentToken().isStructStart()) {
            return json.getText();
        }
        StringWriter text = new StringWriter();
        try (JsonGenerator copy = FACTORY.createGenerator(text)) {
            for (int depth = 0; ; json.nextToken()) {
                JsonToken token = json.currentToken();
                if (token.isNumeric()) {
                    copy.writeNumber(json.getText());
                } else {
                    copy.copyCurrentEvent(json);
                }
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
                if (depth == 0) {
                    break;
                }
            }
        }
        return text.toString();
    }

    private void reportBroken(String message) {
        listener.report(
                Check.VALUES,
                message,
                "each line must hold one whole object; jq -c . joins indented objects, and jq -c '.[]' unpacks an array");
    }
}
