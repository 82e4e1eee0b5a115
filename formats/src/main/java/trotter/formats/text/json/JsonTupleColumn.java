package trotter.formats.text.json;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Samples;
import trotter.engine.task.Check;
import trotter.engine.text.JsonCursor;
import trotter.engine.vector.Batch;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.language.plan.RequiredColumns;

/** Reads objects into the fields of rows, of tuples or of a bag's rows. An array's items fill the fields in order. */
final class JsonTupleColumn extends JsonColumn {
    private final JsonCursor json;
    private final JsonMembers members;
    private final boolean positional;

    /** Null for a field that is not read. If the type declares no fields, there is one for each item that was met. */
    private @Nullable JsonColumn[] fields;

    /** Whether the last field is a map of the members that have no field of their own. */
    private final boolean keepsOthers;

    /** Each row's width plus one, and so zero for null. */
    private int[] marks = {};

    /** The number of the current object, and for each field that of the last object that named it. */
    private long object;

    private final long[] namedIn;

    /** A member of the current object that fits no field, and stands in the place of a field that no member fits. */
    private @Nullable String unmatched;

    private int unmatchedPosition;

    JsonTupleColumn(Context context, JsonType type, String name, RequiredColumns required) {
        super(context, type, name);
        json = context.json();
        members = new JsonMembers(type, !context.inferred());
        positional = context.mapping().positional().contains(type.path());
        keepsOthers = context.inferred() && type.path().isEmpty() && type.endsUnnamed();
        namedIn = new long[type.size()];
        fields = new JsonColumn[type.size()];
        for (int i = 0; i < fields.length; i++) {
            RequiredColumns part = required.field(i);
            String field = context.inferred() && i == fields.length - 1 && type.endsUnnamed()
                    ? (keepsOthers ? JsonShape.OTHERS : name)
                    : type.name(i);
            fields[i] = part == null ? null : JsonColumn.of(context, type.field(i), field, part);
        }
    }

    @Override
    void read(int row) {
        int first = json.peek();
        if (first == '{' && type.size() > 0) {
            readMembers(row);
        } else if (first == '{' || (first == '[' && !context.inferred())) {
            readItems(row, first == '{' ? '}' : ']');
        } else {
            skipOther();
        }
    }

    /** Reads a value that is the only one of its row. */
    void readFirst(int row) {
        mark(row, Math.max(1, type.size()));
        readField(0, row);
    }

    private void readItems(int row, int closer) {
        int count = 0;
        for (boolean more = json.enter(closer); more; more = json.more(closer)) {
            if (closer == '}') {
                json.name();
            }
            readField(count++, row);
        }
        mark(row, type.size() > 0 ? type.size() : count);
    }

    private void readMembers(int row) {
        mark(row, fields.length);
        object++;
        unmatched = null;
        JsonMembers.Member member = members.start();
        for (int position = 0; ; position++) {
            int before = json.position();
            member = members.next(member, json);
            if (member == null) {
                break;
            }
            int field = member.field;
            if (field < 0 || !member.exact || positional || namedIn[field] == object) {
                field = unusualField(member, position, row);
            }
            if (field >= 0) {
                namedIn[field] = object;
                readField(field, row);
            } else if (keepsOthers && fields[fields.length - 1] instanceof JsonMapColumn others) {
                // Back to the name, which follows a bracket or a comma.
                json.moveTo(before);
                json.take(json.peek());
                others.readEntry(row);
            } else {
                json.skip();
            }
        }
        if (unmatched != null && namedIn[unmatchedPosition] != object && fields[unmatchedPosition] != null) {
            String field = type.name(unmatchedPosition);
            context.errors()
                    .report(
                            null,
                            "no member is named '" + field + "', so that field is null",
                            rename(unmatched, field));
        }
    }

    /** The field of a member that is not simply the first to have a field's name, or -1. */
    private int unusualField(JsonMembers.Member member, int position, int row) {
        if (positional) {
            reportPositional(member, position);
            return position < fields.length ? position : -1;
        } else if (member.exact) {
            if (fields[member.field] != null) {
                fields[member.field].clear(row);
                reportRepeated(member);
            }
            return member.field;
        } else if (member.field >= 0 && namedIn[member.field] != object) {
            return member.field;
        } else if (context.inferred()) {
            reportUnknown(member);
        } else if (position < fields.length && (unmatched == null || namedIn[unmatchedPosition] == object)) {
            unmatched = member.name;
            unmatchedPosition = position;
        }
        return -1;
    }

    private void reportRepeated(JsonMembers.Member member) {
        if (context.inferred()) {
            context.errors()
                    .report(
                            Check.VALUES,
                            "an object has the member " + Samples.quote(member.name)
                                    + " twice, and only the last is read",
                            "mend the program that wrote it, or load the lines with TextLoader");
        }
    }

    private void reportUnknown(JsonMembers.Member member) {
        if (!keepsOthers) {
            context.errors()
                    .report(
                            Check.VALUES,
                            "unknown member " + type.path(),
                            (type.path().isEmpty() ? "a row" : "a value of '" + name + "'") + " has the member "
                                    + Samples.quote(member.name) + ", which the sample lacked, so it is not loaded",
                            JsonSample.FIX);
        }
    }

    private void reportPositional(JsonMembers.Member member, int position) {
        if (member.field >= 0) {
            context.errors()
                    .report(
                            Check.DELIMITER,
                            "a member has the name of a field, but the input is read by position",
                            "no name fits in the input's first " + (JsonLayoutDetector.MOST_BYTES >> 20)
                                    + " MB: load the two kinds of records apart, each with the names of its members");
        } else if (position == 0) {
            context.errors()
                    .report(
                            null,
                            "no member has the name of a field, so they are read by position",
                            rename(member.name, type.name(0)));
        }
    }

    private static String rename(String member, String field) {
        return "if " + Samples.quote(member) + " is meant for '" + field
                + "', give the field that name in JsonLoader's schema, and rename it with AS";
    }

    private void readField(int field, int row) {
        if (field >= fields.length && type.size() == 0) {
            fields = Arrays.copyOf(fields, field + 1);
            fields[field] = JsonColumn.of(context, type.field(field), type.name(field), RequiredColumns.WHOLE);
        }
        JsonColumn column = field < fields.length ? fields[field] : null;
        if (column == null) {
            json.skip();
            return;
        }
        try {
            // The test saves most values a virtual call.
            if (column instanceof JsonScalarColumn scalars) {
                scalars.read(row);
            } else {
                column.read(row);
            }
        } catch (JsonCursor.Malformed broken) {
            column.clear(row);
            throw broken;
        }
    }

    private void mark(int row, int width) {
        if (row >= marks.length) {
            marks = holding(marks, row);
        }
        marks[row] = width + 1;
    }

    @Override
    void clear(int row) {
        if (row < marks.length) {
            marks[row] = 0;
        }
        for (JsonColumn field : fields) {
            if (field != null) {
                field.clear(row);
            }
        }
    }

    @Override
    TupleVector build(int size) {
        Vector[] columns = new Vector[fields.length];
        for (int i = 0; i < columns.length; i++) {
            JsonColumn field = fields[i];
            columns[i] = field == null ? new NullVector(size) : field.build(size);
        }
        marks = holding(marks, size);
        int[] widths = null;
        if (type.size() == 0) {
            widths = new int[size];
            Arrays.setAll(widths, row -> Math.max(0, marks[row] - 1));
        }
        TupleVector tuples = new TupleVector(new Batch(size, columns, widths), unmarked(marks, size));
        Arrays.fill(marks, 0);
        return tuples;
    }
}
