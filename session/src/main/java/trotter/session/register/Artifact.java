package trotter.session.register;

import java.util.ArrayList;
import java.util.List;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/**
 * What {@code ivy://group:name:version[:classifier][?options]} names.
 *
 * @param exclusions each {@code group:name}, where either may be {@code *}
 */
record Artifact(String group, String name, String version, String classifier, List<String> exclusions) {
    static final String SCHEME = "ivy://";

    private static final String PART = "[\\w.*+\\[\\](),-]+";

    static Artifact parse(String written) {
        String[] halves = written.substring(SCHEME.length()).split("\\?", 2);
        if (!halves[0].matches(PART + "(:" + PART + "){2,3}")) {
            throw error("'" + written + "' names no artifact");
        }
        String[] parts = halves[0].split(":", -1);
        String classifier = parts.length > 3 ? parts[3] : "";
        List<String> exclusions = new ArrayList<>(List.of("org.apache.pig:pig", "org.apache.hadoop:*"));
        for (String option : halves.length > 1 ? halves[1].split("&", -1) : new String[0]) {
            String value = option.substring(option.indexOf('=') + 1);
            if (option.equalsIgnoreCase("transitive=false")) {
                exclusions.add("*:*");
            } else if (option.matches("classifier=" + PART)) {
                classifier = value;
            } else if (option.matches("exclude=" + PART + "(:" + PART + ")*")) {
                for (String excluded : value.split(",", -1)) {
                    exclusions.add(excluded.contains(":") ? excluded : excluded + ":*");
                }
            } else if (!option.equalsIgnoreCase("transitive=true")) {
                throw error("'" + option + "' is not an option of ivy://");
            }
        }
        return new Artifact(
                parts[0], parts[1], parts[2].matches("[*+]|latest\\.\\w+") ? "[0,)" : parts[2], classifier, exclusions);
    }

    String fileName() {
        return name + "-" + version + (classifier.isEmpty() ? "" : "-" + classifier) + ".jar";
    }

    @Override
    public String toString() {
        return group + ":" + name + ":" + version;
    }

    private static ScriptException error(String message) {
        return Diagnostic.error(message, null)
                .withNote(
                        "write ivy://group:name:version, and after a ? any of transitive=false, exclude=group:name and classifier=name, joined by &")
                .exception();
    }
}
