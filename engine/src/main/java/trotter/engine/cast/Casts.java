package trotter.engine.cast;

import java.util.BitSet;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.spill.SpilledBag;
import trotter.engine.task.TaskContext;
import trotter.engine.text.Losses;
import trotter.engine.text.TextValues;
import trotter.engine.text.ValueText;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.Interleaver;
import trotter.engine.vector.LargeBag;
import trotter.engine.vector.MapVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Unit;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.expression.Cast;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.type.BagType;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Caster;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.type.TupleType;
import trotter.language.type.Type;
import trotter.language.value.Bag;
import trotter.language.value.Timestamp;
import trotter.language.value.Values;

/**
 * Casts columns to a type, going by the values that they really hold. One instance serves one place in the script on
 * one thread, and reports there the values that it cannot convert.
 */
public final class Casts {
    private final TaskContext task;
    private final Span span;
    private final CastReports reports;
    private final Map<ForeignCaster, ForeignCaster.Reader> foreignReaders = new IdentityHashMap<>();
    private @Nullable DateTimeZone zone;
    private boolean inexact;

    /** For casts that the script wrote. */
    public Casts(TaskContext task, Span span) {
        this(task, span, Cast.Mode.EXPLICIT);
    }

    public Casts(TaskContext task, Span span, Cast.Mode mode) {
        this(task, span, mode, null);
    }
    /**
     * For the AS clause of a loader.
     *
     * @param origin a note for reports that says where the data is
     */
    public Casts(TaskContext task, Span span, String origin) {
        this(task, span, Cast.Mode.DECLARED, origin);
    }

    private Casts(TaskContext task, Span span, Cast.Mode mode, @Nullable String origin) {
        this.task = task;
        this.span = span;
        this.reports = new CastReports(task.warnings(), span, mode, origin);
    }

    /** Whether a cast may have lost information since the last call. */
    public boolean takeInexact() {
        boolean was = inexact;
        inexact = false;
        return was;
    }
    /**
     * An encoded column may stay so if it needs no change. A flat one gives a flat one.
     *
     * @param from the declared type, which matters only for the casters of the bytes in it
     */
    public Vector cast(Vector column, Type from, Type to) {
        if (to.kind() == Kind.BYTEARRAY
                || (column.loaded() instanceof DictionaryVector coded && holds(coded.dictionary(), to.kind()))) {
            return column;
        }
        Vector values = column.flat();
        if (values instanceof NullVector || values.size() == 0) {
            return values;
        }
        if (values instanceof BytesVector text) {
            return text(text, from, to);
        }
        if (values instanceof NumberVector numbers && NumberVector.holds(to.kind())) {
            Vector result = NumberCasts.cast(numbers, to.kind());
            return numbers.kind().compareTo(to.kind()) > 0 ? narrowed(numbers, result, to) : result;
        }
        if (values instanceof NumberVector whole && whole.kind().isWhole() && to.kind() == Kind.BIGDECIMAL) {
            return new FixedPointVector(new Unit.Decimal(0), NumberCasts.cast(whole, Kind.LONG));
        }
        if (values instanceof NumberVector floating && floating.isFloating() && to.kind() == Kind.BIGDECIMAL) {
            Vector decimals = NumberCasts.decimals(floating);
            return decimals == null ? oneByOne(floating, from, to) : narrowed(floating, decimals, to);
        }
        if (values instanceof FixedPointVector fixed) {
            Vector doubles = to.kind() == Kind.DOUBLE ? fixed.toDoubles() : null;
            return fixed.unit().kind() == to.kind()
                    ? fixed
                    : doubles != null ? narrowed(fixed, doubles, to) : oneByOne(fixed, from, to);
        }
        if (values instanceof ObjectVector boxes) {
            return byKind(boxes, from, to);
        }
        if (values instanceof TupleVector tuples && to instanceof TupleType tuple) {
            return tuples(tuples, from, tuple);
        }
        if (values instanceof BagVector bags && to instanceof BagType bag) {
            return bag.schema().size() == 0 ? bags : bags(bags.compact(), from.inner(), bag.schema());
        }
        if (values instanceof MapVector maps && to instanceof MapType map) {
            return maps(maps, from, map);
        }
        return oneByOne(values, from, to);
    }
    /** Casts one boxed value, slowly. */
    public @Nullable Object castValue(@Nullable Object value, Type from, Type to) {
        return cast(VectorBuilder.of(value), from, to).get(0);
    }
    /** Pads, cuts and casts each row, unless the schema is unknown. */
    public Batch castRows(Batch rows, Schema from, Schema to) {
        if (!to.known()) {
            return rows;
        }
        Vector[] columns = new Vector[to.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = cast(rows.column(i), from.typeAt(i), to.typeAt(i));
        }
        return Batch.of(rows.size(), columns).withNullRows(rows.nullRows());
    }

    private static boolean holds(Vector values, Kind kind) {
        return (values instanceof NumberVector numbers && numbers.kind() == kind)
                || (values instanceof BytesVector text && text.kind() == kind);
    }

    private Vector text(BytesVector text, Type from, Type to) {
        if (text.kind() == Kind.BYTEARRAY && casterOf(from) instanceof ForeignCaster foreign) {
            return foreign(text, foreign, to);
        }
        if (text.kind() == Kind.BYTEARRAY
                && casterOf(from) instanceof Caster.Limited limited
                && !limited.allowed().contains(to.kind())) {
            for (int row = 0; row < text.size(); row++) {
                if (!text.isNull(row)) {
                    throw Diagnostic.error("these bytes cannot be cast to " + to.kind(), span)
                            .withNote(limited.help())
                            .exception();
                }
            }
            return new NullVector(text.size());
        }
        if (zone == null) {
            zone = TextValues.needsZone(to) ? task.zone() : null;
        }
        Losses losses = new Losses();
        Vector result = TextValues.read(text, to, zone == null ? DateTimeZone.UTC : zone, losses);
        if (!losses.isEmpty()) {
            inexact = true;
            reports.text(text, losses, to);
        }
        return result;
    }

    private Vector narrowed(Vector values, Vector results, Type to) {
        if (!isUnchanged(values, results)) {
            inexact = true;
            reports.narrowed(values, results, to);
        }
        return results;
    }

    /** A quick test that a cast between unboxed numbers lost nothing. */
    private static boolean isUnchanged(Vector values, Vector results) {
        if (!(values instanceof NumberVector before && results instanceof NumberVector after)) {
            return false;
        }
        long greatest = after.kind() == Kind.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
        long[] back = NumberCasts.cast(after, before.kind()).values();
        for (int row = 0; row < before.size(); row++) {
            // The greatest whole number may come back as the floating one that was too large for it.
            if ((back[row] != before.values()[row] || after.values()[row] == greatest) && !before.isNull(row)) {
                return false;
            }
        }
        return true;
    }

    private Vector foreign(BytesVector bytes, ForeignCaster caster, Type to) {
        Vector result = foreignReaders
                .computeIfAbsent(caster, absent -> caster.open(span, task))
                .read(bytes, to);
        BitSet failed = new BitSet();
        for (int row = 0; row < bytes.size(); row++) {
            failed.set(row, result.isNull(row) && !bytes.isNull(row) && bytes.lengths()[row] > 0);
        }
        reports.unconvertible(bytes, failed, to);
        return result;
    }

    /** Splits boxed values by kind, and casts each kind with its own loop. */
    private Vector byKind(ObjectVector boxes, Type from, Type to) {
        Kind[] kinds = new Kind[boxes.size()];
        Set<Kind> present = EnumSet.noneOf(Kind.class);
        for (int row = 0; row < kinds.length; row++) {
            kinds[row] = Values.kindOf(boxes.get(row));
            present.add(kinds[row]);
        }
        present.remove(Kind.NULL);
        Interleaver result = new Interleaver(kinds.length);
        for (Kind kind : present) {
            int[] rows = new int[kinds.length];
            int count = 0;
            for (int row = 0; row < kinds.length; row++) {
                rows[count] = row;
                count += kinds[row] == kind || (kinds[row] == Kind.NULL && present.size() == 1) ? 1 : 0;
            }
            Vector alike = VectorBuilder.unboxed(boxes.gather(rows, count));
            result.place(alike instanceof ObjectVector ? oneByOne(alike, from, to) : cast(alike, from, to), rows);
        }
        return result.build();
    }

    private Vector oneByOne(Vector values, Type from, Type to) {
        if (to.kind() == Kind.CHARARRAY) {
            return text(ValueText.column(values), ByteArrayType.TEXT, to);
        }
        VectorBuilder result = new VectorBuilder(values.size());
        BitSet failed = new BitSet();
        for (int row = 0; row < values.size(); row++) {
            Object value = values.get(row);
            Object converted = value instanceof Bag bag && to instanceof BagType type
                    ? besideLarge(bag, from, type)
                    : value == null ? null : convert(value, to.kind());
            result.add(converted);
            failed.set(row, value != null && converted == null);
        }
        reports.unconvertible(values, failed, to);
        return narrowed(values, result.build(), to);
    }

    /** Casts one bag of a boxed column. A column of bags is boxed only if it holds a large one. */
    private @Nullable Object besideLarge(Bag bag, Type from, BagType to) {
        if (!(bag instanceof LargeBag large)) {
            return castValue(bag, from, to);
        }
        return to.schema().size() == 0
                ? bag
                : SpilledBag.of(
                        task.spiller(),
                        cast -> large.batches().forEach(rows -> cast.add(castRows(rows, from.inner(), to.schema()))));
    }

    private @Nullable Object convert(Object value, Kind to) {
        if (Values.kindOf(value) == to) {
            return value;
        }
        if (to == Kind.DATETIME) {
            return value instanceof Number millis ? Timestamp.ofMillis(millis.longValue(), task.zone()) : null;
        }
        return NumberCasts.cast(value instanceof Timestamp time ? (Object) time.millis() : value, to);
    }
    /** A tuple with more or fewer fields than the type becomes null. */
    private Vector tuples(TupleVector tuples, Type from, TupleType to) {
        int width = to.schema().size();
        if (width == 0) {
            return tuples;
        }
        TupleVector fitting = tuples;
        if (tuples.fields().widths() != null || tuples.fields().columnCount() != width) {
            int[] rows = new int[tuples.size()];
            BitSet failed = new BitSet();
            for (int row = 0; row < rows.length; row++) {
                rows[row] = tuples.fields().width(row) == width ? row : -1;
                failed.set(row, rows[row] < 0 && !tuples.isNull(row));
            }
            reports.unconvertible(tuples, failed, to);
            fitting = tuples.gather(rows, rows.length);
        }
        return new TupleVector(castRows(fitting.fields(), from.inner(), to.schema()), fitting.nulls());
    }
    /** The bags are compact, so that no row outside them can cause a warning. */
    private BagVector bags(BagVector bags, Schema from, Schema to) {
        return bags.withRows(castRows(bags.rows(), from, to));
    }

    private Vector maps(MapVector maps, Type from, MapType to) {
        if (to.value().kind() == Kind.BYTEARRAY) {
            return maps;
        }
        return new MapVector(bags(
                maps.entries().compact(), entry(from instanceof MapType map ? map.value() : from), entry(to.value())));
    }

    private static Schema entry(Type value) {
        return Schema.of(List.of(new Field(null, SimpleType.CHARARRAY), new Field(null, value)));
    }

    private static Caster casterOf(Type type) {
        return type instanceof ByteArrayType bytes ? bytes.caster() : Caster.TEXT;
    }
}
