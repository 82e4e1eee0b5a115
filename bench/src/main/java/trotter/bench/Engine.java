package trotter.bench;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** Something to time. */
enum Engine {
    TROTTER("Trotter"),
    DUCKDB("DuckDB"),
    SPARK("Spark SQL"),
    APACHE_PIG("Apache Pig"),
    ONE_CORE("Trotter, one core"),
    TWO_CORES("Trotter, two cores");

    final String title;

    Engine(String title) {
        this.title = title;
    }

    static Engine named(String word) {
        return Arrays.stream(values())
                .filter(engine -> engine.word().equals(word))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException("no engine named '" + word + "'; choose from " + words()));
    }

    static String words() {
        return Arrays.stream(values()).map(Engine::word).collect(Collectors.joining(", "));
    }

    /** As the command line and file names spell it. */
    String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Whether it is there only to show how Trotter gains from a second core. */
    boolean isPinned() {
        return this == ONE_CORE || this == TWO_CORES;
    }
}
