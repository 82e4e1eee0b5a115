package trotter.session;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.Check;
import trotter.engine.task.TaskContext;
import trotter.language.optimiser.Optimiser;
import trotter.language.setting.Restrictions;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.source.Suggestions;

/** Finds errors in a setting when it is made, long before anything reads it. */
public final class SettingRules {
    private SettingRules() {}

    /** The same as {@link #check(String, Span, String, Span)}, for a setting that is not made in a script. */
    public static Optional<Diagnostic> check(String key, String value) {
        return check(key, null, value, null);
    }

    /**
     * Throws if the key is one of ours and its value is not valid.
     *
     * @return a warning at the key if it looks like a misspelling of one of ours, or at the value if it names no rule or operator
     */
    static Optional<Diagnostic> check(String key, @Nullable Span keyPlace, String value, @Nullable Span valuePlace) {
        List<String> candidates = new ArrayList<>();
        for (Setting setting : Setting.values()) {
            if (setting.key().equals(key)) {
                checkValue(setting, Settings.DEFAULTS.with(key, value));
                return setting == Setting.DISABLED_RULES
                        ? checkRules(Settings.DEFAULTS.with(key, value), valuePlace)
                        : setting == Setting.BLACKLIST ? checkBlacklist(value, valuePlace) : Optional.empty();
            }
            // Without a shared first letter, a user's own 'app.name' would be taken for 'job.name'.
            if (setting.key().regionMatches(true, 0, key, 0, 1)) {
                candidates.add(setting.key());
            }
        }
        return Suggestions.nearest(key, candidates)
                .map(meant -> Diagnostic.warning("'" + key + "' is not one of Trotter's settings", keyPlace)
                        .withSuggestion(key, meant));
    }

    private static Optional<Diagnostic> checkRules(Settings settings, @Nullable Span place) {
        List<String> known = Optimiser.ruleNames();
        return Optimiser.disabledRules(settings).stream()
                .filter(rule -> known.stream().noneMatch(rule::equalsIgnoreCase))
                .findFirst()
                .map(rule -> Diagnostic.warning("the optimiser has no rule '" + rule + "' to turn off", place)
                        .withNearest(rule, known)
                        .withNote("the rules are " + String.join(", ", known)));
    }

    private static Optional<Diagnostic> checkBlacklist(String list, @Nullable Span place) {
        return Restrictions.names(list).stream()
                .filter(name -> !Restrictions.NAMES.contains(name))
                .sorted()
                .findFirst()
                .map(name -> Diagnostic.warning("'" + name + "' in pig.blacklist forbids nothing", place)
                        .withNearest(name, Restrictions.NAMES)
                        .withNote("the names are " + String.join(", ", Restrictions.NAMES)));
    }

    private static void checkValue(Setting setting, Settings settings) {
        String fallback = setting.fallback();
        if (fallback.equals("true") || fallback.equals("false")) {
            settings.flag(setting);
        } else if (!fallback.isEmpty() && Character.isDigit(fallback.charAt(0))) {
            settings.number(setting);
        } else if (setting == Setting.TIME_ZONE) {
            TaskContext.alone(settings).zone();
        } else if (setting == Setting.TEXT_ENCODING) {
            checkEncoding(settings);
        } else {
            for (Check check : Check.values()) {
                check.stops(settings);
            }
        }
    }

    private static void checkEncoding(Settings settings) {
        try {
            Charset.forName(settings.text(Setting.TEXT_ENCODING).strip());
        } catch (IllegalArgumentException unknown) {
            throw settings.invalid(Setting.TEXT_ENCODING, "an encoding such as UTF-8, windows-1252 or UTF-16");
        }
    }
}
