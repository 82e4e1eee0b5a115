package trotter.formats.text.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;

/**
 * Decides for a whole input which objects are read by position. The row, and each tuple or bag in it, is read by
 * position only if none of its members is named like one of its fields. Most inputs settle this with their first line.
 */
public final class JsonLayoutDetector {
    /** How far it looks for a name that fits, once it has met only others. */
    static final long MOST_BYTES = 64 << 20;

    /** How far it looks for a nested object that has not occurred at all, which is then read by name. */
    private static final long ABSENT_BYTES = 1 << 20;

    private final JsonType row;
    /** The paths of the shapes in which no name has fitted so far. */
    private final Set<String> unnamed;
    /** Those of them that have met an object which could be read by position. */
    private final Set<String> positional = new HashSet<>();

    private long bytes;

    public JsonLayoutDetector(Schema members) {
        row = new JsonType(new TupleType(members));
        unnamed = row.withFields().map(JsonType::path).collect(Collectors.toCollection(HashSet::new));
    }

    public boolean wantsMore() {
        return !unnamed.isEmpty() && bytes < (positional.isEmpty() ? ABSENT_BYTES : MOST_BYTES);
    }

    /** Counts the opening of a file as bytes read, so that many small files do not prolong the search. */
    void addFile() {
        bytes += 4096;
    }

    /** Takes the input's next line. */
    public void add(byte[] data, int start, int length) throws IOException {
        bytes += length + 1;
        try (JsonParser json = JsonRowParser.FACTORY.createParser(data, start, length)) {
            if (json.nextToken() == JsonToken.START_OBJECT) {
                members(json, row);
            }
        } catch (JsonProcessingException reportedWhenRead) {
            // The members before the syntax error still count.
        }
    }

    /** The decision, for {@link JsonRowParser}. */
    public Set<String> positional() {
        return Set.copyOf(positional);
    }

    private void members(JsonParser json, JsonType object) throws IOException {
        String path = object.path();
        int position = 0;
        for (String member = json.nextFieldName(); member != null; member = json.nextFieldName(), position++) {
            int field = object.find(member);
            if (field >= 0 && unnamed.remove(path)) {
                // This object is read by name after all, so forget what was learnt from matching its members by
                // position.
                positional.removeIf(other -> other.equals(path) || other.startsWith(path + "."));
            } else if (unnamed.contains(path)) {
                field = position;
                // A nested object with too few members is of another kind, and Apache Pig cannot read it either.
                if (path.isEmpty() || position + 1 == object.size()) {
                    positional.add(path);
                }
            }
            json.nextToken();
            if (field >= 0) {
                value(json, object.field(field));
            } else {
                json.skipChildren();
            }
        }
    }

    private void value(JsonParser json, JsonType wanted) throws IOException {
        JsonToken token = json.currentToken();
        Kind kind = wanted.type().kind();
        JsonType values = wanted.values();
        if (kind == Kind.TUPLE && token.isStructStart()) {
            tuple(json, wanted);
        } else if (kind == Kind.BAG && token == JsonToken.START_ARRAY) {
            for (JsonToken item = json.nextToken(); item != JsonToken.END_ARRAY; item = json.nextToken()) {
                if (wanted.isRow(item)) {
                    tuple(json, wanted);
                } else {
                    value(json, wanted.field(0));
                }
            }
        } else if (values != null && token == JsonToken.START_OBJECT) {
            while (json.nextValue() != JsonToken.END_OBJECT) {
                value(json, values);
            }
        } else {
            json.skipChildren();
        }
    }

    private void tuple(JsonParser json, JsonType wanted) throws IOException {
        if (json.currentToken() == JsonToken.START_OBJECT) {
            members(json, wanted);
        } else {
            for (int i = 0; !json.nextValue().isStructEnd(); i++) {
                value(json, wanted.field(i));
            }
        }
    }
}
