package trotter.formats.partition;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.Losses;
import trotter.engine.text.TextValues;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.VectorBuilder;
import trotter.formats.file.DataFile;
import trotter.formats.file.InputFiles;
import trotter.formats.file.Place;
import trotter.formats.schema.ColumnNames;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;
import trotter.language.type.FileType;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;
import trotter.language.value.Bytes;

/**
 * The columns that {@code key=value} folders make. A file without a key's folder has null there.
 *
 * @param keys as the folders have them, outermost first
 * @param schema a field for each key
 * @param starts for each folder of files, by URI, where the part of its path below the LOAD's location starts
 */
record PartitionKeys(List<String> keys, Schema schema, Map<String, Integer> starts) implements Serializable {
    /** What a key's values must all look like to get a type. Others, such as 007 or 1.10, would lose their form. */
    private enum Inferred {
        LONG(SimpleType.LONG, "0|-?[1-9]\\d*"),
        DOUBLE(
                SimpleType.DOUBLE,
                "-?(0|[1-9]\\d{0,14})(\\.0|\\.\\d{0,18}[1-9])?|-?\\d(\\.\\d+)?(e[+-]|E-)\\d+|-?\\d\\.\\d+E\\d+"),
        BOOLEAN(SimpleType.BOOLEAN, "true|false"),
        DATETIME(SimpleType.DATETIME, "\\d{4}-\\d\\d-\\d\\d([ T]\\d\\d:\\d\\d.*)?");

        private final SimpleType type;
        private final Pattern form;

        Inferred(SimpleType type, String form) {
            this.type = type;
            this.form = Pattern.compile(form);
        }
    }

    /** Older versions of DuckDB write this for null. Among text it is text. */
    private static final Bytes NULL_WORD = FolderNames.unescape("NULL");

    /** @param stored the fields of the PARTITION BY that wrote the folders, or an unknown schema */
    static PartitionKeys of(InputFiles input, List<DataFile> files, Schema stored) {
        Map<String, Integer> starts = new HashMap<>();
        Map<String, Set<Bytes>> values = new LinkedHashMap<>();
        for (DataFile file : files) {
            Place folder = file.place().parent();
            int start = input.root(file).path().length();
            if (start < folder.path().length() && starts.putIfAbsent(folder.uri(), start) == null) {
                pairs(folder.path().substring(start)).forEach((key, value) -> {
                    Set<Bytes> seen = values.computeIfAbsent(key, absent -> new HashSet<>());
                    if (value != null) {
                        seen.add(value);
                    }
                });
            }
        }
        Map<String, Type> storedTypes = new HashMap<>();
        for (Field field : stored.fields()) {
            storedTypes.put(field.name(), field.type());
            values.putIfAbsent(field.name(), Set.of());
        }
        List<String> keys = List.copyOf(values.keySet());
        List<@Nullable String> names = ColumnNames.inAnyScript(keys);
        List<Field> fields = new ArrayList<>();
        values.forEach((key, seen) -> fields.add(new Field(
                Objects.requireNonNullElse(names.get(fields.size()), key),
                dateIfAllAre(seen, typeOf(seen, storedTypes.get(key))))));
        return new PartitionKeys(keys, Schema.of(fields), starts);
    }

    private static Map<String, @Nullable Bytes> pairs(String path) {
        Map<String, @Nullable Bytes> pairs = new LinkedHashMap<>();
        for (String name : path.split("/", -1)) {
            int equals = name.indexOf('=');
            if (equals > 0) {
                String value = name.substring(equals + 1);
                pairs.put(
                        FolderNames.unescape(name.substring(0, equals)).toString(),
                        value.equals(FolderNames.NULL) ? null : FolderNames.unescape(value));
            }
        }
        return pairs;
    }

    private static Type typeOf(Set<Bytes> values, @Nullable Type stored) {
        List<Bytes> others =
                values.stream().filter(value -> !value.equals(NULL_WORD)).toList();
        if (stored != null && fit(others, stored)) {
            return stored;
        }
        for (Inferred inferred : Inferred.values()) {
            if (!others.isEmpty()
                    && others.stream()
                            .allMatch(value ->
                                    inferred.form.matcher(value.toString()).matches())
                    && fit(others, inferred.type)) {
                return inferred.type;
            }
        }
        return fit(others, SimpleType.CHARARRAY) ? SimpleType.CHARARRAY : ByteArrayType.TEXT;
    }

    /** A typed file that is given such a key then stores it as a date. */
    private static Type dateIfAllAre(Set<Bytes> values, Type type) {
        boolean dates = type.kind() == Kind.DATETIME
                && values.stream().allMatch(value -> value.array().length <= "2000-01-01".length());
        return dates ? FileType.of(FileType.Name.DATE) : type;
    }

    private static boolean fit(List<Bytes> values, Type type) {
        Losses losses = new Losses();
        if (VectorBuilder.of(values.toArray()) instanceof BytesVector text) {
            TextValues.read(text, type, DateTimeZone.UTC, losses);
        }
        return losses.isEmpty();
    }

    /** The bytes of one key's value for a file, which a cast to the key's type can read. */
    @Nullable
    Bytes value(DataFile file, int key) {
        Place folder = file.place().parent();
        Integer start = starts.get(folder.uri());
        Bytes value =
                start == null ? null : pairs(folder.path().substring(start)).get(keys.get(key));
        Kind kind = schema.typeAt(key).kind();
        return NULL_WORD.equals(value) && kind != Kind.CHARARRAY && kind != Kind.BYTEARRAY ? null : value;
    }

    /** The same for a field of the files, whose nulls stay null unless the folder surely has a value of their type. */
    @Nullable
    Bytes valueIfFits(DataFile file, int key, Type type) {
        Bytes value = value(file, key);
        return value != null && value.array().length > 0 && !value.equals(NULL_WORD) && fit(List.of(value), type)
                ? value
                : null;
    }
}
