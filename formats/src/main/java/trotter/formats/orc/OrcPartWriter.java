package trotter.formats.orc;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.TimeZone;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.MemoryManager;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.impl.MemoryManagerImpl;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.writer.WriterEncryptionVariant;
import org.jspecify.annotations.Nullable;
import trotter.engine.memory.SpillFile;
import trotter.engine.spill.SpilledBatches;
import trotter.engine.spill.WriterMemory;
import trotter.engine.task.Check;
import trotter.engine.task.TaskContext;
import trotter.engine.task.Warnings;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.MapVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Tuples;
import trotter.engine.vector.Unit;
import trotter.engine.vector.Vector;
import trotter.formats.format.Destination;
import trotter.formats.orc.read.OrcReader;
import trotter.formats.typed.Decimals;
import trotter.formats.typed.RowConformer;
import trotter.formats.typed.Times;
import trotter.formats.typed.TypedWriter;
import trotter.formats.typed.WorkingMemory;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.value.Timestamp;

/**
 * One ORC file of a STORE. The library's writer needs much memory before it holds a row. If the budget refuses that, the
 * rows wait on disk until the part is finished, and are then written in turn with other such parts.
 */
final class OrcPartWriter extends TypedWriter {
    private final OrcFile.WriterOptions options;
    private final Warnings warnings;
    private final Span span;

    /** The zone whose clock the timestamps show. It is UTC, which skips no hour, unless some of them are moments. */
    private final TimeZone zone;

    private final boolean hasMoments;

    private final Decimals decimals;
    private final TypeDescription type;

    private final long workingBytes;
    private final long leastStripeBytes;
    private final WorkingMemory working;
    private final WriterMemory.Share stripeShare = share(this::endStripe);
    private final SpillFile spillFile;
    private final SpilledBatches waiting;
    private @Nullable OutputStream out;
    private @Nullable Writer writer;

    OrcPartWriter(
            Destination destination,
            String part,
            OrcFile.WriterOptions options,
            boolean keepsSingleFieldTuples,
            TaskContext task) {
        super(destination, part, new RowConformer(destination, destination.schema(), true, task), task);
        this.options = options;
        this.span = destination.span();
        this.warnings = task.warnings();
        this.decimals = new Decimals(task, destination.span());
        type = OrcTypes.struct(destination.schema(), keepsSingleFieldTuples, decimals);
        hasMoments = OrcTypes.count(
                        type,
                        column ->
                                column.getCategory() == TypeDescription.Category.TIMESTAMP && !OrcTypes.isClock(column))
                > 0;
        zone = hasMoments ? TimeZone.getDefault() : TimeZone.getTimeZone("UTC");

        OrcWriterSizes sizes =
                OrcWriterSizes.fit(options, type, task.spiller().memory().limit());
        workingBytes = sizes.fixedBytes() + sizes.leastStripeBytes();
        leastStripeBytes = sizes.leastStripeBytes();
        working = new WorkingMemory(task.spiller());
        spillFile = task.spiller().newFile();
        waiting = new SpilledBatches(spillFile);
    }

    @Override
    protected void start(OutputStream file) throws IOException {
        out = file;
        if (working.tryReserve(workingBytes)) {
            writer = open();
        }
    }

    private Writer open() throws IOException {
        // The file system is never used, but without one the library would look for Hadoop's.
        // Timestamps are in the machine's zone, as Apache Pig's are. Spark cannot open a file with ORC's type for
        // moments.
        options.setSchema(type)
                .useUTCTimestamp(!hasMoments)
                .setProlepticGregorian(true)
                .fileSystem(new FilterFileSystem());
        options.physicalWriter(
                new PhysicalFsWriter(new FSDataOutputStream(out, null), options, new WriterEncryptionVariant[0]));
        // The library's own manager is shared by all its writers, and would divide half of the heap among them.
        options.memory(new MemoryManagerImpl(Long.MAX_VALUE));
        // The library wants a path, though it is given the open file.
        Writer opened = OrcFile.createWriter(new Path("part"), options);
        if (hasMoments) {
            opened.addUserMetadata(OrcReader.MOMENTS, ByteBuffer.allocate(0));
        }
        return opened;
    }

    @Override
    protected void append(Batch conforming) throws IOException {
        if (writer == null) {
            waiting.add(conforming);
            return;
        }
        // A batch that was kept would keep its rows alive while other writers work.
        VectorizedRowBatch batch = type.createRowBatch(conforming.size());
        batch.size = conforming.size();
        fill(type, batch.cols, conforming);
        writer.addRowBatch(batch);
        stripeShare.hold(Math.max(0, writer.estimateMemory() - leastStripeBytes));
    }

    private void endStripe() throws IOException {
        MemoryManager.Callback limit = (MemoryManager.Callback) Objects.requireNonNull(writer);
        limit.checkMemory(0);
        limit.checkMemory(1);
    }

    @Override
    protected void end() throws IOException {
        if (writer == null) {
            working.await(workingBytes);
            writer = open();
            for (Batch rows : waiting) {
                append(rows);
            }
        }
        Objects.requireNonNull(writer).close();
    }

    @Override
    protected void release() {
        writer = null;
        working.release();
        spillFile.close();
    }

    private void fill(TypeDescription parent, ColumnVector[] targets, Batch rows) {
        for (int i = 0; i < targets.length; i++) {
            fill(parent.getChildren().get(i), targets[i], rows.column(i));
        }
    }

    private void fill(TypeDescription field, ColumnVector target, Vector values) {
        target.ensureSize(values.size(), false);
        target.noNulls = true;
        for (int row = 0; row < values.size(); row++) {
            target.isNull[row] = values.isNull(row);
            target.noNulls &= !target.isNull[row];
            if (!target.isNull[row] && field.getCategory().isPrimitive()) {
                set(field, target, values, row);
            }
        }
        if (values instanceof TupleVector tuples) {
            fill(field, ((StructColumnVector) target).fields, tuples.fields());
        } else if (values instanceof MapVector maps) {
            MapColumnVector map = (MapColumnVector) target;
            fill(field, new ColumnVector[] {map.keys, map.values}, ranges(map, maps.entries()));
        } else if (values instanceof BagVector bags) {
            ListColumnVector list = (ListColumnVector) target;
            Batch items = ranges(list, bags);
            fill(
                    field.getChildren().get(0),
                    list.child,
                    list.child instanceof StructColumnVector ? Tuples.ofBagRows(items, null) : items.column(0));
        }
    }
    /** Copies where the bags lie, and returns their rows. */
    private static Batch ranges(MultiValuedColumnVector target, BagVector sparse) {
        BagVector bags = sparse.compact();
        for (int row = 0; row < bags.size(); row++) {
            target.offsets[row] = bags.starts()[row];
            target.lengths[row] = bags.lengths()[row];
        }
        target.childCount = bags.rows().size();
        return bags.rows();
    }

    /** The moment at which the file's clock shows what a datetime does. */
    private long onWritersClock(Timestamp time) {
        long clock = time.clockMillis();
        long moment = clock - zone.getOffset(clock - zone.getOffset(clock));
        if (moment + zone.getOffset(moment) != clock) {
            warnings.report(
                    Check.STORE,
                    span + " skipped time",
                    1,
                    () -> Diagnostic.error(
                                    "ORC cannot hold the time of '" + time + "', which the clocks skipped in "
                                            + zone.getID(),
                                    span)
                            .withNote(
                                    "a file that also has moments is written by the machine's clock; run with TZ=UTC"));
        }
        return moment;
    }

    private void set(TypeDescription field, ColumnVector target, Vector values, int row) {
        if (target instanceof DateColumnVector dates && values.get(row) instanceof Timestamp day) {
            dates.setUsingProlepticCalendar(true);
            dates.vector[row] = Math.floorDiv(day.clockMillis(), Times.DAY_MILLIS);
        } else if (target instanceof LongColumnVector longs) {
            longs.vector[row] = ((NumberVector) values).values()[row];
        } else if (target instanceof DoubleColumnVector doubles) {
            doubles.vector[row] = ((NumberVector) values).doubleAt(row);
        } else if (values instanceof BytesVector text) {
            ((BytesColumnVector) target).setRef(row, text.data(), text.starts()[row], text.lengths()[row]);
        } else if (target instanceof TimestampColumnVector times && values.get(row) instanceof Timestamp time) {

            times.setUsingProlepticCalendar(true);
            long millis = OrcTypes.isClock(field) ? onWritersClock(time) : time.millis();
            times.time[row] = millis;
            // In the last second of 1969 the library loses the sign, unless the fraction carries it as Arrow's does.
            times.nanos[row] = (millis < 0 && millis > -1000 ? (int) millis : Math.floorMod(millis, 1000)) * 1_000_000
                    + time.micros() * 1000;
        } else if (values instanceof FixedPointVector fixed
                && fixed.unit() instanceof Unit.Decimal unit
                && Decimals.fits(fixed.counts().values()[row], unit, field.getPrecision(), field.getScale())) {
            ((DecimalColumnVector) target)
                    .vector[row].setFromLongAndScale(fixed.counts().values()[row], unit.scale());
        } else {
            ((DecimalColumnVector) target)
                    .vector[row].set(HiveDecimal.create(decimals.fit(
                            Objects.requireNonNull(values.get(row)), field.getPrecision(), field.getScale())));
        }
    }
}
