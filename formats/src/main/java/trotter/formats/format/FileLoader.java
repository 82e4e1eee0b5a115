package trotter.formats.format;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.BatchReader;
import trotter.engine.io.Loader;
import trotter.engine.io.Sample;
import trotter.engine.io.Split;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.formats.compression.Codec;
import trotter.formats.file.DataFile;
import trotter.formats.file.Place;
import trotter.language.plan.Load;
import trotter.language.source.ScriptException;

/** Reads files piece by piece. Large files make several splits, and small ones share a split. */
public abstract class FileLoader implements Loader {
    private static final long serialVersionUID = 1;

    /** Opening a file takes about as long as reading this many bytes. */
    private static final long OPENING_BYTES = 8192;

    /** Compressed and columnar files are commonly from three to ten times smaller than their text. */
    protected static final int PACKED_EXPANSION = 6;

    /** Not sent to tasks, since each split names its own files. */
    private final transient List<DataFile> files;

    protected FileLoader(List<DataFile> files) {
        this.files = files;
    }

    @Override
    public final @Nullable Sample sampleColumns(Load load, int places, TaskContext task) {
        return sampleColumns(files, load, places, task);
    }

    /** A sample of the chosen files alone. */
    public @Nullable Sample sampleColumns(List<DataFile> chosen, Load load, int places, TaskContext task) {
        return null;
    }

    /** Cuts a file where its format allows. */
    protected abstract List<FilePiece> pieces(DataFile file, long targetBytes) throws IOException;

    /** About how many times larger the file's rows are as plain text. */
    protected int expansion(DataFile file) {
        return Codec.ofName(file.place().name()) == null ? 1 : PACKED_EXPANSION;
    }

    /** Whether a piece of the file may start at any byte, and costs no more to read than its size. */
    protected boolean startsAnywhere(DataFile file) {
        return false;
    }

    /** Reads the records that start in a piece, as {@link Loader#open} describes. */
    protected abstract PieceReader open(FilePiece piece, Load load, TaskContext task) throws IOException;

    /** The rows of one piece. The loader turns its failures into messages that name the file. */
    public interface PieceReader extends Closeable {
        /** The next rows, of which there is at least one, or null at the end. */
        @Nullable
        Batch next() throws IOException;
    }

    @Override
    public final List<Split> splits(long targetBytes) {
        return splits(files, targetBytes);
    }

    /** The splits of the chosen files alone. */
    public final List<Split> splits(List<DataFile> chosen, long targetBytes) {
        List<Split> splits = new ArrayList<>();
        List<FilePiece> shared = new ArrayList<>();
        long bytes = 0;
        for (DataFile file : chosen) {
            for (FilePiece piece : piecesOf(file, targetBytes)) {
                long size = piece.end() - piece.start();
                if (!shared.isEmpty() && bytes + size + shared.size() * OPENING_BYTES > targetBytes) {
                    splits.add(split(shared, bytes));
                    shared = new ArrayList<>();
                    bytes = 0;
                }
                shared.add(piece);
                bytes += size;
            }
        }
        if (!shared.isEmpty()) {
            splits.add(split(shared, bytes));
        }
        return splits;
    }

    @Override
    public boolean isRepeatable() {
        return true;
    }

    @Override
    public final @Nullable Split part(Split split, long from, long to) {
        List<FilePiece> within = new ArrayList<>();
        long before = 0;
        long bytes = 0;
        for (FilePiece piece : ((PiecesSplit) split).pieces()) {
            if (!startsAnywhere(piece.file())) {
                return null;
            }
            long size = piece.end() - piece.start();
            long start = Math.max(0, from - before);
            long end = Math.min(size, to - before);
            if (start < end) {
                within.add(new FilePiece(piece.file(), piece.start() + start, piece.start() + end));
                bytes += end - start;
            }
            before += size;
        }
        return split(within, bytes);
    }

    private Split split(List<FilePiece> pieces, long bytes) {
        long expanded = 0;
        for (FilePiece piece : pieces) {
            expanded += (piece.end() - piece.start()) * expansion(piece.file());
        }
        return new PiecesSplit(pieces, bytes, expanded);
    }

    private List<FilePiece> piecesOf(DataFile file, long targetBytes) {
        try {
            return pieces(file, targetBytes);
        } catch (IOException failure) {
            throw file.place().cannot("read", failure);
        }
    }

    @Override
    public final BatchReader open(Split split, Load load, TaskContext task) {
        return open(split, load, task, file -> rows -> rows);
    }

    /** @param completion gives what changes the rows of a file as they are read */
    public final BatchReader open(
            Split split, Load load, TaskContext task, Function<DataFile, UnaryOperator<Batch>> completion) {
        return new PiecesReader(((PiecesSplit) split).pieces(), load, task, completion);
    }

    private record PiecesSplit(List<FilePiece> pieces, long bytes, long expandedBytes) implements Split {
        @Override
        public List<String> hosts() {
            FilePiece largest = Collections.max(pieces, Comparator.comparingLong(piece -> piece.end() - piece.start()));
            Place place = largest.file().place();
            try {
                return place.fileSystem().hosts(place.path(), largest.start(), largest.end());
            } catch (IOException reportedWhenRead) {
                return List.of();
            }
        }
    }

    private final class PiecesReader implements BatchReader {
        private final List<FilePiece> pieces;
        private final Load load;
        private final TaskContext task;
        private final Function<DataFile, UnaryOperator<Batch>> completion;
        private final AtomicLong bytesRead = new AtomicLong();
        private int index;
        private @Nullable DataFile file;
        private @Nullable PieceReader reader;
        private @Nullable UnaryOperator<Batch> complete;

        PiecesReader(
                List<FilePiece> pieces,
                Load load,
                TaskContext task,
                Function<DataFile, UnaryOperator<Batch>> completion) {
            this.completion = completion;
            this.pieces = pieces;
            this.load = load;
            this.task = task;
        }

        @Override
        public @Nullable Batch next() {
            for (; index < pieces.size(); index++) {
                Batch rows = read(pieces.get(index));
                if (rows != null) {
                    return rows;
                }
                close();
            }
            return null;
        }

        private @Nullable Batch read(FilePiece piece) {
            try {
                if (reader == null || complete == null) {
                    complete = completion.apply(piece.file());
                    file = piece.file().forTask(bytesRead, task.attempt() > 0, task.spiller());
                    reader = open(new FilePiece(file, piece.start(), piece.end()), load, task);
                }
                Batch rows = reader.next();
                return rows == null ? null : complete.apply(rows);
            } catch (IOException failure) {
                throw afterClosing(piece.file()
                        .place()
                        .cannot("read", failure)
                        .orAt(load.label().span()));
            } catch (ScriptException failure) {
                throw afterClosing(failure.orAt(load.label().span()));
            }
        }

        /**
         * Closes the reader after an error. If the file has changed meanwhile, returns that error instead, as it is the
         * cause.
         */
        private ScriptException afterClosing(ScriptException failure) {
            close();
            return failure;
        }

        @Override
        public long bytesRead() {
            return bytesRead.get();
        }

        /** Fails if the file changed while it was read. */
        @Override
        public void close() {
            PieceReader closing = reader;
            DataFile read = file;
            reader = null;
            file = null;
            try (closing) {
                if (read != null) {
                    read.checkUnchanged();
                }
            } catch (IOException ignored) {
                // Nothing that was read depends on closing it.
            } catch (ScriptException changed) {
                throw changed.orAt(load.label().span());
            }
        }
    }
}
