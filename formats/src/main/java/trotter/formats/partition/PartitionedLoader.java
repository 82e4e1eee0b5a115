package trotter.formats.partition;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.BatchReader;
import trotter.engine.io.Loader;
import trotter.engine.io.Sample;
import trotter.engine.io.Split;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.formats.file.DataFile;
import trotter.formats.file.Place;
import trotter.formats.format.FileLoader;
import trotter.language.plan.Load;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;

/** Adds the keys of their folders to the rows of another loader, and skips the folders that a FILTER rules out. */
final class PartitionedLoader implements Loader {
    private static final long serialVersionUID = 1;

    private final FileLoader rows;
    private final PartitionColumns columns;
    private final transient List<DataFile> files;
    private final transient Map<Place, ScriptException> damaged;
    private final transient Settings settings;
    private boolean skipsFolders;

    PartitionedLoader(
            FileLoader rows,
            PartitionColumns columns,
            List<DataFile> files,
            Map<Place, ScriptException> damaged,
            Settings settings) {
        this.rows = rows;
        this.columns = columns;
        this.files = files;
        this.damaged = damaged;
        this.settings = settings;
    }

    /** The predicates that a LOAD has by now hold for all its readers, and so for every later scan of it. */
    @Override
    public Loader pushDown(Load load) {
        List<DataFile> kept = new ArrayList<>();
        FolderFilter filter = new FolderFilter(load, columns, settings);
        for (DataFile file : files) {
            if (filter.mayMatch(file)) {
                ScriptException damage = damaged.get(file.place());
                if (damage != null) {
                    throw damage.orAt(load.label().span());
                }
                kept.add(file.withChecksum());
            }
        }
        PartitionedLoader pushed = new PartitionedLoader(
                (FileLoader) rows.pushDown(columns.ofFiles(load)), columns, kept, Map.of(), settings);
        pushed.skipsFolders = kept.size() < files.size();
        return pushed;
    }

    @Override
    public List<Split> splits(long targetBytes) {
        return rows.splits(files, targetBytes);
    }

    @Override
    public BatchReader open(Split split, Load load, TaskContext task) {
        return rows.open(split, columns.ofFiles(load), task, file -> {
            Batch values = columns.values(file, load, task.forScan(load.scan()));
            return batch -> columns.complete(batch, values, load);
        });
    }

    @Override
    public @Nullable Split part(Split split, long from, long to) {
        return rows.part(split, from, to);
    }

    @Override
    public boolean isRepeatable() {
        return true;
    }

    /** The keys of a sampled batch are those of a file at about the same place in the input. */
    @Override
    public @Nullable Sample sampleColumns(Load load, int places, TaskContext task) {
        Sample sample = rows.sampleColumns(files, columns.ofFiles(load), places, task);
        if (sample == null) {
            return null;
        }
        List<Batch> batches = new ArrayList<>();
        for (Batch batch : sample.batches()) {
            DataFile file = files.get((int)
                    ((batches.size() + 0.5) * files.size() / sample.batches().size()));
            batches.add(columns.complete(batch, columns.values(file, load, task), load));
        }
        return new Sample(batches, sample.rows());
    }

    @Override
    public boolean usesPredicates() {
        return skipsFolders || rows.usesPredicates();
    }
}
