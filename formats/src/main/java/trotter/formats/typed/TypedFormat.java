package trotter.formats.typed;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import trotter.engine.cast.Samples;
import trotter.engine.io.Loader;
import trotter.engine.task.Subjects;
import trotter.formats.file.DataFile;
import trotter.formats.file.InputFiles;
import trotter.formats.format.FilePiece;
import trotter.formats.format.LoadFormat;
import trotter.formats.format.LoadSchemas;
import trotter.formats.format.StoreFormat;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;
import trotter.language.type.FileType;
import trotter.language.type.Schema;

/** A format whose files each carry their own schema. A LOAD has the fields of all its files, matched by name. */
public abstract class TypedFormat implements LoadFormat, StoreFormat {
    private static final long serialVersionUID = 1;
    /** Opening a remote file is mostly waiting, so there are more threads than cores. */
    private static final int OPENING_THREADS = 16;

    private static final int LEAST_PARALLEL_FILES = 4;

    private final String name;

    protected TypedFormat(String name) {
        this.name = name;
    }

    /** The schema of one file; unknown if the file validly has none. Several threads call it at once. */
    protected Schema schemaOf(DataFile file) throws IOException {
        try (TypedReader opened = open(FilePiece.whole(file))) {
            return opened.schema();
        }
    }

    /** The same, with {@link TypedReader#ONLY_NULLS} for the type of each field that is known to have no value. */
    protected Schema schemaOfValues(DataFile file) throws IOException {
        return schemaOf(file);
    }

    /** A file's schema under the names by which its fields are matched with those of other files. */
    protected Schema named(Schema ofFile) {
        return ofFile;
    }

    /** Opens a piece. Any exception but a {@code ScriptException} from its reader is taken for damage to the file. */
    protected abstract TypedReader open(FilePiece piece) throws IOException;

    @Override
    public Schema schema(InputFiles input, Schema declared, Settings settings) {
        List<DataFile> files = input.existing();
        input.refuseTables(files);
        Schema usable = FieldRenaming.usable(stored(files));
        return LoadSchemas.merge(LoadSchemas.merge(usable, picked(), origin()), declared, origin());
    }

    @Override
    public Loader loader(InputFiles input, Settings settings) {
        List<DataFile> files = input.all();
        return new TypedLoader(this, files, FileType.without(stored(files)));
    }

    @Override
    public void check(Schema schema) {
        RowConformer.requireFields(schema, name);
    }

    @Override
    public boolean storesSchema() {
        return true;
    }

    /** The fields that are loaded, under the names that they have in the files. */
    private Schema stored(List<DataFile> files) {
        Schema all;
        try {
            all = union(files, false);
        } catch (ScriptException conflict) {
            // A writer that infers types has to guess that of a column without values.
            all = union(files, true);
        }
        return picked().known() && all.known() ? FieldRenaming.pick(picked(), all, files.get(0)) : all;
    }

    private Schema union(List<DataFile> files, boolean byValues) {
        SchemaUnion union = new SchemaUnion();
        ExecutorService threads = files.size() < LEAST_PARALLEL_FILES
                ? null
                : Executors.newFixedThreadPool(
                        OPENING_THREADS, work -> new Thread(Subjects.inheriting(work), "pig-open"));
        try {
            Deque<Future<Schema>> ahead = new ArrayDeque<>();
            Iterator<DataFile> unopened = files.iterator();
            for (DataFile file : files) {
                while (threads != null && unopened.hasNext() && ahead.size() < 4 * OPENING_THREADS) {
                    DataFile next = unopened.next();
                    ahead.add(threads.submit(() -> fieldsOf(next, byValues)));
                }
                union.add(file, threads == null ? fieldsOf(file, byValues) : await(ahead.remove()));
            }
        } finally {
            if (threads != null) {
                threads.shutdownNow();
            }
        }
        return union.schema();
    }

    private Schema fieldsOf(DataFile file, boolean byValues) {
        try {
            return named(byValues ? schemaOfValues(file) : schemaOf(file));
        } catch (IOException | RuntimeException failure) {
            throw explain(file, failure);
        }
    }

    private static Schema await(Future<Schema> schema) {
        try {
            return schema.get();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (ExecutionException failure) {
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) Objects.requireNonNull(failure.getCause());
        }
    }

    final String origin() {
        return "the " + name + " input";
    }

    final ScriptException explain(DataFile file, Exception failure) {
        if (failure instanceof ScriptException explained) {
            return explained;
        }
        if (failure instanceof CancellationException stopped) {
            throw stopped;
        }
        if (failure instanceof FileSystemException) {
            return file.place().cannot("read", failure);
        }
        // The libraries wrap the exception that says what is wrong in an unchecked one.
        Throwable cause = failure.getCause();
        Throwable reason = cause != null && failure instanceof RuntimeException ? cause : failure;
        boolean telling = reason.getMessage() != null
                && !(reason instanceof IndexOutOfBoundsException || reason instanceof NullPointerException);
        return file.corrupt(name, telling ? Samples.quote(String.valueOf(reason.getMessage())) : null, failure);
    }
}
