package trotter.formats.text.json;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import trotter.engine.text.JsonCursor;
import trotter.formats.file.DataFile;
import trotter.formats.format.FilePiece;
import trotter.formats.text.Dialect;
import trotter.formats.text.TextFile;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;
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

    private final JsonCursor json = new JsonCursor();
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

    /** The decision for some files. */
    static Set<String> positional(Schema members, List<DataFile> files, Dialect dialect, Settings settings) {
        JsonLayoutDetector detector = new JsonLayoutDetector(members);
        for (int i = 0; i < files.size() && detector.wantsMore(); i++) {
            detector.add(new TextFile(files.get(i), dialect, settings));
        }
        return detector.positional();
    }

    private void add(TextFile file) {
        // The opening of a file counts as bytes read, so that many small files do not prolong the search.
        bytes += 4096;
        try (JsonRecords records = JsonRecords.of(file, FilePiece.whole(file.data()), null)) {
            JsonCursor finder = new JsonCursor();
            while (wantsMore() && records.nextChunk()) {
                while (wantsMore() && records.nextRecord(finder)) {
                    add(finder.data(), records.start(), records.end() - records.start());
                }
            }
        } catch (IOException | ScriptException reportedWhenRead) {
            // A task reports it, so that only the STOREs that read this input fail.
        }
    }

    /** Takes the input's next record. */
    public void add(byte[] data, int start, int length) {
        bytes += length + 1;
        try {
            if (json.reset(data, start, start + length).peek() == '{') {
                members(row);
            }
        } catch (JsonCursor.Malformed reportedWhenRead) {
            // The members before the syntax error still count.
        }
    }

    /** The decision, for {@link JsonRowParser}. */
    public Set<String> positional() {
        return Set.copyOf(positional);
    }

    private void members(JsonType object) {
        String path = object.path();
        int position = 0;
        for (boolean more = json.enter('}'); more; more = json.more('}'), position++) {
            int field = object.find(json.name());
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
            if (field >= 0) {
                value(object.field(field));
            } else {
                json.skip();
            }
        }
    }

    private void value(JsonType wanted) {
        int first = json.peek();
        Kind kind = wanted.type().kind();
        JsonType values = wanted.values();
        if (kind == Kind.TUPLE && (first == '{' || first == '[')) {
            tuple(wanted);
        } else if (kind == Kind.BAG && first == '[') {
            for (boolean more = json.enter(']'); more; more = json.more(']')) {
                if (wanted.isRow(json.peek())) {
                    tuple(wanted);
                } else {
                    value(wanted.field(0));
                }
            }
        } else if (values != null && first == '{') {
            for (boolean more = json.enter('}'); more; more = json.more('}')) {
                json.name();
                value(values);
            }
        } else {
            json.skip();
        }
    }

    private void tuple(JsonType wanted) {
        if (json.peek() == '{') {
            members(wanted);
            return;
        }
        int position = 0;
        for (boolean more = json.enter(']'); more; more = json.more(']')) {
            value(wanted.field(position++));
        }
    }
}
