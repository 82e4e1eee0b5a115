package trotter.diff;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import org.jspecify.annotations.Nullable;
import trotter.diff.DiffOptions.Accident;
import trotter.engine.io.BatchReader;
import trotter.engine.io.Loader;
import trotter.engine.io.Split;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NumberVector;
import trotter.formats.file.DataFile;
import trotter.language.plan.Load;
import trotter.language.type.Kind;

/**
 * Reads one output as rows of three columns: the row's number if the order counts, its {@link CanonicalText}, and a weight,
 * which is 1 in the old output and -1 in the new. It keeps the headers that it meets, so it works only in this JVM.
 */
final class CanonicalLoader implements Loader {
    private static final long serialVersionUID = 1;

    private final StoredOutput output;
    private final StoredOutput.@Nullable Opened opened;
    private final RowDecoder.Rules rules;
    private final DiffOptions options;
    private final long weight;
    private final Set<String> headers = new ConcurrentSkipListSet<>();

    /** A split of the format's own loader, which lies in one file. */
    private record Segment(int part, Split split, boolean startsFile, boolean endsFile) {}

    /** Segments that one reader must take in turn. */
    private record Segments(List<Segment> all) implements Split {
        @Override
        public long bytes() {
            return all.stream().mapToLong(segment -> segment.split().bytes()).sum();
        }

        @Override
        public long expandedBytes() {
            return all.stream()
                    .mapToLong(segment -> segment.split().expandedBytes())
                    .sum();
        }
    }

    CanonicalLoader(StoredOutput output, StoredOutput.@Nullable Opened opened, RowDecoder.Rules rules, long weight) {
        this.output = output;
        this.opened = opened;
        this.rules = rules;
        this.weight = weight;
        options = rules.text().options();
    }

    /** The different first rows of the parts that have been read, if those are headers. */
    List<String> headers() {
        return List.copyOf(headers);
    }

    @Override
    public List<Split> splits(long targetBytes) {
        List<Split> splits = new ArrayList<>();
        List<Segment> run = null;
        for (int part = 0; opened != null && part < output.files().size(); part++) {
            List<Split> pieces = opened.loader().splits(List.of(output.files().get(part)), targetBytes);
            for (int i = 0; i < pieces.size(); i++) {
                // A line of CSV may be the rest of the row before it.
                if (run == null || !(options.counts(Accident.ROWS) || (i > 0 && rules.format() == StoredFormat.CSV))) {
                    run = new ArrayList<>();
                    splits.add(new Segments(run));
                }
                run.add(new Segment(part, pieces.get(i), i == 0, i == pieces.size() - 1));
            }
        }
        return splits;
    }

    @Override
    public BatchReader open(Split split, Load load, TaskContext task) {
        return new Reader(((Segments) split).all().iterator(), Objects.requireNonNull(opened), task);
    }

    private final class Reader implements BatchReader {
        private final Iterator<Segment> segments;
        private final StoredOutput.Opened source;
        private final TaskContext task;
        private @Nullable Segment segment;
        private @Nullable BatchReader reader;
        private @Nullable RowDecoder decoder;
        private String prefix = "";
        private boolean atHeader;
        private long number;

        Reader(Iterator<Segment> segments, StoredOutput.Opened source, TaskContext task) {
            this.segments = segments;
            this.source = source;
            this.task = task;
        }

        @Override
        public @Nullable Batch next() {
            while (reader != null || segments.hasNext()) {
                Batch rows = (reader == null ? start(segments.next()) : reader).next();
                RowDecoder current = Objects.requireNonNull(decoder);
                if (rows == null) {
                    close();
                    if (Objects.requireNonNull(segment).endsFile()) {
                        current.finish();
                    }
                } else {
                    Batch forms = canonical(rows, current);
                    if (forms.size() > 0) {
                        return forms;
                    }
                }
            }
            return null;
        }

        private BatchReader start(Segment next) {
            DataFile file = output.files().get(next.part());
            if (decoder == null || next.startsFile()) {
                decoder = new RowDecoder(rules, file, task.warnings());
                atHeader = next.startsFile()
                        && output.side().header()
                        && rules.format().isDelimited();
                String place = CanonicalText.bytesOf(
                        output.folderOf(file) + (options.counts(Accident.PARTS) ? "part " + next.part() : ""));
                prefix = place.isEmpty()
                        ? ""
                        : CanonicalText.escape(place, 0, place.length(), new StringBuilder())
                                .append(CanonicalText.PLACE_END)
                                .toString();
            }
            segment = next;
            reader = source.loader().open(next.split(), source.load(), task);
            return reader;
        }

        private Batch canonical(Batch rows, RowDecoder from) {
            long[] numbers = new long[rows.size()];
            int[] starts = new int[rows.size()];
            int[] lengths = new int[rows.size()];
            StringBuilder forms = new StringBuilder();
            int count = 0;
            for (int row = 0; row < rows.size(); row++) {
                int start = forms.length();
                boolean whole = from.append(rows, row, forms.append(prefix));
                if (whole && !atHeader) {
                    numbers[count] = options.counts(Accident.ROWS) ? ++number : 0;
                    starts[count] = start;
                    lengths[count++] = forms.length() - start;
                } else {
                    if (whole) {
                        headers.add(CanonicalText.shown(forms.substring(start + prefix.length())));
                        atHeader = false;
                    }
                    forms.setLength(start);
                }
            }
            long[] weights = new long[count];
            Arrays.fill(weights, weight);
            byte[] data = forms.toString().getBytes(StandardCharsets.ISO_8859_1);
            return Batch.of(
                    count,
                    new NumberVector(Kind.LONG, count, numbers, null),
                    new BytesVector(Kind.BYTEARRAY, count, data, starts, lengths, null),
                    new NumberVector(Kind.LONG, count, weights, null));
        }

        @Override
        public void close() {
            BatchReader closing = reader;
            reader = null;
            if (closing != null) {
                closing.close();
            }
        }
    }
}
