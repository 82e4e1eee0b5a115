package trotter.formats.text.json;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Supplier;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.Check;
import trotter.engine.text.JsonCursor;
import trotter.engine.text.Loss;
import trotter.engine.vector.Vector;
import trotter.language.plan.RequiredColumns;

/**
 * Collects the values of one field as records are parsed, and then makes a vector of them. A row that gets no value is
 * null, so a missing member costs nothing.
 */
abstract class JsonColumn {
    protected final Context context;
    protected final JsonType type;
    protected final String name;

    /** What all the columns of a parser share. */
    record Context(JsonCursor json, JsonMapping mapping, Supplier<DateTimeZone> zone, JsonErrors errors) {
        boolean inferred() {
            return mapping.inferred();
        }
    }

    JsonColumn(Context context, JsonType type, String name) {
        this.context = context;
        this.type = type;
        this.name = name;
    }

    static JsonColumn of(Context context, JsonType type, String name, RequiredColumns required) {
        return switch (type.type().kind()) {
            case TUPLE -> new JsonTupleColumn(context, type, name, required);
            case BAG -> new JsonBagColumn(context, type, name, required);
            case MAP -> new JsonMapColumn(context, type, name);
            default -> new JsonScalarColumn(context, type, name);
        };
    }

    /** Reads the next value into a row that has none. */
    abstract void read(int row);

    /** Makes a row null again. */
    abstract void clear(int row);

    /** Gives the rows and forgets them. */
    abstract Vector build(int size);

    /** Passes a value that is not the object or array that this column wants, and reports it unless it is null. */
    protected final void skipOther() {
        JsonCursor json = context.json();
        boolean isNull = json.peek() == 'n';
        int start = json.position();
        json.skip();
        if (!isNull && context.inferred()) {
            misfit(start);
        } else if (!isNull) {
            context.errors()
                    .reportDamage(
                            Check.VALUES,
                            "a value of '" + name + "' cannot be read as " + type.type(),
                            "it became null",
                            "a tuple or a map is read from an object, and a bag from an array");
        }
    }

    /** Reports the value that was just passed, which is not of the inferred type. */
    protected final void misfit(int start) {
        JsonCursor json = context.json();
        String text = new String(json.data(), start, Math.min(1024, json.position() - start), StandardCharsets.UTF_8);
        context.errors().lost(Loss.UNREADABLE, name, type.type(), 1, start, text);
    }

    /** The array, or a longer copy if it lacks this row. */
    protected static int[] holding(int[] values, int row) {
        return row < values.length ? values : Arrays.copyOf(values, Math.max(2 * values.length, row + 1));
    }

    /** Flags the rows whose mark is zero; absent if there is none. */
    protected static boolean @Nullable [] unmarked(int[] marks, int size) {
        boolean[] nulls = null;
        for (int row = 0; row < size; row++) {
            if (marks[row] == 0) {
                nulls = nulls == null ? new boolean[size] : nulls;
                nulls[row] = true;
            }
        }
        return nulls;
    }
}
