package trotter.engine.estimate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.BatchReader;
import trotter.engine.io.Sample;
import trotter.engine.io.Split;
import trotter.engine.operator.SamplingLoader;
import trotter.engine.operator.ScanSplits;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.language.plan.Load;
import trotter.language.plan.RequiredColumns;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;
import trotter.language.type.Schema;

/**
 * The input of one LOAD, measured when it is first asked about. Columnar files are sampled for just the columns in
 * question, and text once for all that the job reads. Reading neither warns nor fails, and always takes the same rows.
 */
final class MeasuredInput {
    /** How much the planner reads of an input. */
    enum Effort {
        /** The size of its splits is all that is known. */
        NONE,
        FOOTERS,
        SAMPLES
    }

    /** Text is sampled at this many places. Input that is no larger than they are is read whole. */
    private static final int PROBES = 24;

    private static final int BATCH_ROWS = 512;

    /** Reading a small file stops here, as it must be compressed unusually well. */
    private static final int MOST_ROWS = 1 << 16;

    /** Rows without a schema are taken to have this many fields. */
    private static final int USUAL_FIELDS = 4;

    /** Values take no more than this many times their text in memory. */
    private static final double MOST_EXPANSION = 4;

    /** So much of a small file's size may be that of its footer, and says nothing of its rows. */
    private static final double OVERHEAD_BYTES = 64 << 10;

    private final ScanSplits listed;
    private Effort effort;
    private final Settings settings;
    private final Map<Integer, Domain> domains = new HashMap<>();
    private double textBytes;
    private boolean sized = true;
    private final double rows;
    private final boolean columnar;
    private final @Nullable Sample text;

    /** @param splits those of the scan, with a size in place of each that is missing */
    MeasuredInput(ScanSplits listed, List<Split> splits, Effort effort, Settings settings) {
        this.listed = listed;
        this.effort = listed.loader().isRepeatable() ? effort : Effort.NONE;
        this.settings = settings;
        for (int i = 0; i < splits.size(); i++) {
            textBytes += splits.get(i).expandedBytes();
            // An empty file has no split, so zero means that the loader does not know the size.
            sized &= listed.splits().get(i).bytes() > 0;
        }
        Load load = listed.load().withPredicates(List.of());
        Sample footers = this.effort == Effort.NONE
                ? null
                : quietly(task ->
                        listed.loader().sampleColumns(load.withRequiredColumns(RequiredColumns.NO_FIELDS), 0, task));
        columnar = footers != null;
        text = this.effort == Effort.SAMPLES && !columnar
                ? quietly(task -> textBytes <= PROBES * SamplingLoader.BYTES ? whole(load, task) : probed(load, task))
                : null;
        rows = footers != null ? footers.rows() : text != null ? text.rows() : textBytes / usualRowBytes();
    }

    /** All rows, also those that a scan may skip. */
    double rows() {
        return rows;
    }

    /** From now on, only what has been read already is used. */
    void finishSampling() {
        effort = Effort.NONE;
    }

    boolean isColumnar() {
        return columnar;
    }

    /** The rows of a scan, with those of its columns that the job reads at all. */
    Estimate estimate(Load load) {
        Schema schema = load.schema();
        RequiredColumns required =
                load.requiredColumns().whole() ? listed.load().requiredColumns() : load.requiredColumns();
        int width = schema.known() ? schema.size() : required.whole() ? widestRow() : fieldsUpToLast(required);
        List<ColumnEstimate> columns = new ArrayList<>();
        for (int i = 0; i < width; i++) {
            columns.add(
                    required.includes(i)
                            ? new ColumnEstimate(bytes(i), new ColumnEstimate.Origin(this, i, true), null)
                            : ColumnEstimate.ABSENT);
        }
        return new Estimate(rows, columns, sized ? Certainty.SAMPLED : Certainty.UNBOUNDED, false);
    }

    private static int fieldsUpToLast(RequiredColumns required) {
        return required.fields().isEmpty() ? 0 : required.fields().lastKey() + 1;
    }

    private int widestRow() {
        return text == null
                ? USUAL_FIELDS
                : text.batches().stream().mapToInt(Batch::columnCount).max().orElse(0);
    }

    private double usualRowBytes() {
        Schema schema = listed.load().schema();
        double bytes = schema.known() ? 0 : USUAL_FIELDS * ColumnEstimate.TEXT_BYTES;
        for (int i = 0; i < schema.size(); i++) {
            bytes += ColumnEstimate.usualBytes(schema.typeAt(i));
        }
        return Math.max(1, bytes);
    }

    private double bytes(int column) {
        double usual = ColumnEstimate.usualBytes(listed.load().schema().typeAt(column));
        if (text != null) {
            double bytes = 0;
            for (Batch batch : text.batches()) {
                bytes += batch.column(column).bytes();
            }
            return bytes / Math.max(1, text.size());
        }
        // Decompressing a column only to see how wide it is costs too much, so text grows with the width of the rows.
        return usual == ColumnEstimate.NUMBER_BYTES
                ? usual
                : usual * Math.max(1, (textBytes - OVERHEAD_BYTES) / Math.max(1, rows) / usualRowBytes() / 2);
    }

    Domain domain(int column) {
        Domain domain = domains.get(column);
        if (domain == null) {
            Sample sample = sample(
                    listed.load()
                            .withPredicates(List.of())
                            .withRequiredColumns(RequiredColumns.ofField(column, RequiredColumns.WHOLE)),
                    1);
            domain = sample == null ? Domain.atMost(Math.max(1, rows)) : Domain.of(sample, column);
            domains.put(column, domain);
        }
        return domain;
    }

    /**
     * Rows of a scan with at least its required columns, or null if the input is not sampled.
     *
     * @param places for columnar files, where each costs the decompression of a page of each column
     */
    @Nullable
    Sample sample(Load load, int places) {
        return columnar && effort == Effort.SAMPLES
                ? quietly(task -> listed.loader().sampleColumns(load, places, task))
                : text;
    }

    private @Nullable Sample quietly(Function<TaskContext, @Nullable Sample> read) {
        TaskContext task = TaskContext.alone(settings.with(Setting.BATCH_ROWS.key(), Integer.toString(BATCH_ROWS)))
                .muted();
        try {
            return read.apply(task);
        } catch (ScriptException failure) {
            // The real scan reports the same error, if it reads that far.
            return null;
        } finally {
            task.resources().close();
        }
    }

    private @Nullable Sample whole(Load load, TaskContext task) {
        List<Batch> batches = new ArrayList<>();
        int count = 0;
        for (Split split : listed.loader().splits(Integer.MAX_VALUE)) {
            try (BatchReader reader = listed.loader().open(split, load, task)) {
                for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                    batches.add(batch);
                    count += batch.size();
                    if (count > MOST_ROWS) {
                        return null;
                    }
                }
            }
        }
        return new Sample(batches, count);
    }

    private @Nullable Sample probed(Load load, TaskContext task) {
        List<Batch> batches = new ArrayList<>();
        double bytes = 0;
        double count = 0;
        for (SamplingLoader.Probe probe : SamplingLoader.over(listed, PROBES)) {
            double held = 0;
            try (BatchReader reader = new SamplingLoader(listed.loader()).open(probe, load, task)) {
                for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                    batches.add(batch);
                    count += batch.size();
                    held += batch.bytes();
                }
            }
            // A probe reads beyond its own bytes where rows are longer than that.
            bytes += Math.max((double) probe.bytes(), held / MOST_EXPANSION);
        }
        return count == 0 ? null : new Sample(batches, count * textBytes / bytes);
    }
}
