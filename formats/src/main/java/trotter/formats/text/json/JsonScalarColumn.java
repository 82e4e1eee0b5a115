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
            readString(row, start);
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

    /** Reads a string, which may be a member's name. */
    void readString(int row, int start) {
        if (json.skipString()) {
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
    Vector build(int size, boolean valid) {
        if (starts.length == 0) {
            return new NullVector(size);
        }
        BytesVector text = text(size, valid);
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
        Arrays.fill(starts, 0);
        Arrays.fill(lengths, 0);
        anyEncoded = false;
        return values;
    }

    static DateTimeZone zone(Context context, Type type) {
        return TextValues.needsZone(type) ? context.zone().get() : DateTimeZone.UTC;
    }

    private BytesVector text(int size, boolean valid) {
        int[] textStarts = Arrays.copyOf(starts, size);
        int[] textLengths = Arrays.copyOf(lengths, size);
        boolean[] nulls = unmarked(textStarts, size);
        byte[] data = anyEncoded ? decode(textStarts, textLengths) : json.data();
        BytesVector text = new BytesVector(Kind.BYTEARRAY, size, data, textStarts, textLengths, nulls);
        // Bytes that are not UTF-8 were reported with their record.
        return valid
                ? text.as(Kind.CHARARRAY)
                : (BytesVector) TextValues.read(text, SimpleType.CHARARRAY, DateTimeZone.UTC, new Losses());
    }

    /** Copies all the values to a new array, and points the ranges at it. */
    private byte[] decode(int[] textStarts, int[] textLengths) {
        TextBuffer text = new TextBuffer((int) Rows.sum(textLengths, textLengths.length));
        JsonCursor value = new JsonCursor();
        for (int row = 0; row < textStarts.length; row++) {
            int start = textStarts[row];
            textStarts[row] = text.size();
            if (start < 0) {
                value.reset(json.data(), -start, textLengths[row] - start).copyTo(text);
            } else {
                text.append(json.data(), start, textLengths[row]);
            }
            textLengths[row] = text.size() - textStarts[row];
        }
        return text.array();
    }
}
