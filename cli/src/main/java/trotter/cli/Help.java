package trotter.cli;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.language.setting.Setting;

/** What {@code -help}, {@code -version} and {@code -classpath} print. */
final class Help {
    static final String USAGE = """
            Usage: pig [FLAGS] SCRIPT.pig     Run a script
                   pig [FLAGS] -e STATEMENTS  Run statements from the command line
                   pig [FLAGS]                Start the Grunt shell, or read piped statements
                   pig [FLAGS] -diff OLD NEW  Compare two outputs
            """;

    private Help() {}

    /** Null if the command line asks for none of them. */
    static @Nullable String askedFor(CommandArguments arguments) {
        if (arguments.has(Flag.CLASS_PATH)) {
            return System.getProperty("java.class.path") + "\n";
        }
        if (arguments.has(Flag.HELP)) {
            return arguments.script().orElse("").equals("properties") ? settings() : flags();
        }
        return arguments.has(Flag.VERSION) ? version() : null;
    }

    private static String flags() {
        StringBuilder text = new StringBuilder(USAGE).append("\nFlags (a long name may follow one dash or two):\n");
        for (Flag flag : Flag.values()) {
            if (!flag.purpose.isEmpty()) {
                String start = !flag.letter.isEmpty() ? "-" + flag.letter + ", " : flag.command == null ? "" : "    ";
                text.append("  %-27s %s\n".formatted(start + "-" + flag.word + " " + flag.value, flag.purpose));
            }
        }
        return text.append("""
                  -printCmdDebug              Print the Java command line, and run nothing
                  Accepted, with no effect: -M, -no_multiquery, -N, -no_fetch, -b, -brief,
                  -w, -warning, -4, -log4jconf FILE

                Environment: JAVA_HOME, PIG_HEAPSIZE (in MB), PIG_OPTS, PIG_CLASSPATH, PIG_CONF_DIR

                Examples:
                  pig -p DAY=2024-01-31 report.pig
                  pig -check jobs -jars lib
                  pig -e "lines = LOAD 'data.tsv'; DUMP lines;"
                """).toString();
    }

    private static String settings() {
        StringBuilder text =
                new StringBuilder("Settings and their defaults. Use SET, -D or -P; docs/settings.md explains each.\n");
        for (Setting setting : Setting.values()) {
            text.append("  ")
                    .append(setting.key())
                    .append('=')
                    .append(setting.fallback())
                    .append('\n');
        }
        return text.toString();
    }

    static String version() {
        String version = Objects.requireNonNullElse(Help.class.getPackage().getImplementationVersion(), "(unpackaged)");
        return "Trotter " + version + ", compatible with Apache Pig version 0.18.0\n";
    }
}
