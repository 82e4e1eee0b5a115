package trotter.formats.typed;

import java.util.HashSet;
import java.util.Set;
import trotter.engine.bag.Bags;
import trotter.engine.cast.Casts;
import trotter.engine.cast.NumberCasts;
import trotter.engine.cast.Samples;
import trotter.engine.task.Check;
import trotter.engine.task.TaskContext;
import trotter.engine.task.Warnings;
import trotter.engine.text.ValueText;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.LargeBag;
import trotter.engine.vector.MapVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.formats.format.Destination;
import trotter.formats.format.LoadSchemas;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.type.BagType;
import trotter.language.type.FileType;
import trotter.language.type.Kind;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;
import trotter.language.value.Timestamp;
import trotter.language.value.Values;

/** Makes rows hold exactly what a file's schema declares, since declared types can lie. */
public final class RowConformer {
    private final Casts casts;
    private final Warnings warnings;
    private final Destination destination;
    private final Schema target;
    private final boolean printsUntyped;
    /** @param printsUntyped whether a typed value that is declared bytearray becomes the bytes of its text */
    public RowConformer(Destination destination, Schema target, boolean printsUntyped, TaskContext task) {
        this.casts = new Casts(task, destination.span());
        this.warnings = task.warnings();
        this.destination = destination;
        this.target = target;
        this.printsUntyped = printsUntyped;
    }
    /** A field's name in a file. */
    public static String nameAt(Schema schema, int index) {
        String name = schema.fields().get(index).name();
        if (name != null) {
            return name;
        }
        Set<String> taken = new HashSet<>();
        int number = 0;
        for (int i = 0; i < schema.size(); i++) {
            String other = schema.fields().get(i).name();
            number += other == null && i < index ? 1 : 0;
            taken.add(other);
        }
        String made = "val_" + number;
        while (taken.contains(made)) {
            made += "_";
        }
        return made;
    }
    /** Whether a bag's rows are single nameless values, as they are when a list was loaded. */
    public static boolean isPlainList(Schema rows) {
        return rows.size() == 1
                && rows.fields().get(0).name() == null
                && rows.typeAt(0).kind() != Kind.TUPLE;
    }

    static void requireFields(Schema schema, String format) {
        if (schema.size() == 0) {
            throw Diagnostic.error(format + " needs a schema, and this relation has none", null)
                    .withLabel("name the fields with AS")
                    .exception();
        }
        requireInner(new TupleType(schema), "", format);
    }

    private static void requireInner(Type type, String name, String format) {
        if (type instanceof MapType map) {
            requireInner(map.value(), name, format);
        } else if (type.kind().isComplex()) {
            Schema schema = fieldsOf(type);
            if (schema.size() == 0) {
                throw Diagnostic.error(
                                format + " needs the fields of the " + type.kind() + " '" + name
                                        + "', which has no schema",
                                null)
                        .withLabel("name them with AS, or with a cast")
                        .exception();
            }
            for (int i = 0; i < schema.size(); i++) {
                requireInner(schema.typeAt(i), LoadSchemas.nameAt(schema, i), format);
            }
        }
    }

    private static Schema fieldsOf(Type type) {
        if (type instanceof TupleType tuple) {
            return tuple.schema();
        }
        return type instanceof BagType bag ? bag.schema() : Schema.UNKNOWN;
    }
    /** Each column comes back all null or in the usual vector of its type. Text keeps its dictionary. */
    public Batch conform(Batch rows) {
        return conform(rows, destination.schema(), target);
    }

    private Batch conform(Batch rows, Schema from, Schema to) {
        if (to.size() == 0) {
            return rows;
        }
        for (int row = 0; row < rows.size() && rows.columnCount() > to.size(); row++) {
            if (rows.width(row) > to.size()) {
                throw typeMismatch(rows.row(row), new TupleType(to));
            }
        }
        Vector[] columns = new Vector[to.size()];
        for (int i = 0; i < columns.length; i++) {
            Vector column = rows.encoded(i).loaded();
            boolean conforms = column instanceof DictionaryVector entries
                    && ((entries.dictionary() instanceof BytesVector text
                                    && text.kind() == to.typeAt(i).kind())
                            || (entries.dictionary() instanceof FixedPointVector fixed
                                    && fixed.unit().kind() == to.typeAt(i).kind()));
            columns[i] = conforms ? column : conform(column.flat(), from.typeAt(i), to.typeAt(i));
            if (from.typeAt(i) instanceof FileType kept) {
                FileValues.require(kept, column, destination.span());
            }
        }
        return Batch.of(rows.size(), columns);
    }

    private Vector conform(Vector column, Type from, Type to) {
        if (to.kind() == Kind.BYTEARRAY) {
            return printsUntyped ? ValueText.column(column) : column;
        }
        Vector values =
                column instanceof ObjectVector && to.kind().isComplex() ? VectorBuilder.unboxed(column) : column;
        if (to.kind() == Kind.BAG && LargeBag.isIn(values)) {
            values = Bags.of(values);
        }
        if (values instanceof TupleVector tuples && to instanceof TupleType tuple) {
            return new TupleVector(conform(tuples.fields(), fieldsOf(from), tuple.schema()), tuples.nulls());
        }
        if (values instanceof BagVector sparse && to instanceof BagType bag) {
            BagVector bags = sparse.compact();
            return bags.withRows(conform(bags.rows(), fieldsOf(from), bag.schema())
                    .withNullRows(bags.rows().nullRows()));
        }
        if (values instanceof MapVector maps && to instanceof MapType map) {
            BagVector entries = maps.entries().compact();
            Batch pairs = entries.rows();
            for (int i = 0; i < pairs.size(); i++) {
                if (pairs.column(0).isNull(i)) {
                    throw Diagnostic.error("a map has a null key, which the file cannot hold", destination.span())
                            .exception();
                }
            }
            Type value = from instanceof MapType source ? source.value() : from;
            if (value instanceof FileType kept) {
                FileValues.require(kept, pairs.column(1), destination.span());
            }
            return new MapVector(entries.withRows(
                    Batch.of(pairs.size(), pairs.column(0), conform(pairs.column(1), value, map.value()))));
        }
        Vector cast = casts.cast(values, from, to);
        if (cast != values && to.kind().isNumber()) {
            requireNoLoss(values, cast, to);
        }
        return to.kind().isComplex() && !(cast instanceof NullVector) ? conform(cast, to, to) : cast;
    }
    /** Nobody asked for this cast, so it must not wrap a whole number or cut a fraction, also of a millisecond. */
    private void requireNoLoss(Vector values, Vector cast, Type to) {
        for (int row = 0; row < values.size() && to.kind() != Kind.FLOAT && to.kind() != Kind.DOUBLE; row++) {
            if (values.get(row) instanceof Number before
                    && cast.get(row) instanceof Number after
                    && Values.compare(
                                    NumberCasts.cast(before, Kind.BIGDECIMAL), NumberCasts.cast(after, Kind.BIGDECIMAL))
                            != 0) {
                throw typeMismatch(before, to);
            } else if (values.get(row) instanceof Timestamp time && time.micros() != 0) {
                warnings.report(
                        Check.STORE,
                        destination.span() + " microseconds",
                        1,
                        () -> Diagnostic.error(
                                        "'" + time + "' loses its microseconds when it is stored as a " + to
                                                + " of milliseconds",
                                        destination.span())
                                .withNote(
                                        "give the field the logical type timestamp-micros in an Avro schema, or cut it on purpose with ToMilliSeconds"));
            }
        }
    }

    private ScriptException typeMismatch(Object value, Type type) {
        return Diagnostic.error(
                        Samples.quote(ValueText.of(value)) + " does not fit the stored type " + type,
                        destination.span())
                .withLabel("cast it, or declare the type that it has")
                .exception();
    }
}
