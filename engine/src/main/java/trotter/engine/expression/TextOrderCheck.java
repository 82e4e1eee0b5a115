package trotter.engine.expression;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import trotter.engine.cast.Samples;
import trotter.engine.task.Check;
import trotter.engine.task.Warnings;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.type.Kind;

/**
 * Warns of untyped numbers that sort wrongly because they are compared as text, as 10 comes before 9. It reports one
 * such pair, and stops looking after that or once most values have turned out not to be numbers.
 *
 * <p>Positive numbers with equally many digits before the point are in the same order as their texts. So it is enough
 * to keep the first and last text of each width, and to compare those.
 */
public final class TextOrderCheck {
    private static final int NO_NUMBER = Integer.MIN_VALUE;

    private final Warnings warnings;
    private final Span span;
    private final Map<Integer, byte[][]> boundsByWidth = new HashMap<>();

    /** For a key that is a tuple, the check of each field. */
    private final List<TextOrderCheck> fields = new ArrayList<>();

    /** How many more numbers than other values have been seen. */
    private long balance;

    private boolean done;

    public TextOrderCheck(Warnings warnings, Span span) {
        this.warnings = warnings;
        this.span = span;
    }

    /** Checks sort keys, against each other and against all earlier ones. */
    public void sorted(Vector values) {
        if (values instanceof TupleVector tuples) {
            Vector[] columns = tuples.fields().columns();
            for (int i = 0; i < columns.length; i++) {
                if (i == fields.size()) {
                    fields.add(new TextOrderCheck(warnings, span));
                }
                fields.get(i).sorted(columns[i]);
            }
        }
        if (done || !(values instanceof BytesVector text) || text.kind() != Kind.BYTEARRAY) {
            return;
        }
        for (int row = 0; row < text.size(); row++) {
            int width = width(text, row);
            if (width != NO_NUMBER) {
                widen(boundsByWidth.computeIfAbsent(width, absent -> new byte[2][]), text, row);
            }
        }
        done = balance < 0;
        List<byte[]> bounds = new ArrayList<>();
        boundsByWidth.values().forEach(pair -> bounds.addAll(Arrays.asList(pair)));
        bounds.sort(Arrays::compareUnsigned);
        for (int i = 1; i < bounds.size() && !done; i++) {
            check(bounds.get(i - 1), bounds.get(i));
        }
    }

    /** Checks the two sides of a comparison, row by row. */
    void compared(Vector left, Vector right) {
        if (!done && left.flat() instanceof BytesVector first && right.flat() instanceof BytesVector second) {
            for (int row = 0; row < first.size() && !done; row++) {
                int one = width(first, row);
                int other = width(second, row);
                if (one != NO_NUMBER && other != NO_NUMBER && (one != other || one <= 0)) {
                    check(bytes(first, row), bytes(second, row));
                }
            }
            done |= balance < 0;
        }
    }

    private void check(byte[] one, byte[] other) {
        int order = Arrays.compareUnsigned(one, other);
        byte[] first = order < 0 ? one : other;
        byte[] second = order < 0 ? other : one;
        if (number(first) > number(second)) {
            // A trial must hear of every such pair, since the user has heard of none.
            done = !warnings.isMuted();
            warnings.report(
                    Check.VALUES,
                    span + " text order",
                    1,
                    () -> Diagnostic.warning("numbers without a type are ordered as text", span)
                            .withLabel(Samples.quote(first, 0, first.length) + " comes before "
                                    + Samples.quote(second, 0, second.length))
                            .withNote(
                                    "declare the field as long or double in AS, or cast it first; if it is text, declare it as chararray"));
        }
    }

    private static void widen(byte[][] bounds, BytesVector text, int row) {
        int from = text.starts()[row];
        int to = from + text.lengths()[row];
        if (bounds[0] == null || Arrays.compareUnsigned(text.data(), from, to, bounds[0], 0, bounds[0].length) < 0) {
            bounds[0] = bytes(text, row);
        }
        if (bounds[1] == null || Arrays.compareUnsigned(text.data(), from, to, bounds[1], 0, bounds[1].length) > 0) {
            bounds[1] = bytes(text, row);
        }
    }

    /** The digits before the point, negated for a negative number. It is 0 for a number with an exponent. */
    private int width(BytesVector text, int row) {
        byte[] data = text.data();
        int start = text.starts()[row];
        int end = start + text.lengths()[row];
        if (start == end) {
            return NO_NUMBER;
        }
        int first = data[start] == '-' ? start + 1 : start;
        int point = afterDigits(data, first, end);
        int at = point < end && data[point] == '.' ? afterDigits(data, point + 1, end) : point;
        int width = first == start ? point - first : first - point;
        if (at > point && at + 1 < end && data[at] == 'E') {
            int exponent = data[at + 1] == '-' ? at + 2 : at + 1;
            at = exponent < end ? afterDigits(data, exponent, end) : at;
            width = 0;
        }
        boolean isNumber = at == end && point > first;
        balance += isNumber ? 1 : -1;
        return isNumber ? width : NO_NUMBER;
    }

    private static int afterDigits(byte[] data, int from, int end) {
        int at = from;
        while (at < end && data[at] >= '0' && data[at] <= '9') {
            at++;
        }
        return at;
    }

    private static byte[] bytes(BytesVector text, int row) {
        return Arrays.copyOfRange(text.data(), text.starts()[row], text.starts()[row] + text.lengths()[row]);
    }

    private static double number(byte[] text) {
        return Double.parseDouble(new String(text, StandardCharsets.US_ASCII));
    }
}
