package trotter.diff;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import trotter.diff.DiffOptions.Accident;
import trotter.engine.text.FloatingText;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/**
 * Gives the {@link CanonicalText} of fields as PigStorage prints them. What is written like a bag, a map or a double is taken
 * for one, unless the schema says otherwise. Only whole items change places, so no character is lost.
 *
 * @param schema the types of the fields, if either output has stored them
 * @param respells whether a double may be written in any way, as when the formats differ
 */
record TextForms(DiffOptions options, Schema schema, boolean respells) {
    /** Deeper text is compared as it is. */
    private static final int DEEPEST = 100;

    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?");

    /** Cuts a line at a delimiter. PigStorage does not escape one inside a bag, so brackets keep a field together. */
    void appendLine(String line, String delimiter, StringBuilder form) {
        boolean balanced = true;
        for (int from = 0, column = 0; ; column++) {
            Type type = schema.typeAt(column);
            int to = from;
            if (balanced && from < line.length() && opens(line.charAt(from), type)) {
                to = closing(line, from, line.length()) + 1;
                balanced = to > 0;
                to = balanced && (to == line.length() || line.startsWith(delimiter, to)) ? to : from;
            }
            to = line.indexOf(delimiter, to);
            append(line, from, to < 0 ? line.length() : to, type, 0, form);
            if (to < 0) {
                return;
            }
            form.append('\t');
            from = to + delimiter.length();
        }
    }

    /** @param keepsEmpty whether empty text differs from null, as it does unless one output is PigStorage's */
    void appendFields(List<@Nullable String> fields, boolean keepsEmpty, StringBuilder form) {
        for (int column = 0; column < fields.size(); column++) {
            String field = fields.get(column);
            form.append(column == 0 ? "" : "\t");
            if (field != null) {
                form.append(field.isEmpty() && keepsEmpty ? "\\empty" : "");
                append(field, 0, field.length(), schema.typeAt(column), 0, form);
            }
        }
    }

    private void append(String text, int from, int to, Type type, int depth, StringBuilder form) {
        Kind kind = type.kind();
        if (from < to && opens(text.charAt(from), type) && depth < DEEPEST && closing(text, from, to) == to - 1) {
            appendNested(text, from, to, type, depth + 1, form);
        } else if (respells
                && kind.isFloating()
                && NUMBER.matcher(text).region(from, to).matches()) {
            String written = text.substring(from, to);
            String usual = kind == Kind.FLOAT
                    ? FloatingText.of(Float.parseFloat(written))
                    : FloatingText.of(Double.parseDouble(written));
            appendPlain(usual, 0, usual.length(), kind, form);
        } else {
            appendPlain(text, from, to, kind, form);
        }
    }

    private void appendPlain(String text, int from, int to, Kind kind, StringBuilder form) {
        if ((kind == Kind.BYTEARRAY || kind.isFloating())
                && CanonicalText.isDouble(text, from, to)
                && !options.counts(Accident.DIGITS)) {
            CanonicalText.appendDouble(text, from, to, form);
        } else {
            CanonicalText.escape(text, from, to, form);
        }
    }

    private void appendNested(String text, int from, int to, Type type, int depth, StringBuilder form) {
        char bracket = text.charAt(from);
        // Piggybank's CSV storer writes a map as {k=v, l=w}.
        boolean javaMap = bracket == '{' && type.kind() != Kind.BAG && "(,}".indexOf(text.charAt(from + 1)) < 0;
        String separator = javaMap ? ", " : ",";
        boolean map = javaMap || bracket == '[';
        boolean sorts = bracket != '(' && !options.counts(map ? Accident.MAPS : Accident.BAGS);
        List<String> items = new ArrayList<>();
        for (int start = from + 1, end; start < to; start = end + separator.length()) {
            end = itemEnd(text, start, to - 1, separator);
            StringBuilder item = new StringBuilder();
            if (map) {
                int value = start + text.substring(start, end).indexOf(javaMap ? '=' : '#') + 1;
                sorts &= value > start;
                append(text, value, end, type.inner().typeAt(1), depth, CanonicalText.escape(text, start, value, item));
            } else if (bracket == '{') {
                sorts &= start == end || (text.charAt(start) == '(' && text.charAt(end - 1) == ')');
                append(text, start, end, new TupleType(type.inner()), depth, item);
            } else {
                append(text, start, end, type.inner().typeAt(items.size()), depth, item);
            }
            items.add(item.toString());
        }
        form.append(bracket)
                .append(sorts ? CanonicalText.sorted(items, separator) : String.join(separator, items))
                .append(text.charAt(to - 1));
    }

    private static boolean opens(char first, Type type) {
        return isOpening(first) && (type.kind() == Kind.BYTEARRAY || type.kind().isComplex());
    }

    private static boolean isOpening(char next) {
        return next == '(' || next == '{' || next == '[';
    }

    /** The place of the bracket that closes the one at the start, or -1. Other kinds of bracket may be data. */
    private static int closing(String text, int from, int to) {
        char open = text.charAt(from);
        char close = open == '(' ? ')' : open == '{' ? '}' : ']';
        for (int at = from, depth = 0; at < to; at++) {
            depth += text.charAt(at) == open ? 1 : text.charAt(at) == close ? -1 : 0;
            if (depth == 0) {
                return at;
            }
        }
        return -1;
    }

    private static int itemEnd(String text, int from, int to, String separator) {
        boolean balanced = true;
        for (int at = from; at < to; at++) {
            if (balanced && isOpening(text.charAt(at))) {
                int close = closing(text, at, to);
                balanced = close >= 0;
                at = Math.max(at, close);
            } else if (text.startsWith(separator, at)) {
                return at;
            }
        }
        return to;
    }
}
