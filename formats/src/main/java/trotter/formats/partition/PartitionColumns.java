package trotter.formats.partition;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import trotter.engine.cast.Casts;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.formats.file.DataFile;
import trotter.language.expression.Column;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.plan.Load;
import trotter.language.plan.RequiredColumns;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;
import trotter.language.type.Schema;

/**
 * Where the keys stand among the fields of a LOAD.
 *
 * @param sources for each field, the number of its key, or -1 for the next field of the files
 * @param known whether the files have a schema. If not, only the keys are listed, and they follow each row
 */
record PartitionColumns(PartitionKeys keys, List<Integer> sources, boolean known) implements Serializable {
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
                        .map(renumbered)
                        .toList(),
                load.label(),
                load.scan());
    }

    /** One row with a file's value for each key that the LOAD reads, in the order of {@link #sources}. */
    Batch values(DataFile file, Load load, TaskContext task) {
        Casts casts = new Casts(
                task, load.label().span(), "in the name of '" + file.place().parent() + "'");
        Vector[] values = new Vector[sources.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = sources.get(i) < 0 || (known && !load.requiredColumns().includes(i))
                    ? new NullVector(1)
                    : casts.cast(
                            VectorBuilder.of(keys.value(file, sources.get(i))),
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
                    ? rows.encoded(next++)
                    : value.isNull(0)
                            ? new NullVector(rows.size())
                            : DictionaryVector.complete(rows.size(), value, zeros);
        }
        return known ? Batch.of(rows.size(), columns) : rows.beside(Batch.of(rows.size(), columns));
    }
}
