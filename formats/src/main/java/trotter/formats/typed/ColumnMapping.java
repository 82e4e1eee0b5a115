package trotter.formats.typed;

import java.util.Arrays;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import trotter.engine.cast.Casts;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.MapVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.language.plan.RequiredColumns;
import trotter.language.type.BagType;
import trotter.language.type.Kind;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** Puts the fields of one file where the schema of the whole input has them, at every depth. */
final class ColumnMapping implements UnaryOperator<Batch> {
    private final Schema from;
    private final Schema to;
    private final Casts casts;
    /** For each wanted field, its place in the file, or -1. */
    private final int[] places;

    private final boolean[] alike;
    private final FieldCast[] fieldCasts;

    ColumnMapping(Schema from, Schema to, Casts casts) {
        this.from = from;
        this.to = to;
        this.casts = casts;
        places = SchemaUnion.places(to, from);
        alike = new boolean[places.length];
        fieldCasts = new FieldCast[places.length];
        for (int i = 0; i < places.length; i++) {
            alike[i] = places[i] >= 0
                    && from.typeAt(places[i]).toString().equals(to.typeAt(i).toString());
            fieldCasts[i] = new FieldCast(places[i] < 0 ? to.typeAt(i) : from.typeAt(places[i]), to.typeAt(i), casts);
        }
    }
    /** The required columns, renumbered as in the file. */
    RequiredColumns requiredColumns(RequiredColumns wanted) {
        SortedMap<Integer, RequiredColumns> fields = new TreeMap<>();
        for (int i = 0; i < places.length; i++) {
            RequiredColumns part = wanted.field(i);
            if (part != null && places[i] >= 0) {
                fields.put(places[i], alike[i] ? part : RequiredColumns.WHOLE);
            }
        }
        return new RequiredColumns(false, fields);
    }
    /** For each field of the LOAD, its place in the file if no cast changes the order of its values, or else -1. */
    int[] unchangedColumns(Schema loaded) {
        int[] columns = places.clone();
        for (int i = 0; i < columns.length; i++) {
            if (columns[i] >= 0) {
                Kind kind = to.typeAt(i).kind();
                columns[i] =
                        StatisticsFilter.keepsValues(from.typeAt(columns[i]).kind(), kind)
                                        && StatisticsFilter.keepsValues(
                                                kind, loaded.typeAt(i).kind())
                                ? columns[i]
                                : -1;
            }
        }
        return columns;
    }

    @Override
    public Batch apply(Batch rows) {
        Vector[] columns = new Vector[places.length];
        for (int i = 0; i < columns.length; i++) {
            Vector values = places[i] < 0 ? new NullVector(rows.size()) : rows.encoded(places[i]);
            if (places[i] < 0 || alike[i]) {
                columns[i] = values;
            } else if (to.typeAt(i).kind().isComplex()) {
                columns[i] = arrange(values.flat(), from.typeAt(places[i]), to.typeAt(i));
            } else {
                columns[i] = fieldCasts[i].apply(values);
            }
        }
        return Batch.of(rows.size(), columns);
    }

    private Vector arrange(Vector values, Type source, Type target) {
        if (values instanceof TupleVector tuples
                && source instanceof TupleType first
                && target instanceof TupleType second) {
            return new TupleVector(arrange(tuples.fields(), first.schema(), second.schema()), tuples.nulls());
        }
        if (values instanceof BagVector bags && source instanceof BagType first && target instanceof BagType second) {
            boolean[] nulls = bags.rows().nullRows();
            if (SchemaUnion.isListOfNulls(first.schema()) && !RowConformer.isPlainList(second.schema())) {
                nulls = new boolean[bags.rows().size()];
                Arrays.fill(nulls, true);
            }
            return bags.withRows(
                    arrange(bags.rows(), first.schema(), second.schema()).withNullRows(nulls));
        }
        if (values instanceof MapVector maps && source instanceof MapType first && target instanceof MapType second) {
            Batch pairs = maps.entries().rows();
            return new MapVector(maps.entries()
                    .withRows(Batch.of(
                            pairs.size(), pairs.column(0), arrange(pairs.column(1), first.value(), second.value()))));
        }
        return casts.cast(values, source, target);
    }

    private Batch arrange(Batch rows, Schema source, Schema target) {
        return target.known() ? new ColumnMapping(source, target, casts).apply(rows) : rows;
    }
}
