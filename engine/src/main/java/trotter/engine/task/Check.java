package trotter.engine.task;

import java.util.Locale;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;

/** The guards against silent damage. Each warns or stops, as {@code pig.checks.NAME} or {@code pig.checks} says. */
public enum Check {
    VALUES(Setting.CHECK_VALUES, false),
    NUMBERS(Setting.CHECK_NUMBERS, true),
    DELIMITER(Setting.CHECK_DELIMITER, true),
    ENCODING(Setting.CHECK_ENCODING, true),
    STORE(Setting.CHECK_STORE, true),
    FAILURE(Setting.CHECK_FAILURE, true);

    private final Setting setting;
    private final boolean stopsByDefault;

    Check(Setting setting, boolean stopsByDefault) {
        this.setting = setting;
        this.stopsByDefault = stopsByDefault;
    }

    public String key() {
        return setting.key();
    }

    public boolean stops(Settings settings) {
        boolean general = switch (settings.text(Setting.CHECKS).toLowerCase(Locale.ROOT)) {
            case "", "default" -> stopsByDefault;
            case "strict" -> true;
            case "lenient" -> false;
            default -> throw settings.invalid(Setting.CHECKS, "'lenient', 'strict' or 'default'");
        };
        return switch (settings.text(setting).toLowerCase(Locale.ROOT)) {
            case "" -> general;
            case "stop" -> true;
            case "warn" -> false;
            default -> throw settings.invalid(setting, "'warn' or 'stop'");
        };
    }
}
