package trotter.formats.partition;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.Loader;
import trotter.formats.file.DataFile;
import trotter.formats.file.InputFiles;
import trotter.formats.file.Place;
import trotter.formats.format.FileLoader;
import trotter.formats.format.LoadFormat;
import trotter.formats.format.LoadSchemas;
import trotter.formats.typed.TypedFormat;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;
import trotter.language.type.FileType;
import trotter.language.type.Schema;

/**
 * A LOAD of files in {@code key=value} folders, in any format. The keys become fields after those of the files, unless
 * the script names them in other places. A field that the files have is always read from the files.
 */
public final class PartitionedInput {
    private final InputFiles input;
    private final List<DataFile> files;
    private final PartitionKeys keys;
    private final Settings settings;

    /** Why each file that cannot be described fails. That matters only if the job reads it. */
    private final Map<Place, ScriptException> damaged = new HashMap<>();

    private LoadFormat format;

    /** The files from which the format learns its fields. */
    private InputFiles described;

    private final List<Field> fields = new ArrayList<>();

    /** For each field of the LOAD, the number of its key, or -1 for the next field of the files. */
    private final List<Integer> sources = new ArrayList<>();

    private Schema fileSchema = Schema.UNKNOWN;

    private PartitionedInput(
            LoadFormat format, InputFiles input, List<DataFile> files, PartitionKeys keys, Settings settings) {
        this.format = format;
        this.input = input;
        this.files = files;
        this.keys = keys;
        this.settings = settings;
        described = input.only(files);
    }

    /**
     * Null if the LOAD has no partition columns.
     *
     * @param option {@link CommonOptions#partitions}
     */
    public static @Nullable PartitionedInput of(
            LoadFormat format, @Nullable Boolean option, InputFiles input, Schema declared, Settings settings) {
        if (Boolean.FALSE.equals(option)) {
            return null;
        }
        DataFile manifest = input.inRoot(Manifest.NAME);
        if (manifest == null && option == null && !format.readsPartitions(input, declared)) {
            return null;
        }
        List<DataFile> files = input.unopened();
        if (manifest == null && !anyHasKey(files)) {
            return null;
        }
        Manifest stored = manifest == null ? Manifest.NONE : Manifest.read(manifest);
        PartitionKeys keys = PartitionKeys.of(input, files, stored.keys());
        if (keys.keys().isEmpty() || files.isEmpty()) {
            return null;
        }
        input.refuseTables(files);
        PartitionedInput partitioned = new PartitionedInput(format, input, files, keys, settings);
        if (format instanceof TypedFormat && stored.lists(files)) {
            // One STORE wrote them all, so they have the same fields.
            partitioned.described = input.only(files.subList(0, 1));
        }
        partitioned.arrange(declared, option != null);
        return partitioned;
    }

    private static boolean anyHasKey(List<DataFile> files) {
        for (DataFile file : files) {
            if (file.place().parent().path().contains("=")) {
                return true;
            }
        }
        return false;
    }

    public Schema schema() {
        return fileSchema.known() ? new Schema(true, List.copyOf(fields), fileSchema.caster()) : fileSchema;
    }

    public Loader loader() {
        input.requireMatches();
        return new PartitionedLoader(
                (FileLoader) format.loader(described, settings),
                new PartitionColumns(keys, List.copyOf(sources), schema().known()),
                files,
                damaged,
                settings);
    }

    /** @param always whether the keys that the script does not name are added even if it names the other fields */
    private void arrange(Schema declared, boolean always) {
        LoadFormat given = format;
        Schema picked = given.picked();
        format = given.picking(Schema.UNKNOWN);
        Schema own = ownSchema();
        Map<String, Integer> unplaced = new LinkedHashMap<>();
        for (int key = 0; key < keys.schema().size(); key++) {
            unplaced.put(folded(keys.schema(), key), key);
        }
        for (int i = 0; i < own.size(); i++) {
            unplaced.remove(folded(own, i));
        }
        Schema named = picked.known() ? picked : declared;
        boolean byPosition = !picked.known() && own.known();
        for (int i = 0; i < named.size(); i++) {
            // An AS with a name for each field of the files only renames those.
            Integer key = byPosition && named.size() == own.size() ? null : unplaced.remove(folded(named, i));
            sources.add(key == null ? -1 : key);
        }
        boolean renamesKeys = byPosition && Collections.frequency(sources, -1) == own.size() + unplaced.size();
        if (renamesKeys) {
            List<Integer> last = new ArrayList<>(unplaced.values());
            while (!last.isEmpty()) {
                sources.set(sources.lastIndexOf(-1), last.remove(last.size() - 1));
            }
            unplaced.clear();
        }
        if (picked.known()) {
            format = format.picking(ofFiles(picked));
        }
        fileSchema = named.known()
                ? format.schema(described, picked.known() ? Schema.UNKNOWN : ofFiles(declared), settings)
                : own;
        sources.addAll(Collections.nCopies(Math.max(0, fileSchema.size() - Collections.frequency(sources, -1)), -1));
        if (always || !named.known()) {
            sources.addAll(unplaced.values());
        }
        Iterator<Field> next = fileSchema.fields().iterator();
        for (int key : sources) {
            fields.add(key < 0 ? next.next() : keyField(key, named, fields.size()));
        }
        if (picked.known()) {
            Schema merged = LoadSchemas.merge(Schema.of(fields), declared, "the loader's argument");
            Collections.copy(fields, merged.fields());
        }
    }

    /** Hive writes keys in lower case, whatever the files call them. */
    private static String folded(Schema schema, int index) {
        return LoadSchemas.nameAt(schema, index).toLowerCase(Locale.ROOT);
    }

    private Schema ofFiles(Schema named) {
        List<Field> kept = new ArrayList<>();
        for (int i = 0; i < named.size(); i++) {
            if (sources.get(i) < 0) {
                kept.add(named.fields().get(i));
            }
        }
        return new Schema(true, kept, named.caster());
    }

    private Field keyField(int key, Schema named, int index) {
        Field found = keys.schema().fields().get(key);
        if (index >= named.size()) {
            return found;
        }
        Field given = named.fields().get(index);
        return new Field(
                given.name(),
                given.type() instanceof ByteArrayType ? found.type() : FileType.copy(found.type(), given.type()));
    }

    /** The fields of the files, leaving out any file that fails by itself. */
    private Schema ownSchema() {
        try {
            return format.schema(described, Schema.UNKNOWN, settings);
        } catch (ScriptException failure) {
            List<DataFile> sound = new ArrayList<>();
            for (DataFile file : files) {
                try {
                    format.schema(input.only(List.of(file)), Schema.UNKNOWN, settings);
                    sound.add(file);
                } catch (ScriptException own) {
                    damaged.put(file.place(), own);
                }
            }
            if (sound.isEmpty() || damaged.isEmpty()) {
                throw failure;
            }
            described = input.only(sound);
            return format.schema(described, Schema.UNKNOWN, settings);
        }
    }
}
