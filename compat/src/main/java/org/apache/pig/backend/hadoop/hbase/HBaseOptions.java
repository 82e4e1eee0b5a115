package org.apache.pig.backend.hadoop.hbase;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/** The second argument of HBaseStorage. Its values are all checked as it is read. */
final class HBaseOptions {
    private static final List<String> SWITCHES = List.of(
            "-loadKey", "-cacheBlocks", "-ignoreWhitespace", "-noWAL", "-includeTimestamp", "-includeTombstone");
    private static final List<String> NUMBERS =
            List.of("-limit", "-maxResultsPerColumnFamily", "-minTimestamp", "-maxTimestamp", "-timestamp", "-caching");
    private static final List<String> TEXTS = List.of("-gt", "-gte", "-lt", "-lte", "-regex", "-delim", "-caster");
    private static final List<String> ALL =
            Stream.of(TEXTS, NUMBERS, SWITCHES).flatMap(List::stream).toList();

    /** A byte as HBase's shell writes it. Scripts double the backslash once or twice. */
    private static final Pattern ESCAPE = Pattern.compile("\\\\{1,2}x(\\p{XDigit}{2})");

    private final Map<String, String> values = new HashMap<>();

    /** An option has one dash or two, and its value follows a space or an equals sign. Of repeats, the first holds. */
    HBaseOptions(String text) {
        Deque<String> words = new ArrayDeque<>(
                text.isBlank() ? List.of() : Arrays.asList(text.strip().split("\\s+", -1)));
        while (!words.isEmpty()) {
            String word = words.remove();
            String name = nameIn(word);
            String value;
            if (!ALL.contains(name)) {
                throw Diagnostic.error("HBaseStorage has no option '" + name + "'", null)
                        .withNearest(name, ALL)
                        .withNote("the options are " + String.join(", ", ALL))
                        .exception();
            } else if (word.contains("=")) {
                value = word.substring(word.indexOf('=') + 1);
            } else if (!words.isEmpty() && !isOption(words.peek(), SWITCHES.contains(name))) {
                value = words.remove().replaceFirst("^\"([^\"]*)\"$", "$1");
            } else {
                value = SWITCHES.contains(name) ? "true" : null;
            }
            values.putIfAbsent(name, check(name, value));
        }
        if (text("-timestamp") == null && number("-minTimestamp", 0) > number("-maxTimestamp", Long.MAX_VALUE)) {
            throw wrong("-minTimestamp", "a time that is not after -maxTimestamp");
        }
    }

    boolean isOn(String name) {
        return Boolean.parseBoolean(values.get(name));
    }

    long number(String name, long otherwise) {
        String value = values.get(name);
        return value == null ? otherwise : Long.parseLong(value);
    }

    /** Zero if the option is absent, or is not above zero, all of which mean no limit. */
    int limit(String name) {
        return (int) Math.max(0, Math.min(number(name, 0), Integer.MAX_VALUE));
    }

    @Nullable
    String text(String name) {
        return values.get(name);
    }

    /** A row key, whose text is UTF-8 apart from its escaped bytes. */
    byte @Nullable [] key(String name) {
        String text = values.get(name);
        if (text == null) {
            return null;
        }
        ByteArrayOutputStream key = new ByteArrayOutputStream();
        Matcher escape = ESCAPE.matcher(text);
        int end = 0;
        for (; escape.find(); end = escape.end()) {
            key.writeBytes(text.substring(end, escape.start()).getBytes(StandardCharsets.UTF_8));
            key.write(Integer.parseInt(escape.group(1), 16));
        }
        key.writeBytes(text.substring(end).getBytes(StandardCharsets.UTF_8));
        return key.toByteArray();
    }

    /** Splits HBaseStorage's first argument. A delimiter of several characters is a regular expression. */
    List<String> columns(String list) {
        String delimiter = values.getOrDefault("-delim", ",");
        boolean spaces = Boolean.parseBoolean(values.getOrDefault("-ignoreWhitespace", "true"));
        return Stream.of(list.split(
                        (delimiter.length() == 1 ? Pattern.quote(delimiter) : delimiter) + (spaces ? "|\\s" : ""), -1))
                .filter(column -> !column.isEmpty())
                .toList();
    }

    private static String nameIn(String word) {
        return word.replaceFirst("^--", "-").replaceFirst("=.*", "");
    }

    /** A key or a number may start with a dash, but a switch's value cannot. */
    private static boolean isOption(String word, boolean afterSwitch) {
        return afterSwitch ? word.startsWith("-") : ALL.contains(nameIn(word));
    }

    private static String check(String name, @Nullable String value) {
        if (value == null || (value.isEmpty() && !name.startsWith("-gt"))) {
            throw wrong(name, "a value after it");
        } else if (SWITCHES.contains(name) && !value.matches("(?i)true|false")) {
            throw wrong(name, "true or false, not '" + value + "'");
        }
        try {
            if (NUMBERS.contains(name) && Long.parseLong(value) < 0 && name.endsWith("imestamp")) {
                throw wrong(name, "milliseconds since 1970, not '" + value + "'");
            } else if (name.equals("-regex") || (name.equals("-delim") && value.length() > 1)) {
                return Pattern.compile(value).pattern();
            }
            return value;
        } catch (NumberFormatException notNumber) {
            throw wrong(name, "a whole number, not '" + value + "'");
        } catch (PatternSyntaxException broken) {
            throw wrong(name, "a regular expression, not '" + value + "': " + broken.getDescription());
        }
    }

    private static ScriptException wrong(String name, String wanted) {
        return Diagnostic.error("HBaseStorage's option " + name + " needs " + wanted, null)
                .exception();
    }
}
