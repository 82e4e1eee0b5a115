package trotter.formats.text.json;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import trotter.engine.task.Warnings;
import trotter.engine.text.JsonCursor;
import trotter.formats.file.DataFile;
import trotter.formats.file.InputFiles;
import trotter.formats.format.FilePiece;
import trotter.formats.schema.ColumnNames;
import trotter.formats.text.DataErrors;
import trotter.formats.text.Dialect;
import trotter.formats.text.TextFile;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.type.BagType;
import trotter.language.type.Field;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** Infers the schema of JSON from the first records of some of its files. */
final class JsonSample {
    /** The option that makes the whole input the sample. */
    static final String ALL = "-sample all";

    /** What to do about a record that the inferred schema does not hold. */
    static final String FIX = "infer the schema from the whole input: JsonLoader('" + ALL + "')";

    private static final int MOST_FILES = 256;
    private static final long BYTES_PER_FILE = 1 << 20;
    private static final long BYTES_IN_ALL = 4 << 20;

    private final boolean all;

    /** The files of the last sample, in the versions that it read, and what it found. */
    private List<DataFile> sampled = List.of();

    private Schema found = Schema.UNKNOWN;

    /** @param all whether the whole input is the sample */
    JsonSample(boolean all) {
        this.all = all;
    }

    /** The fields, as {@link JsonShape#rows} names them. */
    Schema members(InputFiles input, Dialect dialect, Settings settings) {
        List<DataFile> files = all ? input.unopened() : spread(input.unopened());
        if (found.known() && files.equals(sampled)) {
            return found;
        }
        long share = all ? Long.MAX_VALUE : Math.min(BYTES_PER_FILE, BYTES_IN_ALL / Math.max(1, files.size()));
        JsonShape rows = new JsonShape(0);
        ScriptException damage = null;
        long bytes = 0;
        // Each file gives at least one record, which may be far larger than its share.
        for (int i = 0; i < files.size() && (all || bytes < 4 * BYTES_IN_ALL); i++) {
            try {
                bytes += sample(files.get(i), share, rows, dialect, settings);
            } catch (ScriptException reportedWhenRead) {
                damage = damage == null ? reportedWhenRead : damage;
            }
        }
        Schema members = rows.rows();
        if (members.size() == 0 && damage != null) {
            throw damage;
        } else if (members.size() == 0) {
            // If the input is missing, report that and not the missing schema.
            input.first(true);
            throw Diagnostic.error(
                            "JsonLoader finds no object with members in the input, so it cannot infer a schema", null)
                    .withLabel("name the members to read: JsonLoader('id:int, name:chararray')")
                    .withNote("a file holds objects, or an array of them; TextLoader and JSON_EXTRACT read other lines")
                    .exception();
        }
        sampled = files;
        found = members;
        return members;
    }

    /** Files from all parts of a list, since newer ones often have more members. */
    private static List<DataFile> spread(List<DataFile> files) {
        List<DataFile> chosen = new ArrayList<>();
        for (long i = 0; files.size() > MOST_FILES && i < MOST_FILES; i++) {
            chosen.add(files.get((int) (i * (files.size() - 1) / (MOST_FILES - 1))));
        }
        return chosen.isEmpty() ? files : chosen;
    }

    /** Adds the records that start in a file's first bytes, and tells how many bytes they have. */
    private static long sample(DataFile data, long share, JsonShape rows, Dialect dialect, Settings settings) {
        TextFile file = new TextFile(data, dialect, settings);
        JsonCursor json = new JsonCursor();
        long bytes = 0;
        try (JsonRecords records =
                JsonRecords.of(file, FilePiece.whole(data), new DataErrors(file, 0, null, new Warnings(settings)))) {
            while (bytes < share && records.nextChunk()) {
                while (bytes < share && records.nextRecord(json)) {
                    add(json, rows);
                    bytes += json.position() - records.start() + 1;
                }
            }
        } catch (IOException failure) {
            throw data.place().cannot("read", failure);
        }
        return bytes;
    }

    private static void add(JsonCursor json, JsonShape rows) {
        try {
            if (json.peek() == '{') {
                rows.add(json);
            } else {
                json.skip();
            }
        } catch (JsonCursor.Malformed reportedWhenRead) {
            // The members before the syntax error still count.
        }
    }

    /** The same schema with names that a script can write. */
    static Schema named(Schema members) {
        return named(members, JsonShape.OTHERS);
    }

    private static Schema named(Schema members, String unnamed) {
        List<String> written = new ArrayList<>();
        for (Field member : members.fields()) {
            written.add(Objects.requireNonNullElse(member.name(), unnamed));
        }
        List<Field> fields = new ArrayList<>();
        for (String name : ColumnNames.inAnyScript(written)) {
            fields.add(new Field(name, named(members.typeAt(fields.size()))));
        }
        return Schema.of(fields);
    }

    private static Type named(Type type) {
        if (type instanceof MapType map) {
            return new MapType(named(map.value()), true);
        } else if (type instanceof BagType bag) {
            return new BagType(named(bag.schema(), "item"));
        }
        return type instanceof TupleType tuple ? new TupleType(named(tuple.schema())) : type;
    }
}
