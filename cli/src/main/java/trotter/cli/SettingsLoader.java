package trotter.cli;

import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import trotter.hadoop.site.SparkSite;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;
import trotter.session.SettingRules;
import trotter.session.state.ExecutionMode;
import trotter.session.state.HiveInstallation;
import trotter.session.state.Host;

/** Gathers the settings that a run starts with. Later sources win: start-up files, {@code -D}, {@code -P}, other flags. */
final class SettingsLoader {
    private SettingsLoader() {}

    static Settings read(Host host, CommandArguments arguments, Console console) {
        Map<String, String> values = values(host, arguments, arguments.values(Flag.PROPERTY_FILE));
        values.forEach((key, value) -> SettingRules.check(key, value).ifPresent(console::warned));
        if (arguments.has(Flag.HCATALOG)) {
            // Says what is missing before any statement has run.
            HiveInstallation.of(host).jars();
        }
        return ExecutionMode.chosen(new Settings(values), host.environment());
    }

    /**
     * Tells bin/mode.sh the mode that the run names, if any, and what Spark's settings add to the class path. A {@code -P}
     * that names a pipe is left unread, for the run itself.
     */
    static String forLauncher(Host host, CommandArguments arguments) {
        List<String> files = arguments.values(Flag.PROPERTY_FILE).stream()
                .filter(file -> Files.isRegularFile(host.folder().resolve(file)))
                .toList();
        Settings settings = new Settings(values(host, arguments, files));
        String mode = "mode=" + ExecutionMode.named(settings.text(Setting.MODE));
        try {
            return mode + " classpath="
                    + String.join(File.pathSeparator, new SparkSite(host.environment()).extraClassPath(settings));
        } catch (ScriptException reportedByTheRun) {
            return mode + " classpath=";
        }
    }

    private static Map<String, String> values(Host host, CommandArguments arguments, List<String> propertyFiles) {
        Map<String, String> values = new LinkedHashMap<>();
        arguments
                .script()
                .ifPresent(script -> values.put(Setting.JOB_NAME.key(), "PigLatin:" + new File(script).getName()));
        for (Path file : startUpFiles(host)) {
            load(file, values);
        }
        values.putAll(host.properties());
        for (String assignment : arguments.values(Flag.PROPERTY)) {
            int equals = assignment.indexOf('=');
            if (equals <= 0) {
                throw CommandArguments.usageError("-D needs KEY=VALUE, but was given '" + assignment + "'");
            }
            values.put(assignment.substring(0, equals), assignment.substring(equals + 1));
        }
        for (String file : propertyFiles) {
            load(host.folder().resolve(file), values);
        }
        if (arguments.has(Flag.MODE)) {
            values.put(Setting.MODE.key(), arguments.value(Flag.MODE, ""));
        }
        if (arguments.has(Flag.HCATALOG)) {
            values.put(Setting.HCATALOG.key(), "true");
        }
        if (arguments.has(Flag.STOP_ON_FAILURE)) {
            values.put(Setting.STOP_ON_FAILURE.key(), "true");
        }
        for (String rule : arguments.values(Flag.OPTIMISER_OFF)) {
            if (rule.equalsIgnoreCase("All")) {
                values.put(Setting.OPTIMISER.key(), "false");
            } else {
                values.merge(Setting.DISABLED_RULES.key(), rule, (earlier, later) -> earlier + "," + later);
            }
        }
        return values;
    }

    /** {@code ~/.pigrc}, and the first {@code pig.properties} that there is. bin/mode.sh looks in the same places. */
    private static List<Path> startUpFiles(Host host) {
        List<Path> files = new ArrayList<>();
        if (Files.isRegularFile(host.home().resolve(".pigrc"))) {
            files.add(host.home().resolve(".pigrc"));
        }
        Map<String, String> environment = host.environment();
        List<String> folders = new ArrayList<>();
        folders.add(environment.getOrDefault("PIG_CONF_DIR", ""));
        folders.add(environment.containsKey("PIG_HOME") ? environment.get("PIG_HOME") + "/conf" : "");
        folders.addAll(List.of(environment.getOrDefault("PIG_CLASSPATH", "").split(File.pathSeparator)));
        folders.add(".");
        for (String folder : folders) {
            Path file = host.folder().resolve(folder).resolve("pig.properties");
            if (!folder.isEmpty() && Files.isRegularFile(file)) {
                files.add(file);
                break;
            }
        }
        return files;
    }

    private static void load(Path file, Map<String, String> values) {
        Properties properties = new Properties();
        try {
            String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
            properties.load(new StringReader(text.startsWith("\uFEFF") ? text.substring(1) : text));
        } catch (IOException | IllegalArgumentException failure) {
            throw CommandArguments.usageError("cannot read the properties in '" + file + "': "
                    + (Files.exists(file) ? failure.getMessage() : "there is no such file"));
        }
        for (String key : properties.stringPropertyNames()) {
            values.put(key, properties.getProperty(key));
        }
    }
}
