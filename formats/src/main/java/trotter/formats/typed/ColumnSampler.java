package trotter.formats.typed;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.Sample;
import trotter.engine.vector.Batch;
import trotter.formats.file.DataFile;
import trotter.formats.format.FilePiece;

/** Samples columnar files. Their footers count the rows that a scan cannot skip, and a few row groups give a batch. */
final class ColumnSampler {
    private static final int MOST_FILES = 16;

    private ColumnSampler() {}

    static @Nullable Sample sample(List<DataFile> files, Function<FilePiece, TypedLoader.Reader> open, int places) {
        List<DataFile> filled = files.stream().filter(file -> file.bytes() > 0).toList();
        List<TypedReader.Part> parts = new ArrayList<>();
        double bytes = 0;
        double rows = 0;
        List<Batch> batches = new ArrayList<>();
        try {
            for (DataFile file : spread(filled, MOST_FILES)) {
                try (TypedLoader.Reader reader = open.apply(FilePiece.whole(file))) {
                    List<TypedReader.Part> own = reader.parts();
                    if (own == null) {
                        return null;
                    }
                    parts.addAll(own);
                    bytes += file.bytes();
                }
            }
            for (TypedReader.Part part : spread(parts, places)) {
                try (TypedLoader.Reader reader = open.apply(part.piece())) {
                    Batch batch = reader.next();
                    if (batch != null) {
                        batches.add(Batch.of(batch.size(), batch.columns()));
                    }
                }
            }
        } catch (IOException failure) {
            return null;
        }
        for (TypedReader.Part part : parts) {
            rows += (double) part.rows();
        }
        double total = filled.stream().mapToDouble(DataFile::bytes).sum();
        // Where every file that was opened can be skipped, the rows lie in the gap between two of them.
        return rows == 0 && total > bytes ? null : new Sample(batches, rows * total / Math.max(1, bytes));
    }

    /** The middle one of each of so many equal shares. */
    private static <T> List<T> spread(List<T> all, int most) {
        int count = Math.min(most, all.size());
        List<T> chosen = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            chosen.add(all.get((int) ((i + 0.5) * all.size() / count)));
        }
        return chosen;
    }
}
