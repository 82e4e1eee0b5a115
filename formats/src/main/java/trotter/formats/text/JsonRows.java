package trotter.formats.text;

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
import java.util.function.Supplier;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Samples;
import trotter.engine.task.Check;
import trotter.engine.text.TextValues;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NumberVector;
import trotter.language.plan.Needs;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;

/** Makes a row of one line of JSON. What cannot be read becomes null, and is reported. */
public final class JsonRows {
    /** Hears what is wrong with the current line. */
    public interface Listener {
        void report(@Nullable Check check, String message, String fix);

        void unreadable(String name, Type type, String text);

        /** The line starts an object, and stops being JSON before that ends. */
        default void unclosed() {}
    }

    private final JsonFactory factory = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private final JsonShape shape;
    private final Supplier<DateTimeZone> zone;
    private final Listener listener;
    /** What went wrong in the current line. It is reported at the line's end, as a later member can undo it. */
    private final List<Runnable> reports = new ArrayList<>();

    public JsonRows(Schema members, Supplier<DateTimeZone> zone, Listener listener) {
        this.shape = new JsonShape(new TupleType(members));
        this.zone = zone;
        this.listener = listener;
    }

    public Tuple row(byte[] data, int start, int length, Needs needs) throws IOException {
        @Nullable Object[] fields = new Object[shape.size()];
        boolean inObject = false;
        try (JsonParser json = factory.createParser(data, start, length)) {
            JsonToken first = json.nextToken();
            if (first == null) {
                reportLine(
                        null,
                        "a blank line is read as a row of nulls",
                        "to drop such rows, FILTER BY " + shape.name(0) + " IS NOT NULL");
            } else if (first != JsonToken.START_OBJECT) {
                reportBroken("a line is not a JSON object, so its row is null");
            } else {
                inObject = true;
                readMembers(json, shape, needs, fields);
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
        reports.forEach(Runnable::run);
        reports.clear();
        return new Tuple(fields);
    }

    /** Fills fields by the names of the members, or by their positions as long as no name has fitted. */
    private void readMembers(JsonParser json, JsonShape object, Needs needs, @Nullable Object[] fields)
            throws IOException {
        int reportsBefore = reports.size();
        boolean[] named = new boolean[fields.length];
        boolean byName = false;
        String stranger = null;
        int strangerPosition = 0;
        int position = 0;
        for (String member = json.nextFieldName(); member != null; member = json.nextFieldName(), position++) {
            int field = object.exactly(member);
            if (field < 0) {
                field = object.loosely(member);
                field = field >= 0 && named[field] ? -1 : field;
            }
            if (field >= 0 && !byName) {
                byName = true;
                Arrays.fill(fields, null);
                reports.subList(reportsBefore, reports.size()).clear();
            }
            if (field >= 0) {
                named[field] = true;
            } else if (position < fields.length) {
                if (stranger == null || named[strangerPosition]) {
                    stranger = member;
                    strangerPosition = position;
                }
                field = byName ? -1 : position;
            }
            json.nextToken();
            if (field >= 0 && needs.includes(field)) {
                fields[field] = value(json, object.field(field), object.name(field));
            } else {
                json.skipChildren();
            }
        }
        if (stranger != null && !named[strangerPosition] && needs.includes(strangerPosition)) {
            String name = object.name(strangerPosition);
            reportLine(
                    null,
                    byName
                            ? "no member is named '" + name + "', so that field is null"
                            : "no member has the name of a field, so they are read by position",
                    "if " + Samples.quote(stranger) + " is meant for '" + name
                            + "', give the field that name in JsonLoader's schema, and rename it with AS");
        }
    }

    private @Nullable Object value(JsonParser json, JsonShape wanted, String name) throws IOException {
        JsonToken token = json.currentToken();
        Kind kind = wanted.type().kind();
        if (token == JsonToken.VALUE_NULL) {
            return null;
        } else if (kind == Kind.TUPLE && token.isStructStart()) {
            return tuple(json, wanted);
        } else if (kind == Kind.BAG && token == JsonToken.START_ARRAY) {
            return bag(json, wanted, name);
        } else if (kind == Kind.MAP && token == JsonToken.START_OBJECT) {
            Map<String, @Nullable Object> map = new LinkedHashMap<>();
            for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
                map.put(key, json.nextToken() == JsonToken.VALUE_NULL ? null : text(json));
            }
            return map;
        } else if (kind == Kind.CHARARRAY) {
            return text(json);
        } else if (token == JsonToken.VALUE_NUMBER_INT
                && json.getTextLength() < 10
                && (kind == Kind.INT || kind == Kind.LONG)) {
            return NumberVector.box(kind, json.getIntValue());
        }
        return cast(text(json), wanted.type(), name);
    }

    private @Nullable Object cast(String text, Type type, String name) {
        Object value = null;
        if (!type.kind().isComplex()) {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            BytesVector one = new BytesVector(Kind.CHARARRAY, 1, bytes, new int[1], new int[] {bytes.length}, null);
            value = TextValues.read(
                            one, type, type.kind() == Kind.DATETIME ? zone.get() : DateTimeZone.UTC, ignored -> {})
                    .get(0);
        }
        if (value == null && type.kind().isComplex()) {
            reportLine(
                    Check.VALUES,
                    "a value of '" + name + "' cannot be read as " + type + ", so it became null",
                    "a tuple or a map is read from an object, and a bag from an array");
        } else if (value == null && !text.isEmpty()) {
            reports.add(() -> listener.unreadable(name, type, text));
        }
        return value;
    }

    private Tuple tuple(JsonParser json, JsonShape wanted) throws IOException {
        if (json.currentToken() == JsonToken.START_OBJECT && wanted.size() > 0) {
            @Nullable Object[] fields = new Object[wanted.size()];
            readMembers(json, wanted, Needs.WHOLE, fields);
            return new Tuple(fields);
        }
        List<@Nullable Object> items = new ArrayList<>();
        while (!json.nextValue().isStructEnd()) {
            items.add(value(json, wanted.field(items.size()), wanted.name(items.size())));
        }
        return new Tuple(Arrays.copyOf(items.toArray(), wanted.size() > 0 ? wanted.size() : items.size()));
    }

    /** An item that is not a row is the first field of one. */
    private Bag bag(JsonParser json, JsonShape wanted, String name) throws IOException {
        List<Tuple> rows = new ArrayList<>();
        for (JsonToken item = json.nextToken(); item != JsonToken.END_ARRAY; item = json.nextToken()) {
            if (item == JsonToken.START_OBJECT || (item == JsonToken.START_ARRAY && wanted.size() != 1)) {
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
        try (JsonGenerator copy = factory.createGenerator(text)) {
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
        reportLine(
                Check.VALUES,
                message,
                "each line must hold one whole object; jq -c . joins indented objects, and jq -c '.[]' unpacks an array");
    }

    private void reportLine(@Nullable Check check, String message, String fix) {
        reports.add(() -> listener.report(check, message, fix));
    }
}
