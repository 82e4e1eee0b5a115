package trotter.diff;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.diff.DiffOptions.Accident;
import trotter.engine.text.TextBuffer;
import trotter.language.type.Kind;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;
import trotter.language.value.Values;

/**
 * Gives the {@link CanonicalText} of typed values. They are written much as constants are in Pig Latin, so that null differs
 * from {@code ''}, and 1 from {@code '1'}.
 *
 * @param namesTypes whether 1 also differs from a long 1, as it must where no schema holds the types
 */
record ValueForms(DiffOptions options, boolean namesTypes) {
    /** The types that are written as another one is. */
    private static final Set<Kind> AMBIGUOUS = Set.of(Kind.LONG, Kind.BIGINTEGER, Kind.FLOAT, Kind.BYTEARRAY);

    String of(@Nullable Object value) {
        if (value == null) {
            return "null";
        }
        Kind kind = Values.kindOf(value);
        return namesTypes && AMBIGUOUS.contains(kind) ? "(" + kind + ")" + written(value, kind) : written(value, kind);
    }

    private String written(Object value, Kind kind) {
        List<String> items = new ArrayList<>();
        return switch (kind) {
            case TUPLE -> {
                Arrays.stream(((Tuple) value).fields()).forEach(field -> items.add(of(field)));
                yield "(" + String.join(",", items) + ")";
            }
            case BAG -> {
                ((Bag) value).forEach(row -> items.add(of(row.orNull())));
                yield "{" + joined(items, Accident.BAGS) + "}";
            }
            case MAP -> {
                Values.asMap(value).forEach((key, item) -> items.add(of(key) + "#" + of(item)));
                yield "[" + joined(items, Accident.MAPS) + "]";
            }
            case CHARARRAY, BYTEARRAY -> {
                String text = printed(value);
                StringBuilder escaped = CanonicalText.escape(text, 0, text.length(), new StringBuilder());
                yield "'" + escaped.toString().replace("'", "\\'") + "'";
            }
            case FLOAT, DOUBLE -> ofFloating(printed(value));
            case BIGDECIMAL -> value + "BD";
            case NULL, BOOLEAN, INT, LONG, BIGINTEGER, DATETIME -> value.toString();
        };
    }

    /** As PigStorage prints it, with one character for each byte. */
    static String printed(Object value) {
        TextBuffer text = new TextBuffer(32).appendValue(value);
        return CanonicalText.of(text.array(), 0, text.size());
    }

    private String ofFloating(String text) {
        if (options.counts(Accident.DIGITS) || !CanonicalText.isDouble(text, 0, text.length())) {
            return text;
        }
        return CanonicalText.appendDouble(text, 0, text.length(), new StringBuilder())
                .toString();
    }

    private String joined(List<String> items, Accident order) {
        return options.counts(order) ? String.join(",", items) : CanonicalText.sorted(items, ",");
    }
}
