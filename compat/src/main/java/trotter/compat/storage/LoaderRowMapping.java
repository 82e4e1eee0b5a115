package trotter.compat.storage;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.compat.value.PigValues;
import trotter.engine.cast.Casts;
import trotter.engine.task.Check;
import trotter.engine.task.Warnings;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Vector;
import trotter.language.plan.Load;
import trotter.language.source.Diagnostic;
import trotter.language.type.Schema;
import trotter.language.value.Tuple;

/**
 * How a user's loader's rows differ from those of its LOAD.
 *
 * @param stored the loader's own schema, which is trusted
 * @param columns the place of each field that it gives, if it has agreed to give only some
 */
record LoaderRowMapping(Schema stored, @Nullable List<Integer> columns) implements Serializable {
    /** Copies a row, since loaders reuse theirs. Fields that nothing reads stay null. */
    Tuple row(org.apache.pig.data.Tuple given, Load load) throws IOException {
        int count = columns == null ? given.size() : Math.min(given.size(), columns.size());
        @Nullable
        Object[] fields = new Object[columns == null ? count : load.schema().size()];
        for (int i = 0; i < count; i++) {
            int column = columns == null ? i : columns.get(i);
            if (load.requiredColumns().includes(column)) {
                fields[column] = PigValues.toEngine(given.get(i));
            }
        }
        return new Tuple(fields);
    }

    /** Pads and cuts the rows, and casts the fields whose type only AS gives. */
    Batch conform(Batch rows, Load load, Casts casts, Warnings warnings) {
        Schema schema = load.schema();
        if (!schema.known()) {
            return rows;
        }
        if (rows.columnCount() > schema.size() && load.requiredColumns().whole() && schema.equals(stored)) {
            warnings.report(
                    Check.DELIMITER,
                    "load " + load.id() + " width",
                    1,
                    () -> Diagnostic.warning(
                                    load.loader().name() + " gives a row of " + rows.columnCount()
                                            + " fields, which would be cut to the " + schema.size()
                                            + " that its getSchema declares",
                                    load.label().span())
                            .withNote("declare all the fields in getSchema"));
        }
        Vector[] cast = new Vector[schema.size()];
        for (int i = 0; i < cast.length; i++) {
            cast[i] = stored.typeAt(i).equals(schema.typeAt(i))
                    ? rows.column(i)
                    : casts.cast(rows.column(i), stored.typeAt(i), schema.typeAt(i));
        }
        return Batch.of(rows.size(), cast);
    }
}
