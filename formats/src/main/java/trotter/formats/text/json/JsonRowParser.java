package trotter.formats.text.json;

import java.util.function.Supplier;
import org.joda.time.DateTimeZone;
import trotter.engine.task.Check;
import trotter.engine.text.JsonCursor;
import trotter.engine.vector.Batch;
import trotter.language.plan.RequiredColumns;
import trotter.language.type.TupleType;
import trotter.language.value.Tuple;

/** Makes a batch of rows from JSON records that lie in one array. What cannot be read becomes null, and is reported. */
public final class JsonRowParser {
    private final JsonCursor json = new JsonCursor();
    private final JsonErrors errors;
    private final JsonTupleColumn rows;
    private final boolean inferred;

    /** Apache Pig reads on after a broken line, so only a LOAD that it cannot run stops at one. */
    private final Check brokenLines;

    private int size;

    public JsonRowParser(
            JsonMapping mapping, RequiredColumns required, Supplier<DateTimeZone> zone, JsonErrors errors) {
        this.errors = errors;
        inferred = mapping.inferred();
        brokenLines = inferred ? Check.DELIMITER : Check.VALUES;
        rows = new JsonTupleColumn(
                new JsonColumn.Context(json, mapping, zone, errors),
                new JsonType(new TupleType(mapping.members())),
                "",
                required);
    }

    /** The row of one record. */
    public Tuple row(byte[] data, int length) {
        json.reset(data, 0, length);
        add();
        return build().row(0);
    }

    JsonCursor cursor() {
        return json;
    }

    /** Reads the record that the {@link #cursor} points at. */
    void add() {
        if (json.peek() != '{') {
            // Apache Pig gives a row of nulls, but it infers no schema.
            size += inferred ? 0 : 1;
            errors.reportDamage(
                    brokenLines,
                    "a record is not a JSON object",
                    inferred ? "it is left out" : "its row is null",
                    "a file holds objects, or an array of them, and no comments; TextLoader and JSON_EXTRACT read other lines");
            return;
        }
        try {
            rows.read(size++);
        } catch (JsonCursor.Malformed broken) {
            errors.unclosed();
            reportBroken("a line is not valid JSON", "the rest of its row is null");
            return;
        }
        // Lines that were cut out of an array keep their commas.
        json.take(',');
        if (json.peek() != JsonCursor.END) {
            reportBroken("a line holds more than one JSON value", "only the first is read");
        }
    }

    private void reportBroken(String message, String outcome) {
        errors.reportDamage(
                brokenLines,
                message,
                outcome,
                "this file starts with one object on a line, so each line must hold one; jq -c . writes them so");
    }

    Batch build() {
        int count = size;
        size = 0;
        return rows.build(count).fields();
    }
}
