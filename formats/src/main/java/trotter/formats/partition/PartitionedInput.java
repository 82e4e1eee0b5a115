package trotter.formats.partition;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.Loader;
import trotter.formats.file.DataFile;
import trotter.formats.file.InputFiles;
import trotter.formats.file.Place;
import trotter.formats.format.FileLoader;
import trotter.formats.format.LoadFormat;
import trotter.formats.typed.TypedFormat;
import trotter.language.plan.Load;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;
import trotter.language.type.Kind;
import trotter.language.type.Schema;

/** A LOAD of files in {@code key=value} folders, in any format. */
public final class PartitionedInput {
    private final LoadFormat format;
    private final boolean byOption;
    private final InputFiles input;
    private final List<DataFile> files;
    private final PartitionKeys keys;
    private final Settings settings;

    /** Why each file that cannot be described fails. That matters only if the job reads it. */
    private final Map<Place, ScriptException> damaged = new HashMap<>();

    /** The files from which the format learns its fields. */
    private InputFiles described;

    private PartitionedInput(
            LoadFormat format,
            boolean byOption,
            InputFiles input,
            List<DataFile> files,
            Manifest manifest,
            Settings settings) {
        this.format = format;
        this.byOption = byOption;
        this.input = input;
        this.files = files;
        this.settings = settings;
        keys = PartitionKeys.of(input, files, manifest.keys());
        // The files of one STORE all have the same schema.
        described = input.only(format instanceof TypedFormat && manifest.lists(files) ? files.subList(0, 1) : files);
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
        if (files.isEmpty() || (manifest == null && !anyHasKey(files))) {
            return null;
        }
        input.refuseTables(files);
        PartitionedInput partitioned = new PartitionedInput(
                format,
                option != null,
                input,
                files,
                manifest == null ? Manifest.NONE : Manifest.read(manifest),
                settings);
        return partitioned.keys.keys().isEmpty() ? null : partitioned;
    }

    private static boolean anyHasKey(List<DataFile> files) {
        for (DataFile file : files) {
            if (file.place().parent().path().contains("=")) {
                return true;
            }
        }
        return false;
    }

    public Schema schema(Schema declared) {
        return layout(declared).schema();
    }

    /** The files from which {@link #schema} has taken the other fields. */
    public InputFiles described() {
        return described;
    }

    /** @param analysed whether the LOAD has the fields of all these files, because it was analysed with them */
    public Loader loader(Load load, boolean analysed) {
        input.requireMatches();
        if (analysed) {
            tryFirstFile(schema -> schema.toString().equals(load.schema().toString()));
        }
        FieldLayout layout = layout(load.declared() ? load.schema() : Schema.UNKNOWN);
        return new PartitionedLoader(
                (FileLoader) layout.format().loader(described, settings),
                layout.columns(keys),
                files,
                damaged,
                settings);
    }

    /** Leaves the other files unopened if the first has a schema of its own, and that alone gives the LOAD's. */
    private void tryFirstFile(Predicate<Schema> isRight) {
        InputFiles first = input.only(files.subList(0, 1));
        try {
            // A task would pass over an empty file, which for most of these formats is damaged.
            if (format instanceof TypedFormat && files.stream().allMatch(file -> file.bytes() > 0)) {
                Schema own = format.picking(Schema.UNKNOWN).schema(first, Schema.UNKNOWN, settings);
                FieldLayout layout =
                        new FieldLayout(format, own, keys.schema(), Schema.UNKNOWN, byOption, first, settings);
                described = isRight.test(layout.schema()) ? first : described;
            }
        } catch (ScriptException lacksFields) {
            // The other files may have them.
        }
    }

    private FieldLayout layout(Schema declared) {
        // No other file can add to fields that the script has listed with their types.
        if (format.picked().known()
                && format.picked().fields().stream()
                        .map(field -> field.type().kind())
                        .noneMatch(kind -> kind == Kind.BYTEARRAY || kind.isComplex())) {
            tryFirstFile(schema -> true);
        }
        Schema own = ownSchema(format.picking(Schema.UNKNOWN));
        return new FieldLayout(format, own, keys.schema(), declared, byOption, described, settings);
    }

    /** The fields of the files, leaving out any file that fails by itself. */
    private Schema ownSchema(LoadFormat whole) {
        try {
            return whole.schema(described, Schema.UNKNOWN, settings);
        } catch (ScriptException failure) {
            List<DataFile> sound = new ArrayList<>();
            for (DataFile file : files) {
                try {
                    whole.schema(input.only(List.of(file)), Schema.UNKNOWN, settings);
                    sound.add(file);
                } catch (ScriptException own) {
                    damaged.put(file.place(), own);
                }
            }
            if (sound.isEmpty() || damaged.isEmpty()) {
                throw failure;
            }
            described = input.only(sound);
            return whole.schema(described, Schema.UNKNOWN, settings);
        }
    }
}
