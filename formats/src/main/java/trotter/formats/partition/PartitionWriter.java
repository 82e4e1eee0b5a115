package trotter.formats.partition;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Samples;
import trotter.engine.io.BatchWriter;
import trotter.engine.key.KeyTable;
import trotter.engine.memory.Reservation;
import trotter.engine.spill.SpilledBatches;
import trotter.engine.spill.WriterMemory;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.Vector;
import trotter.formats.format.Destination;
import trotter.formats.format.LoadSchemas;
import trotter.language.source.Diagnostic;
import trotter.language.value.Tuple;

/**
 * Writes one task's rows into a file in the folder of their keys. The first few folders are written as their rows come.
 * The rows of the others wait, in memory or in a spill file, and are written at the end, one folder at a time. So open
 * files and writers' buffers are bounded, and a folder gets one file however its rows are scattered.
 */
final class PartitionWriter implements BatchWriter {

    private static final int MOST_FOLDERS = 100_000;
    private static final long MOST_WAITING_BYTES = 256L << 20;

    /** The limit of nearly every file system. */
    private static final int MOST_NAME_BYTES = 255;

    private final PartitionBy by;
    private final Function<String, BatchWriter> opener;
    private final Destination destination;
    private final String part;
    private final TaskContext task;
    private final WriterMemory.Share memory;

    private final KeyTable keys = new KeyTable();

    /** For each key in the table, its folder's number. Keys that differ only in type share a folder. */
    private final List<Integer> folderOfKey = new ArrayList<>();

    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<Folder> folders = new ArrayList<>();

    /** How many of the first folders are written as their rows come. */
    private int open;

    private BatchBuilder waiting = new BatchBuilder();

    /** The folder of each waiting row. */
    private int[] waitingFolders = {};

    private static final class Folder {
        final String path;

        @Nullable
        BatchWriter writer;

        @Nullable
        SpilledBatches spilled;

        Folder(String path) {
            this.path = path;
        }
    }

    PartitionWriter(
            PartitionBy by,
            Function<String, BatchWriter> opener,
            Destination destination,
            String part,
            TaskContext task) {
        this.by = by;
        this.opener = opener;
        this.destination = destination;
        this.part = part;
        this.task = task;
        memory = task.writerMemory().share(this::spill);
    }

    @Override
    public void write(Batch batch) {
        int[] folderOfRow = foldersOf(batch);
        Batch rows = columns(
                batch,
                IntStream.range(0, by.keys().size() + by.others().size())
                        .filter(field -> !by.positions().contains(field)));
        int[][] direct = rowsByFolder(folderOfRow, rows.size(), open);
        for (int folder = 0; folder < direct.length; folder++) {
            if (direct[folder].length > 0) {
                int count = direct[folder].length;
                writer(folders.get(folder)).write(count == rows.size() ? rows : rows.select(direct[folder], count));
            }
        }
        if (folders.size() > open) {
            hold(rows, folderOfRow);
        }
    }

    private static Batch columns(Batch rows, IntStream fields) {
        return Batch.of(rows.size(), fields.mapToObj(rows::encoded).toArray(Vector[]::new));
    }

    private int[] foldersOf(Batch rows) {
        Batch values = columns(rows, by.positions().stream().mapToInt(Integer::intValue));
        int[] ids = keys.add(values);
        folderOfKey.addAll(Collections.nCopies(keys.size() - folderOfKey.size(), -1));
        int[] found = new int[rows.size()];
        for (int row = 0; row < found.length; row++) {
            if (folderOfKey.get(ids[row]) < 0) {
                folderOfKey.set(ids[row], numbers.computeIfAbsent(path(values.row(row)), this::addFolder));
            }
            found[row] = folderOfKey.get(ids[row]);
        }
        return found;
    }

    private String path(Tuple values) {
        StringBuilder path = new StringBuilder();
        for (int i = 0; i < values.size(); i++) {
            String key = LoadSchemas.nameAt(by.keys(), i);
            String name = FolderNames.key(key) + "=" + FolderNames.value(values.get(i), task.zone());
            if (name.getBytes(StandardCharsets.UTF_8).length > MOST_NAME_BYTES) {
                throw Diagnostic.error(
                                "a value of '" + key + "' is too long for the name of a folder", destination.span())
                        .withLabel("PARTITION BY a shorter field, such as a SUBSTRING of this one")
                        .withNote("a name has at most " + MOST_NAME_BYTES + " bytes, and this one is "
                                + Samples.quote(name))
                        .exception();
            }
            path.append(name).append('/');
        }
        return path.toString();
    }

    private int addFolder(String path) {
        if (folders.size() == MOST_FOLDERS) {
            throw Diagnostic.error("PARTITION BY would make more than " + MOST_FOLDERS + " folders", destination.span())
                    .withLabel("choose fields with fewer different values, such as a date in place of a time")
                    .exception();
        }
        open += open == folders.size() && task.writerMemory().admitsWriter() ? 1 : 0;
        folders.add(new Folder(path));
        return folders.size() - 1;
    }

    /** The rows of each of the first so many folders, in order. */
    private static int[][] rowsByFolder(int[] folderOfRow, int size, int count) {
        int[] sizes = new int[count + 1];
        for (int row = 0; row < size; row++) {
            sizes[Math.min(count, folderOfRow[row])]++;
        }
        int[][] rows = new int[count][];
        Arrays.setAll(rows, folder -> new int[sizes[folder]]);
        for (int row = size - 1; row >= 0; row--) {
            if (folderOfRow[row] < count) {
                rows[folderOfRow[row]][--sizes[folderOfRow[row]]] = row;
            }
        }
        return rows;
    }

    private void hold(Batch rows, int[] folderOfRow) {
        int before = waiting.size();
        if (waitingFolders.length < before + rows.size()) {
            waitingFolders = Arrays.copyOf(waitingFolders, 2 * (before + rows.size()));
        }
        int[] held = new int[rows.size()];
        int count = 0;
        for (int row = 0; row < held.length; row++) {
            if (folderOfRow[row] >= open) {
                waitingFolders[before + count] = folderOfRow[row];
                held[count++] = row;
            }
        }
        waiting.append(rows, held, 0, count);
        if (waiting.bytes() > MOST_WAITING_BYTES) {
            spill();
        }
        // The builder's arrays grow by doubling.
        memory.hold(2 * waiting.bytes() + 2L * Integer.BYTES * waitingFolders.length);
    }

    private void spill() {
        Batch rows = waiting.build();
        int[][] byFolder = rowsByFolder(waitingFolders, rows.size(), folders.size());
        for (int i = open; i < byFolder.length; i++) {
            Folder folder = folders.get(i);
            rows.inBatches(byFolder[i], task.batchRows(), batch -> {
                if (folder.spilled == null) {
                    folder.spilled = task.spiller().newBag();
                }
                folder.spilled.add(batch);
                return true;
            });
        }
        waiting = new BatchBuilder();
        waitingFolders = new int[0];
    }

    private BatchWriter writer(Folder folder) {
        if (folder.writer == null) {
            try {
                destination.target().fileSystem().makeFolders(destination.folder() + "/" + folder.path);
            } catch (IOException failure) {
                throw destination.cannotWrite(failure);
            }
            folder.writer = opener.apply(folder.path + part);
        }
        return folder.writer;
    }

    @Override
    public void finish() {
        // No other writer may spill these rows from now on, so they are counted apart.
        memory.hold(0);
        Reservation held = new Reservation(task.spiller().memory());
        held.forceReserve(waiting.bytes());
        try {
            writeWaiting();
        } finally {
            held.release();
            close();
        }
    }

    private void writeWaiting() {
        Batch rows = waiting.build();
        int[][] byFolder = rowsByFolder(waitingFolders, rows.size(), folders.size());
        for (int i = 0; i < byFolder.length; i++) {
            Folder folder = folders.get(i);
            try (BatchWriter writer = writer(folder)) {
                folder.writer = null;
                if (folder.spilled != null) {
                    folder.spilled.forEach(writer::write);
                }
                rows.inBatches(byFolder[i], task.batchRows(), batch -> {
                    writer.write(batch);
                    return true;
                });
                writer.finish();
            }
        }
    }

    @Override
    public void close() {
        for (Folder folder : folders) {
            if (folder.writer != null) {
                folder.writer.close();
            }
        }
        folders.clear();
        waiting = new BatchBuilder();
        memory.close();
    }
}
