package trotter.engine.builtin.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.FloatingText;

/**
 * Prints what {@code String.format} does for the commonest formats, which it parses only once: {@code %s}, {@code %d} and
 * {@code %f}, with a width and its padding. One thread uses it.
 */
final class SimpleFormat {
    private static final Pattern SPECIFIER = Pattern.compile("%%|%(?:([-0]?)([1-9]\\d?))?(?:\\.(\\d)(?=f))?([sdf])|%");

    /** A specifier and the plain text before it. The flag is a minus sign, a zero or empty. */
    private record Part(String before, String flag, int width, int places, char conversion) {}

    private final List<Part> parts = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();

    /** The plain text after the last specifier, or null if the format is not simple. */
    private final @Nullable String ending;

    SimpleFormat(String format) {
        ending = parse(format, parts);
    }

    /** Null if the format or a value needs Java's formatter, as every mistake does. */
    @Nullable
    String print(Object[] values) {
        if (ending == null || values.length < parts.size()) {
            return null;
        }
        text.setLength(0);
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            int start = text.append(part.before).length();
            if (!append(part, values[i])) {
                return null;
            }
            int missing = part.width - (text.length() - start);
            if (missing > 0 && part.flag.equals("0")) {
                text.insert(text.charAt(start) == '-' ? start + 1 : start, "0".repeat(missing));
            } else if (missing > 0) {
                text.insert(part.flag.isEmpty() ? start : text.length(), " ".repeat(missing));
            }
        }
        return text.append(ending).toString();
    }

    private boolean append(Part part, Object value) {
        if (part.conversion == 's' && (value instanceof String || value instanceof Number)) {
            text.append(value);
        } else if (part.conversion == 'd' && (value instanceof Integer || value instanceof Long)) {
            text.append(((Number) value).longValue());
        } else if (part.conversion == 'f' && (value instanceof Double || value instanceof Float)) {
            return appendFixed(((Number) value).doubleValue(), part.places);
        } else {
            return false;
        }
        return true;
    }

    private boolean appendFixed(double value, int places) {
        double count = FloatingText.nearestCount(Math.abs(value), places);
        if (Double.isNaN(count)) {
            return false;
        }
        int start = text.append(Double.compare(value, 0) < 0 ? "-" : "").length();
        text.append((long) count);
        while (text.length() - start <= places) {
            text.insert(start, '0');
        }
        text.insert(text.length() - places, places > 0 ? "." : "");
        return true;
    }

    /** Adds the parts, and returns the ending. */
    private static @Nullable String parse(String format, List<Part> parts) {
        StringBuilder plain = new StringBuilder();
        Matcher found = SPECIFIER.matcher(format);
        while (found.find()) {
            boolean percent = found.group().equals("%%");
            found.appendReplacement(plain, percent ? "%" : "");
            if (!percent) {
                String conversion = found.group(4);
                String flag = Objects.requireNonNullElse(found.group(1), "");
                if (conversion == null || (conversion.equals("s") && flag.equals("0"))) {
                    return null;
                }
                int width = Integer.parseInt(Objects.requireNonNullElse(found.group(2), "0"));
                int places = Integer.parseInt(Objects.requireNonNullElse(found.group(3), "6"));
                parts.add(new Part(plain.toString(), flag, width, places, conversion.charAt(0)));
                plain.setLength(0);
            }
        }
        return found.appendTail(plain).toString();
    }
}
