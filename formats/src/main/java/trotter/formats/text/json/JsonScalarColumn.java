package trotter.formats.text.json;

import java.util.Arrays;
import java.util.BitSet;
import org.joda.time.DateTimeZone;
import trotter.engine.text.JsonCursor;
import trotter.engine.text.Loss;
import trotter.engine.text.Losses;
import trotter.engine.text.TextBuffer;
import trotter.engine.text.TextValues;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;

/** Notes where each value's text lies, and converts the whole column at once. Text without escapes is never copied. */
final class JsonScalarColumn extends JsonColumn {
    private final JsonCursor json;
    private final Kind kind;

    /** Whether a value's JSON type must be the column's. */
    private final boolean strict;

    /** Zero for null, and negated for a value whose text must be decoded: one with escapes, an object or an array. */
    private int[] starts = {};

    private int[] lengths = {};
    private boolean anyValue;
    private boolean anyEncoded;

    JsonScalarColumn(Context context, JsonType type, String name) {
        super(context, type, name);
        json = context.json();
        kind = type.type().kind();
        strict = context.inferred() && kind != Kind.CHARARRAY && kind != Kind.BYTEARRAY;
    }

    @Override
    void read(int row) {
        int first = json.peek();
        int start = json.position();
        if (first == '"') {
            setString(row, start, json.skipString());
        } else if (first == '{' || first == '[') {
            json.skip();
            setEncoded(row, start);
        } else {
            boolean whole = json.skipLiteral();
            int length = json.position() - start;
            if (first != 'n') {
                set(row, start, length);
            }
            if (kind == Kind.DOUBLE && whole && strict && !JsonShape.isExactAsDouble(json.data(), start, length)) {
                misfit(start);
            }
        }
    }

    /** Takes the string that was just passed, which may be a member's name. */
    void setString(int row, int start, boolean hasEscapes) {
        if (hasEscapes) {
            setEncoded(row, start);
        } else {
            set(row, start + 1, json.position() - start - 2);
        }
        if (strict && !(kind == Kind.DOUBLE && JsonShape.isNonFinite(json.data(), start, json.position()))) {
            misfit(start);
            clear(row);
        }
    }

    private void setEncoded(int row, int start) {
        set(row, -start, json.position() - start);
        anyEncoded = true;
    }

    private void set(int row, int start, int length) {
        if (row >= starts.length) {
            starts = holding(starts, row);
            lengths = holding(lengths, row);
        }
        anyValue = true;
        starts[row] = start;
        lengths[row] = length;
    }

    @Override
    void clear(int row) {
        if (row < starts.length) {
            set(row, 0, 0);
        }
    }

    @Override
    Vector build(int size) {
        if (!anyValue || size == 0) {
            return new NullVector(size);
        }
        starts = holding(starts, size - 1);
        lengths = holding(lengths, size - 1);
        BytesVector text = text(size);
        Losses losses = new Losses();
        Vector values = TextValues.read(text, type.type(), zone(context, type.type()), losses);
        for (int i = 0; !losses.isEmpty() && i < Loss.values().length; i++) {
            BitSet rows = losses.rows(Loss.values()[i]);
            int row = rows.nextSetBit(0);
            if (row >= 0) {
                context.errors()
                        .lost(
                                Loss.values()[i],
                                name,
                                type.type(),
                                rows.cardinality(),
                                Math.abs(starts[row]),
                                text.stringAt(row));
            }
        }
        starts = new int[size];
        lengths = new int[size];
        anyValue = false;
        anyEncoded = false;
        return values;
    }

    static DateTimeZone zone(Context context, Type type) {
        return TextValues.needsZone(type) ? context.zone().get() : DateTimeZone.UTC;
    }

    private BytesVector text(int size) {
        int[] places = starts;
        if (anyEncoded) {
            places = new int[size];
            Arrays.setAll(places, row -> Math.abs(starts[row]));
        }
        BytesVector written =
                new BytesVector(Kind.BYTEARRAY, size, json.data(), places, lengths, unmarked(starts, size));
        if (kind != Kind.CHARARRAY && kind != Kind.BYTEARRAY) {
            return (anyEncoded ? decoded(written) : written).as(Kind.CHARARRAY);
        }
        Losses losses = new Losses();
        BytesVector valid = (BytesVector) TextValues.read(written, SimpleType.CHARARRAY, DateTimeZone.UTC, losses);
        if (!losses.isEmpty()) {
            BitSet rows = losses.rows(Loss.UNREADABLE);
            int row = rows.nextSetBit(0);
            context.errors().badEncoding(name, rows.cardinality(), places[row], lengths[row]);
        }
        return anyEncoded ? decoded(valid) : valid;
    }

    private BytesVector decoded(BytesVector written) {
        int size = written.size();
        TextBuffer text = new TextBuffer((int) Rows.sum(written.lengths(), size));
        int[] textStarts = new int[size];
        int[] textLengths = new int[size];
        JsonCursor value = new JsonCursor();
        for (int row = 0; row < size; row++) {
            int start = written.starts()[row];
            textStarts[row] = text.size();
            if (starts[row] < 0) {
                value.reset(written.data(), start, start + written.lengths()[row])
                        .copyTo(text);
            } else {
                text.append(written.data(), start, written.lengths()[row]);
            }
            textLengths[row] = text.size() - textStarts[row];
        }
        return new BytesVector(written.kind(), size, text.array(), textStarts, textLengths, written.nulls());
    }
}
