package trotter.formats.text.check;

import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Samples;
import trotter.engine.task.Warnings;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.MapVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.formats.format.Destination;
import trotter.language.source.Diagnostic;
import trotter.language.value.Bag;
import trotter.language.value.Bytes;
import trotter.language.value.Tuple;

/**
 * Warns of text inside a stored tuple, bag or map that a LOAD would take for punctuation. The format has no escapes,
 * and much output is only read by people, so it never stops.
 */
public final class NestedPunctuation {
    /** Where text stands, and the characters that end it there even inside brackets. */
    private enum NestedPosition {
        FIELD(","),
        LAST_FIELD(")"),
        MAP_KEY("#"),
        MAP_VALUE("");

        final String ends;

        NestedPosition(String ends) {
            this.ends = ends;
        }

        static NestedPosition ofField(int field, int width) {
            return field == width - 1 ? LAST_FIELD : FIELD;
        }
    }

    private static final boolean[] PUNCTUATION = new boolean[256];

    static {
        for (char mark : ",#()[]{}".toCharArray()) {
            PUNCTUATION[mark] = true;
        }
    }

    private final Consumer<String> found;

    private NestedPunctuation(Consumer<String> found) {
        this.found = found;
    }

    public static void check(Batch rows, Destination destination, Warnings warnings) {
        for (int i = 0; i < rows.columnCount(); i++) {
            Vector values = rows.column(i);
            if (values instanceof TupleVector
                    || values instanceof BagVector
                    || values instanceof MapVector
                    || values instanceof ObjectVector) {
                int column = i;
                new NestedPunctuation(value -> warn(value, column, destination, warnings))
                        .visit(values, 0, rows.size(), null);
            }
        }
    }

    private static void warn(String value, int column, Destination destination, Warnings warnings) {
        warnings.warn(
                "nested " + destination.target() + " " + column,
                1,
                () -> Diagnostic.warning(
                                "text inside '" + destination.fieldName(column) + "' in '" + destination.target()
                                        + "' holds a comma, a bracket or a '#', so it will not load back as it is",
                                destination.span())
                        .withNote("the value: " + Samples.quote(value))
                        .withNote("to keep it whole, store USING JsonStorage(), ParquetStorer() or BinStorage()"));
    }

    /** @param position null at the top level, where text is safe */
    private void visit(Vector values, int from, int to, @Nullable NestedPosition position) {
        if (values instanceof BytesVector text) {
            for (int row = from; position != null && row < to; row++) {
                checkText(text.data(), text.starts()[row], text.lengths()[row], position);
            }
        } else if (values instanceof ObjectVector) {
            for (int row = from; row < to; row++) {
                visit(values.get(row), position);
            }
        } else if (values instanceof TupleVector tuples) {
            visit(tuples.fields(), from, to);
        } else if (values instanceof BagVector bags) {
            for (int row = from; row < to; row++) {
                visit(bags.rows(), bags.starts()[row], bags.starts()[row] + bags.lengths()[row]);
            }
        } else if (values instanceof MapVector maps) {
            BagVector entries = maps.entries();
            for (int row = from; row < to; row++) {
                int start = entries.starts()[row];
                visit(entries.rows().column(0), start, start + entries.lengths()[row], NestedPosition.MAP_KEY);
                visit(entries.rows().column(1), start, start + entries.lengths()[row], NestedPosition.MAP_VALUE);
            }
        }
    }

    private void visit(Batch fields, int from, int to) {
        for (int i = 0; i < fields.columnCount(); i++) {
            visit(fields.column(i), from, to, NestedPosition.ofField(i, fields.columnCount()));
        }
    }

    private void visit(@Nullable Object value, @Nullable NestedPosition position) {
        if (value instanceof Tuple tuple) {
            for (int i = 0; i < tuple.size(); i++) {
                visit(tuple.get(i), NestedPosition.ofField(i, tuple.size()));
            }
        } else if (value instanceof Bag bag) {
            bag.forEach(tuple -> visit(tuple, null));
        } else if (value instanceof Map<?, ?> map) {
            map.forEach((key, entry) -> {
                visit(key, NestedPosition.MAP_KEY);
                visit(entry, NestedPosition.MAP_VALUE);
            });
        } else if (position != null && (value instanceof String || value instanceof Bytes)) {
            byte[] text = value instanceof Bytes bytes
                    ? bytes.array()
                    : value.toString().getBytes(StandardCharsets.UTF_8);
            checkText(text, 0, text.length, position);
        }
    }

    private void checkText(byte[] data, int from, int length, NestedPosition position) {
        for (int at = from; at < from + length; at++) {
            if (PUNCTUATION[data[at] & 0xFF]) {
                String text = new String(data, from, length, StandardCharsets.UTF_8);
                if (!loadsBack(text, position)) {
                    found.accept(text);
                }
                return;
            }
        }
    }

    /** A value of no declared type is read up to a comma outside brackets, which must pair up. */
    private static boolean loadsBack(String text, NestedPosition position) {
        if (!position.ends.isEmpty() && text.contains(position.ends)) {
            return false;
        }
        StringBuilder owed = new StringBuilder();
        for (int i = 0; position != NestedPosition.MAP_KEY && i < text.length(); i++) {
            char next = text.charAt(i);
            int opening = "([{".indexOf(next);
            if (opening >= 0) {
                owed.append(")]}".charAt(opening));
            } else if (!owed.isEmpty() && next == owed.charAt(owed.length() - 1)) {
                owed.setLength(owed.length() - 1);
            } else if (")]}".indexOf(next) >= 0 || (next == ',' && owed.isEmpty())) {
                return false;
            }
        }
        return owed.isEmpty();
    }
}
