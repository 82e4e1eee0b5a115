package trotter.formats.partition;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import trotter.engine.cast.Casts;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.Interleaver;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.Nulls;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.formats.file.DataFile;
import trotter.language.expression.Column;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.IsNull;
import trotter.language.expression.Or;
import trotter.language.plan.Load;
import trotter.language.plan.RequiredColumns;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.value.Bytes;

/**
 * Where the keys stand among the fields of a LOAD.
 *
 * @param sources for each field, the number of its key, or -1 for the next field of the files
 * @param fallbacks for each field of the files that is also a key, the number of that key
 * @param known whether the files have a schema. If not, only the keys are listed, and they follow each row
 */
record PartitionColumns(PartitionKeys keys, List<Integer> sources, Map<Integer, Integer> fallbacks, boolean known)
        implements Serializable {
    boolean isKey(int field) {
        return known && field < sources.size() && sources.get(field) >= 0;
    }

    /** The LOAD as the files' own loader sees it. */
    Load ofFiles(Load load) {
        if (!known || !load.schema().known()) {
            return load.withRequiredColumns(RequiredColumns.WHOLE).withPredicates(List.of());
        }
        List<Field> fields = new ArrayList<>();
        SortedMap<Integer, RequiredColumns> required = new TreeMap<>();
        int[] places = new int[load.schema().size()];
        for (int i = 0; i < places.length; i++) {
            places[i] = fields.size();
            if (!isKey(i)) {
                RequiredColumns part = load.requiredColumns().field(i);
                if (part != null) {
                    required.put(fields.size(), part);
                }
                fields.add(load.schema().fields().get(i));
            }
        }
        UnaryOperator<Expression> renumbered = Expressions.rewriter(
                node -> node instanceof Column column ? new Column(places[column.index()], column.type()) : node);
        return new Load(
                load.id(),
                load.location(),
                load.loader(),
                new Schema(true, fields, load.schema().caster()),
                load.declared(),
                load.requiredColumns().whole() ? RequiredColumns.WHOLE : new RequiredColumns(false, required),
                load.predicates().stream()
                        .filter(condition -> Expressions.readsOnly(condition, field -> !isKey(field)))
                        .map(condition -> renumbered.apply(orFallsBack(condition, load)))
                        .toList(),
                load.label(),
                load.scan(),
                load.forSeveral());
    }

    /** A row whose null will be filled in must not be skipped for that null. */
    private Expression orFallsBack(Expression condition, Load load) {
        List<Expression> choices = new ArrayList<>(List.of(condition));
        for (int field : fallbacks.keySet()) {
            if (!Expressions.readsOnly(condition, other -> other != field)) {
                choices.add(new IsNull(new Column(field, load.schema().typeAt(field))));
            }
        }
        return choices.size() == 1 ? condition : new Or(choices);
    }

    /** One row with a file's value for each key that the LOAD reads, in the order of {@link #sources}. */
    Batch values(DataFile file, Load load, TaskContext task) {
        Casts casts = new Casts(
                task, load.label().span(), "in the name of '" + file.place().parent() + "'");
        Vector[] values = new Vector[sources.size()];
        for (int i = 0; i < values.length; i++) {
            Integer fallback = fallbacks.get(i);
            Bytes text = known && !load.requiredColumns().includes(i)
                    ? null
                    : fallback != null
                            ? keys.valueIfFits(file, fallback, load.schema().typeAt(i))
                            : sources.get(i) < 0 ? null : keys.value(file, sources.get(i));
            values[i] = text == null
                    ? new NullVector(1)
                    : casts.cast(
                            VectorBuilder.of(text),
                            ByteArrayType.TEXT,
                            load.schema().typeAt(i));
        }
        return Batch.of(1, values);
    }

    /** The rows of a file, with the {@link #values} of its keys in their places. */
    Batch complete(Batch rows, Batch values, Load load) {
        int[] zeros = new int[rows.size()];
        Vector[] columns = new Vector[load.schema().known() ? load.schema().size() : sources.size()];
        int next = 0;
        for (int i = 0; i < columns.length; i++) {
            Vector value = values.column(i);
            columns[i] = known && !isKey(i)
                    ? filled(rows.encoded(next++), value)
                    : value.isNull(0)
                            ? new NullVector(rows.size())
                            : DictionaryVector.complete(rows.size(), value, zeros);
        }
        return known ? Batch.of(rows.size(), columns) : rows.beside(Batch.of(rows.size(), columns));
    }

    private static Vector filled(Vector column, Vector key) {
        return key.isNull(0) || Nulls.of(column) == null
                ? column
                : Interleaver.firstPresent(
                        Batch.of(column.size(), column, key.gather(new int[column.size()], column.size())));
    }
}
