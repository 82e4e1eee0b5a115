package trotter.compat.value;

import org.jspecify.annotations.Nullable;
import trotter.engine.task.Check;
import trotter.engine.task.Warnings;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.MapVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Unit;
import trotter.engine.vector.Vector;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.value.Timestamp;

/** Warns that a user's code is given datetimes without their microseconds, which Joda's DateTime cannot hold. */
public final class LostMicroseconds {
    private LostMicroseconds() {}

    public static void check(Batch rows, String name, Span span, Warnings warnings) {
        Timestamp time = find(rows);
        if (time != null) {
            warnings.report(
                    Check.VALUES,
                    span + " microseconds",
                    1,
                    () -> Diagnostic.warning(name + " is given datetimes without their microseconds", span)
                            .withLabel("such as '" + time + "'")
                            .withNote("Joda's DateTime has none; to keep them, pass the field through ToString"));
        }
    }

    private static @Nullable Timestamp find(Batch rows) {
        Timestamp time = null;
        for (int i = 0; time == null && i < rows.columnCount(); i++) {
            time = find(rows.column(i));
        }
        return time;
    }

    private static @Nullable Timestamp find(Vector column) {
        if (column instanceof TupleVector tuples) {
            return find(tuples.fields());
        } else if (column instanceof BagVector bags) {
            return find(bags.compact().rows());
        } else if (column instanceof MapVector maps) {
            return find(maps.entries());
        }
        boolean mayHoldTimes =
                column instanceof ObjectVector || FixedPointVector.unitOf(column) instanceof Unit.Microsecond;
        for (int row = 0; mayHoldTimes && row < column.size(); row++) {
            if (column.get(row) instanceof Timestamp time && time.micros() != 0) {
                return time;
            }
        }
        return null;
    }
}
