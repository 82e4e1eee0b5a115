package trotter.formats.typed;

import java.util.HashMap;
import java.util.Map;
import trotter.formats.format.FormatArguments;
import trotter.language.source.ScriptException;

/** The options in an argument such as {@code '-n example -doublecolons'}. */
public final class OptionParser {
    private OptionParser() {}
    /**
     * The value of each option that is given, under its long name. An option without a value has an empty one.
     *
     * @param known the long names, each with its letter
     */
    public static Map<String, String> parse(String written, String format, Map<String, String> known) {
        Map<String, String> values = new HashMap<>();
        String latest = null;
        for (String word : written.strip().split("\\s+", -1)) {
            if (word.startsWith("-")) {
                String[] parts = word.substring(word.startsWith("--") ? 2 : 1).split("=", 2);
                latest = known.keySet().stream()
                        .filter(name -> name.equals(parts[0]) || parts[0].equals(known.get(name)))
                        .findAny()
                        .orElseThrow(() -> unknown(word, format, known));
                values.put(latest, parts.length > 1 ? parts[1] : "");
            } else if (latest != null) {
                values.put(latest, word);
                latest = null;
            } else if (!word.isEmpty()) {
                throw unknown(word, format, known);
            }
        }
        return values;
    }

    private static ScriptException unknown(String word, String format, Map<String, String> known) {
        return FormatArguments.unknown(
                "an option of " + format,
                word,
                known.keySet().stream().sorted().map(name -> "-" + name).toList());
    }
}
