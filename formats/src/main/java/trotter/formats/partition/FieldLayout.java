package trotter.formats.partition;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import trotter.formats.file.InputFiles;
import trotter.formats.format.LoadFormat;
import trotter.formats.format.LoadSchemas;
import trotter.language.setting.Settings;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;
import trotter.language.type.FileType;
import trotter.language.type.Schema;

/**
 * Puts the keys of folders among the fields of a LOAD. They follow those of the files, unless AS or the loader's argument
 * names them in other places. A field that the files have is read from the files, and its
 * key fills in for those that lack it.
 */
final class FieldLayout {
    private static final int FROM_FILES = -1;

    private final List<Integer> sources = new ArrayList<>();
    private final Map<Integer, Integer> fallbacks = new HashMap<>();
    private final LoadFormat format;
    private final Schema schema;

    /**
     * @param own all the fields of the files
     * @param always whether the keys that the script does not name are added even if it names the other fields
     */
    FieldLayout(
            LoadFormat given,
            Schema own,
            Schema keys,
            Schema declared,
            boolean always,
            InputFiles files,
            Settings settings) {
        Map<String, Integer> unplaced = new LinkedHashMap<>();
        for (int key = 0; key < keys.size(); key++) {
            unplaced.put(folded(keys, key), key);
        }
        Map<String, Integer> inFiles = new HashMap<>(unplaced);
        List<String> ownNames =
                IntStream.range(0, own.size()).mapToObj(i -> folded(own, i)).toList();
        inFiles.keySet().retainAll(ownNames);
        unplaced.keySet().removeAll(ownNames);
        Schema picked = given.picked();
        Schema named = picked.known() ? picked : declared;
        place(named, picked.known() || !own.known() ? -1 : own.size(), unplaced);
        format = picked.known() ? given.picking(ofFiles(picked)) : given;
        Schema fileSchema = named.known()
                ? format.schema(files, picked.known() ? Schema.UNKNOWN : ofFiles(declared), settings)
                : own;
        sources.addAll(Collections.nCopies(
                Math.max(0, fileSchema.size() - Collections.frequency(sources, FROM_FILES)), FROM_FILES));
        if (always || !named.known()) {
            sources.addAll(unplaced.values());
        }
        Schema all = fileSchema.known() ? merge(fileSchema, keys, named) : fileSchema;
        schema = picked.known() ? LoadSchemas.merge(all, declared, "the loader's argument") : all;
        for (int i = 0, next = 0; !inFiles.isEmpty() && i < all.size() && next < own.size(); i++) {
            if (sources.get(i) == FROM_FILES) {
                // A name that the files lack has been given by position.
                String name = picked.known() || ownNames.contains(folded(all, i)) ? folded(all, i) : ownNames.get(next);
                next++;
                if (inFiles.containsKey(name) && !all.typeAt(i).kind().isComplex()) {
                    fallbacks.put(i, inFiles.get(name));
                }
            }
        }
    }

    /** The format, picking only fields that the files have. */
    LoadFormat format() {
        return format;
    }

    PartitionColumns columns(PartitionKeys keys) {
        return new PartitionColumns(keys, List.copyOf(sources), Map.copyOf(fallbacks), schema.known());
    }

    Schema schema() {
        return schema;
    }

    /** @param ownFields how many fields the files have, if the script renames those by position; otherwise -1 */
    private void place(Schema named, int ownFields, Map<String, Integer> unplaced) {
        for (int i = 0; i < named.size(); i++) {
            Integer key = named.size() == ownFields ? null : unplaced.remove(folded(named, i));
            sources.add(key == null ? FROM_FILES : key);
        }
        if (ownFields >= 0 && Collections.frequency(sources, FROM_FILES) == ownFields + unplaced.size()) {
            List<Integer> renamed = new ArrayList<>(unplaced.values());
            while (!renamed.isEmpty()) {
                sources.set(sources.lastIndexOf(FROM_FILES), renamed.remove(renamed.size() - 1));
            }
            unplaced.clear();
        }
    }

    /** Hive writes keys in lower case, whatever the files call them. */
    private static String folded(Schema schema, int index) {
        return LoadSchemas.nameAt(schema, index).toLowerCase(Locale.ROOT);
    }

    private Schema ofFiles(Schema named) {
        List<Field> kept = new ArrayList<>();
        for (int i = 0; i < named.size(); i++) {
            if (sources.get(i) == FROM_FILES) {
                kept.add(named.fields().get(i));
            }
        }
        return new Schema(true, kept, named.caster());
    }

    private Schema merge(Schema fileSchema, Schema keys, Schema named) {
        List<Field> fields = new ArrayList<>();
        Iterator<Field> next = fileSchema.fields().iterator();
        for (int key : sources) {
            Field field = key == FROM_FILES ? next.next() : keys.fields().get(key);
            if (key != FROM_FILES && fields.size() < named.size()) {
                Field given = named.fields().get(fields.size());
                field = new Field(
                        given.name(),
                        given.type() instanceof ByteArrayType
                                ? field.type()
                                : FileType.copy(field.type(), given.type()));
            }
            fields.add(field);
        }
        return new Schema(true, List.copyOf(fields), fileSchema.caster());
    }
}
