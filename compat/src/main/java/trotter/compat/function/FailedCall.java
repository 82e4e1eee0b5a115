package trotter.compat.function;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.apache.pig.data.DataBag;
import trotter.compat.value.PigValues;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Vector;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.value.Bag;

/** Shows the call of a user's function that failed. */
public final class FailedCall {
    private static final int SHOWN_ROWS = 8;

    private FailedCall() {}

    public static ScriptException withArguments(ScriptException failure, String name, Batch arguments, int row) {
        StringJoiner call = new StringJoiner(", ", "the call was " + name + "(", ")");
        for (int i = 0; i < arguments.width(row); i++) {
            call.add(show(arguments.column(i), row));
        }
        List<Diagnostic> all = new ArrayList<>(failure.diagnostics());
        all.set(0, all.get(0).withNote(call.toString()));
        return new ScriptException(all, failure.getCause());
    }

    /** Only the start of a bag is read. */
    private static String show(Vector column, int row) {
        if (column.isNull(row) || !(PigValues.toPig(column, row) instanceof DataBag bag)) {
            return CallSite.show(column.get(row));
        }
        Bag rows = (Bag) Objects.requireNonNull(PigValues.toEngine(bag));
        return bag.size() <= SHOWN_ROWS
                ? CallSite.show(rows)
                : "{" + CallSite.show(rows.iterator().next()) + ", and " + (bag.size() - 1) + " more rows}";
    }
}
