package trotter.language.setting;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/** The values of SET, {@code -D} and property files at one moment. */
public record Settings(Map<String, String> values) implements Serializable {
    public static final Settings DEFAULTS = new Settings(Map.of());

    public Settings {
        values = Map.copyOf(values);
    }

    public Settings with(String key, String value) {
        Map<String, String> changed = new HashMap<>(values);
        changed.put(key, value);
        return new Settings(changed);
    }

    public String text(Setting setting) {
        return values.getOrDefault(setting.key(), setting.fallback());
    }

    public boolean flag(Setting setting) {
        return switch (text(setting).strip().toLowerCase(Locale.ROOT)) {
            case "true", "on" -> true;
            case "false", "off" -> false;
            default -> throw invalid(setting, "true or false");
        };
    }

    /** A whole number that is not negative. */
    public long number(Setting setting) {
        try {
            long number = Long.parseLong(text(setting).strip());
            if (number < 0) {
                throw invalid(setting, "a number that is not negative");
            }
            return number;
        } catch (NumberFormatException notNumber) {
            throw invalid(setting, "a whole number");
        }
    }

    /** The error for a value that is not one of those expected. */
    public ScriptException invalid(Setting setting, String expected) {
        return Diagnostic.error(setting.key() + " is '" + text(setting) + "', but must be " + expected, null)
                .exception();
    }
}
